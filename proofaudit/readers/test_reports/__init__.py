"""Test reports, one module a format."""
