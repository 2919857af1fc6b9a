"""Takes submitted layers to gold, by review or adjudication, and scores practice."""
