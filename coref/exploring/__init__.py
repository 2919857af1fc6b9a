"""What there is to see in annotated texts: actors, networks, timelines and statistics."""
