"""Text as sentences and words, for every kind of citation."""
