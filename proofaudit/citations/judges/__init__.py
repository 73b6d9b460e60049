"""Judges of whether a cited span supports its claim."""
