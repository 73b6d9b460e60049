"""Keeps users' text as text, one module for each kind of reader."""
