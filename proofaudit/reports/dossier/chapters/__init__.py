"""Each module turns one subject into sections of the document."""
