"""Keeps a project's cast: which characters the entities of its gold are."""
