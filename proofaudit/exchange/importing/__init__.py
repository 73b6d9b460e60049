"""Records from another tool as a plan of requirement files."""
