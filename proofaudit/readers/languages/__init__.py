"""One module a language. Those with no grammar share a table."""
