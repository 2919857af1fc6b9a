"""Corrections to a text that people have already annotated."""
