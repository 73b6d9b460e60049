"""Plans of file changes, applied so that all files change or none."""
