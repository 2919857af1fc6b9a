"""Shows what is in the gold: characters, networks, timelines, mentions and statistics."""
