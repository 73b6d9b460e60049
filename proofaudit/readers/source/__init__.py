"""Source files as symbols and comments."""
