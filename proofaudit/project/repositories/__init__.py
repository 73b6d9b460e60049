"""The other repositories that join a project's graph, read-only."""
