"""`proof cite`."""
