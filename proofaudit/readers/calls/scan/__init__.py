"""Holds patterns against the code of one component."""
