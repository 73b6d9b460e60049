"""Boundaries between components, and the operations that cross them."""
