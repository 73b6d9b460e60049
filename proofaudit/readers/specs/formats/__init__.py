"""Requirement formats. Each module defines one `SpecFormat`."""
