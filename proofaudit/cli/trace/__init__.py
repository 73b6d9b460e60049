"""`proof trace`."""
