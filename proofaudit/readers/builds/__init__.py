"""What build files say: which folders are built as one, and what each needs."""
