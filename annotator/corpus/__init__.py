"""Stores documents and their texts."""
