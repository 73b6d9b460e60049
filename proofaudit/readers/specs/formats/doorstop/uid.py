"""Which of Doorstop's UIDs are the same."""

import re

_SEPARATED = re.compile(r"([\w.-]{1,200})[-_.](\w{1,200})")
_NUMBERED = re.compile(r"([\w.-]{0,200}\D)([0-9]{1,200})")


def is_uid(name: str) -> bool:
    return bool(_SEPARATED.match(name) or _NUMBERED.match(name))


def uid_key(uid: str) -> tuple[str, int, str]:
    """Prefix, number and name: REQ1, req-001 and REQ_01 are one item. Links sort by it too."""
    match = _SEPARATED.match(uid) or _NUMBERED.match(uid)
    if match is None:
        return uid.lower(), -1, ""
    prefix, rest = match[1].rstrip("-_.").lower(), match[2]
    return (prefix, int(rest), "") if rest.isdecimal() else (prefix, -1, rest)
