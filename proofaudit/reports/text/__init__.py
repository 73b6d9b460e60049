"""Audits and help pages for a terminal."""
