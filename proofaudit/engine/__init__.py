"""Finds, selects and runs checks, and decides the verdict."""
