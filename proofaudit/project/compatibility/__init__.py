"""How APIs changed since a base, and whom each change breaks."""
