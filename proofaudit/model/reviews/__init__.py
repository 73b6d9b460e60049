"""What a review records, and how two versions differ."""
