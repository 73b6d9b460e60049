"""Checks that citations are correct. Knows nothing of requirements."""
