"""The words that an identifier is made of, whatever its style."""

import re

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def words(name: str) -> list[str]:
    """`cartSvc_URL` gives `cart`, `svc` and `url`."""
    return [word.lower() for word in WORD.findall(name)]
