"""Stores each person's annotation of a document, and the log of every change to it."""
