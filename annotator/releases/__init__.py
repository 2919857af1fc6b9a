"""Freezes a project's gold as versioned releases."""
