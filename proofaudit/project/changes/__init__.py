"""What changed since a review or a commit, and what rests on it."""
