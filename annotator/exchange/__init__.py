"""Imports files into a project, and exports layers and gold."""
