"""API descriptions: what a component offers, read from the files that it `provides`."""
