"""Evaluations of citations for people."""
