"""Citations of files and lines in documents."""
