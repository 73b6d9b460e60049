"""The comments that link code and tests to requirements."""
