"""A loaded project, and the facts that are worked out from it on first use."""
