"""Keeps users' text as text in XML."""

import re

from proofaudit.reports.escaping.plain_text import visible

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_RUNNER_COMMAND = re.compile(r":(?=:)|#(?=#)")


def xml_characters(text: str) -> str:
    """With the characters that XML cannot hold spelled out."""
    return visible(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def xml_document(markup: str) -> str:
    """A parser reads the same text, but a CI runner that sees it printed finds nothing to obey."""
    return _DECLARATION + _RUNNER_COMMAND.sub(lambda match: f"&#{ord(match[0])};", markup)
