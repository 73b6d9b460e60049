"""Requirements to and from other tools."""
