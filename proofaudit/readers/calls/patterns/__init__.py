"""What the calls of frameworks and libraries mean, as data. `frameworks/` holds those built in."""
