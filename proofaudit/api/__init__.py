"""All that a check may import."""
