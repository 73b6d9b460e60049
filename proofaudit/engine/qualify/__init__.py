"""Runs the examples of every check, as evidence about an installation."""
