"""The links between requirements and source files."""
