"""Views of a project that are no audit: matrix, impact, graph, contracts."""
