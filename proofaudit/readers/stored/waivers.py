"""Reads proof.waivers.yaml."""

import os
import re
from datetime import date
from pathlib import Path

from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.waiver import WAIVERS_FILE, Waiver
from proofaudit.readers.io.text import MIB, decode, read_bytes
from proofaudit.readers.yaml.near_misses import Keys, near_misses
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.schema import load_schema, problems, tidy
from proofaudit.readers.yaml.values import parse_yaml

MAX_WAIVERS_BYTES = 4 * MIB

_ENTRY = Keys("check scope expires", misplaced={"in `expires`": "expiry expires_at until"})
_KEYS = Keys("waivers", below={"waivers": _ENTRY})


def parse_date(text: str) -> date | None:
    """None unless `text` is a real day written YYYY-MM-DD."""
    try:
        return date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        return None


def read_waivers(root: Path) -> tuple[list[Waiver], list[InputError]]:
    """The sound waivers, and the faults. An entry with a fault waives nothing."""
    if not os.path.lexists(root / WAIVERS_FILE):
        return [], []
    try:
        text = decode(read_bytes(root, WAIVERS_FILE, MAX_WAIVERS_BYTES), WAIVERS_FILE).text
        parsed = parse_yaml(text, WAIVERS_FILE)
    except InputError as error:
        return [], [error]
    if parsed.faults:
        return [], parsed.faults
    data = tidy(parsed.value, load_schema("waivers"))
    found = [*problems(data, "waivers"), *near_misses(data, _KEYS)]
    positions = Positions(text, WAIVERS_FILE)
    waivers = []
    for index, entry in enumerate((isinstance(data, dict) and data.get("waivers")) or ()):
        here = ("waivers", index)
        if any(keys[:2] == here for keys, _ in found) or problems({"waivers": [entry]}, "waivers"):
            continue
        typed = (entry.get("expires") or "").strip()
        expires = parse_date(typed)
        if typed and not expires:
            found.append(((*here, "expires"), f"`expires` is `{typed}`, not a day as YYYY-MM-DD"))
            continue
        location = Location(WAIVERS_FILE, positions.line_of(here))
        check, scope, reason = (entry[key].strip() for key in ("check", "scope", "reason"))
        waivers.append(Waiver(check, scope, reason, location, entry.get("by") or "", expires))
    faults = [InputError(WAIVERS_FILE, positions.line_of(keys), cause) for keys, cause in found]
    return waivers, faults
