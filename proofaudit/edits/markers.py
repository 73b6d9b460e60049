"""Rewrites the id in markers, and no other byte of their files."""

import re
from collections import defaultdict

from proofaudit.edits.files.plan import Plan
from proofaudit.model.code import CodeLink
from proofaudit.model.errors import InputError, ProofError
from proofaudit.project.code.links import code_links, marker_reader
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import repository_at
from proofaudit.readers.io.text import decode
from proofaudit.readers.markers.forms import LINKING_FORMS
from proofaudit.readers.markers.scan import FileMarkers, read_markers

_ONLY_OPENER = re.compile(
    r"\s*(?:[/*#!;%-]+|<!--)?\s*(?:(?:Verifies|Implements|Documents):|reqproof:implements)?\s*"
)
_ONLY_CLOSER = re.compile(r"[,.]?\s*(\*/|-->)?\s*")
_LAST_COMMA = re.compile(r",(?=\s*$)")
_COMMA = re.compile(r"[ \t]*,[ \t]*(?=\w)")
_ITEM_END = re.compile(r"\.?\s*(?:,|\*/|-->|\"\"\"|$)")


def markers_of(project: Project, identifier: str) -> list[CodeLink]:
    """Those in the project's own files."""
    links = code_links(project).of(identifier)
    return [link for link in links if not (link.entry or repository_at(project, link.path))]


# Implements: SW-REQ-109
def repoint_markers(project: Project, plan: Plan, old_id: str, new_id: str) -> None:
    for error in code_links(project).unreadable[:1]:
        raise ProofError(f"{error}, and may link to {old_id}; mend it or add it to `lint.exclude`")
    read = marker_reader(project)
    by_file = defaultdict(list)
    for marker in (*markers_of(project, old_id), *markers_of(project, new_id)):
        if not marker.is_foreign:
            by_file[marker.path].append(marker)
        elif marker.requirement == old_id:
            cause = f"this marker is another tool's; replace {old_id} with {new_id} yourself"
            raise InputError(marker.path, marker.line, cause)
    for path, markers in by_file.items():
        if markers[0].requirement != old_id:
            continue
        content = plan.read(path) or b""
        before = _meaning(read(path, content))
        wanted = {(new_id if x[0] == old_id else x[0], *x[1:]) for x in before}
        attempts = (_rewritten(path, content, markers, new_id, drop) for drop in (True, False))
        new = next((new for new in attempts if _meaning(read(path, new)) == wanted), None)
        if new is None:
            cause = (
                f"{new_id} would not be read here as {old_id} is; edit this file's markers yourself"
            )
            raise InputError(path, markers[0].line, cause)
        plan.write(path, new)


def _meaning(read: FileMarkers | None) -> set[tuple[object, ...]]:
    """Each id with its role, evidence and symbol."""
    read = read or FileMarkers()
    return {
        (x.id, x.role, x.obligation, x.evidence, read.subjects[x.subject].symbol)
        for x in read.markers
        if x.form in LINKING_FORMS
    }


def _rewritten(
    path: str, content: bytes, markers: list[CodeLink], new_id: str, drop_repeats: bool
) -> bytes:
    decoded = decode(content, path, legacy=True)
    lines = decoded.text.split("\n")
    in_order = sorted(markers, key=lambda marker: (marker.line, marker.column))
    first = {_slot(marker): marker for marker in reversed(in_order)}
    changing = {_slot(marker) for marker in markers if marker.requirement != new_id}
    rows = {found.line - 1 for found in (read_markers(path, content) or FileMarkers()).markers}
    for marker in reversed(in_order):
        index, line = marker.line - 1, lines[marker.line - 1]
        if not line.startswith(marker.requirement, marker.column):
            raise InputError(path, marker.line, "changed while it was being read; try again")
        before, after = line[: marker.column], line[marker.column + len(marker.requirement) :]
        is_repeat = _slot(marker) in changing and first[_slot(marker)] is not marker
        rest = after.removeprefix(f":{marker.obligation}:{marker.evidence}")
        if not (drop_repeats and is_repeat and _drop(lines, index, before, rest, rows)):
            lines[index] = before + new_id + after
    try:
        return decoded.encode("\n".join(lines))
    except UnicodeEncodeError:
        raise InputError(path, None, f"cannot hold {new_id}; save the file as UTF-8") from None


def _slot(marker: CodeLink) -> tuple[object, ...]:
    return marker.role, marker.symbol, marker.start_line, marker.obligation, marker.evidence


def _drop(lines: list[str], index: int, before: str, after: str, marker_rows: set[int]) -> bool:
    """Takes an id out of its list. One with a note stays, so that no words are lost."""
    if not _ITEM_END.match(after):
        return False
    if before.rstrip().endswith(","):
        lines[index] = before.rstrip()[:-1] + after
    elif comma := _COMMA.match(after):
        lines[index] = before + after[comma.end() :]
    elif _ONLY_OPENER.fullmatch(before) and (closer := _ONLY_CLOSER.fullmatch(after)):
        # The line must not be the one that opens or closes a longer comment.
        if bool(closer[1]) != ("/*" in before or "<!--" in before):
            return False
        del lines[index]
        ends_wrapped_list = not after.startswith(",") and not any(map(str.isalpha, before))
        if ends_wrapped_list and index - 1 in marker_rows:
            lines[index - 1] = _LAST_COMMA.sub("", lines[index - 1])
    else:
        return False
    return True
