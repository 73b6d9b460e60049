"""Read-only questions to git."""
