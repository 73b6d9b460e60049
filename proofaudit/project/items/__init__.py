"""Items of every type, and the conditions that select them."""
