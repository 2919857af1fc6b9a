"""Changes a project's entity types and attributes."""
