"""Bytes in, model out: one module a format."""
