"""The code of each component, and what it says of HTTP and events."""
