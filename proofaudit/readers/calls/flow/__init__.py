"""Follows values through one component's sketches and settings. It knows no framework."""
