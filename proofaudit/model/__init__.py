"""Frozen values that every other layer shares. No input or output happens here."""
