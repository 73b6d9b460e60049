"""Saved evaluations, compared and sampled."""
