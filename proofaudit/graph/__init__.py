"""The trace graph, and every walk over its links."""
