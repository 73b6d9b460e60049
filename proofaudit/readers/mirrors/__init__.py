"""Code as a rewrite sees it, files of cases, and recorded decisions."""
