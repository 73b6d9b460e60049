"""Requirement files as items and links."""
