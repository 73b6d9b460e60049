"""Audits in the formats that CI platforms read."""
