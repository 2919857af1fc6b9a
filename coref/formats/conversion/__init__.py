"""What formats share to convert between their own structures and a document."""
