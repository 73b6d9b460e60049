"""Requirement formats. Each module is named for one, and defines its `SpecFormat`."""
