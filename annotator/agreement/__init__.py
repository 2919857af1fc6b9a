"""Measures how far annotators agree. Each document is counted when someone submits it."""
