"""Keeps stand-ins out of the record."""

import re

from proofaudit.model.errors import ProofError

_PLACEHOLDER = re.compile(
    r"""
    [\W_]*                                  # only signs, as the … of a printed command
    | <[^@:\d]*> | \$?\{.*\} | \$\w+ | %\w+%  # a slot, or a variable that nothing expanded
    | NAME | WHO | WHY | AUTHOR | REASON | TEXT
    | (?i: todo | tbd | fixme | x{3,} | placeholder | your[ _-](name|reason)([ _-]here)? )[.…]*
    """,
    re.VERBOSE,
)


# Implements: SW-REQ-625
def require_real(option: str, value: str) -> str:
    """`value`, if it can stand in a record as an author or a reason. Otherwise a ProofError."""
    if not value.strip():
        raise ProofError(f"{option} must not be empty")
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise ProofError(f"{option} is not valid text in this terminal's encoding")
    if _PLACEHOLDER.fullmatch(value.strip().strip("\"'“”")):
        raise ProofError(
            f"{option} {value.strip()} is a placeholder; give what the record should say"
        )
    return value
