"""A project as a file for another tool."""
