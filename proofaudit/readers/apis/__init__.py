"""API descriptions, one module a format."""
