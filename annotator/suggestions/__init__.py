"""Helps an annotator: suggestions, checks, and models that learn from the gold."""
