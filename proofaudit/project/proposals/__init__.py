"""Components for a new proof.yaml, worked out from what a repository already says."""
