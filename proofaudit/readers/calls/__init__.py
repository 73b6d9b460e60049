"""The calls that leave a component."""
