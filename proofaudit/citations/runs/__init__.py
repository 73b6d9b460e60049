"""Saved evaluations: compared, followed over time, sampled, and held to labels."""
