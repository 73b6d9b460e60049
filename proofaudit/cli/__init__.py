"""The `proof` command: the only code that prints or exits."""
