"""Contracts that describe one call, and what helps to choose between them."""
