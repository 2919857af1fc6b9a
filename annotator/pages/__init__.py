"""Serves the HTML pages, which call the apps' services."""
