"""A traceability graph auditor."""

__version__ = "0.1.0"
