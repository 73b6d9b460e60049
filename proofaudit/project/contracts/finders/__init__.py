"""The ways in which code crosses a boundary: one `BoundaryFinder` a file."""
