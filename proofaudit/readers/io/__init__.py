"""Files as bytes, text, JSON and XML, and the cache of what was read from them."""
