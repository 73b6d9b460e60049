"""`proof req`."""
