"""Names of people, as they are typed."""

import re

from proofaudit.model.spelling import fold


def name_keys(typed: str) -> set[str]:
    """The name and the address, where it has them: `human:Ana <a@x>` is `ana` and `a@x`."""
    name, _, address = re.sub(r"(?i)^\s*(?:human|user):", "", typed).partition("<")
    return set(filter(None, (fold(name).lstrip("@"), fold(address.partition(">")[0]))))


def is_same_person(first: str, second: str) -> bool:
    return not name_keys(first).isdisjoint(name_keys(second))
