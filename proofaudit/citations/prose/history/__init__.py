"""What git says became of cited lines."""
