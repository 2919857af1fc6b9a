"""Detectors find the mentions of a text. None changes what a person has tagged."""
