"""Corrects texts that people have already annotated."""
