"""Finds the citations of a document, and the files that they mean."""
