"""Results as text, one module a format. Nothing here decides a verdict."""
