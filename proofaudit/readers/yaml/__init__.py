"""YAML as plain values with their places, held to a schema."""
