"""Gives a requirement another id, with its links, markers and records."""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.ids import LAST_IDS, ever_used
from proofaudit.edits.lifecycle import editable
from proofaudit.edits.markers import repoint_markers
from proofaudit.edits.relink import repoint_links
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.requirement import Requirement, file_stem
from proofaudit.model.reviews.fingerprint import fingerprint
from proofaudit.model.waiver import WAIVERS_FILE
from proofaudit.project.project import Project
from proofaudit.readers.io.text import decode
from proofaudit.readers.specs.requirement_file import parse_requirement
from proofaudit.readers.stored.review_records import record_stem
from proofaudit.readers.yaml.positions import Positions, YamlNode

_IMPORT_LOCK = "proof.import.lock"


# Implements: SW-REQ-767
def rename(project: Project, plan: Plan, old_id: str, new_id: str) -> str:
    """The requirement's new path. What was reviewed, approved or verified stays so."""
    item = editable(project, old_id, f"change its id to {new_id}")
    _require_free(project, item, new_id)
    repoint_links(project, plan, project.links_to(old_id), old_id, new_id)
    repoint_markers(project, plan, old_id, new_id)
    own = plan.yaml(item.path)
    own.set(("id",), new_id)
    own.append(("lifecycle", "former_ids"), old_id)
    folder, name = posixpath.split(item.path)
    title = name.removeprefix(file_stem(old_id))
    path = posixpath.join(folder, new_id + (".req.yaml" if title == name else title))
    words = {old_id: new_id, item.path: path, **dict(_changed_digests(project, plan))}
    plan.move(item.path, path)
    _rename_in_records(project, plan, old_id, new_id, words)
    _rename_in_waivers(plan, old_id, new_id)
    return path


def mentions(project: Project, plan: Plan, identifier: str) -> Iterator[str]:
    """The files that still hold the id, such as in prose."""
    word = _as_word(identifier)
    planned = {change.path: change.new for change in plan.changes}
    for path in project.files:
        with suppress(InputError):
            content = planned.get(path, b"")
            text = project.read_text(path) if content == b"" else (content or b"").decode("latin-1")
            if path != LAST_IDS and word.search(text):
                yield path


def _require_free(project: Project, item: Requirement, new_id: str) -> None:
    if not new_id or file_stem(new_id) != new_id:
        raise ProofError(f"`{new_id}` cannot be an id: use letters, digits, `-`, `_` and `.`")
    taken = {name.casefold() for name in (*ever_used(project), *project.items)}
    if new_id.casefold() in taken and (new_id in project.items or new_id not in item.former_ids):
        raise ProofError(f"the id {new_id} is in use, or once was; choose another")


def _changed_digests(project: Project, plan: Plan) -> Iterator[tuple[str, str]]:
    """Each digest of today's content with what it becomes. A stale one is left stale."""
    items = {item.path: item for item in project.requirements.values()}
    for change in plan.changes:
        old, new = change.old or b"", change.new or b""
        if change.path in items and (data := parse_requirement(change.path, new).data):
            yield fingerprint(items[change.path].data), fingerprint(data)
        for ending in (b"\n", b"\r\n"):
            before, after = (re.sub(rb"\r?\n", ending, content) for content in (old, new))
            yield hashlib.sha256(before).hexdigest(), hashlib.sha256(after).hexdigest()


def _rename_in_records(
    project: Project, plan: Plan, old_id: str, new_id: str, words: Mapping[str, str]
) -> None:
    """Whole values are replaced in whatever lies under proof/, so a reason stays as given."""
    stored = (x for x in (project.root / "proof").rglob("*") if x.is_file())
    paths = sorted(file.relative_to(project.root).as_posix() for file in stored)
    for path in (*paths, _IMPORT_LOCK):
        if path == LAST_IDS or not path.endswith((".json", ".yaml", ".yml", ".lock")):
            continue
        if content := plan.read(path):
            plan.write(path, _replaced(path, content, words))
            moved = re.sub(rf"(?<=/){re.escape(record_stem(old_id))}(?=/|\.\w+$)", new_id, path)
            if moved != path:
                plan.move(path, moved)


def _replaced(path: str, content: bytes, words: Mapping[str, str]) -> bytes:
    decoded = decode(content, path, legacy=True)
    text = decoded.text
    if not any(word in text for word in words):
        return content
    # The keys of the lock are another tool's names for its items.
    scalars = _scalars(Positions(text, path).root, with_keys=path != _IMPORT_LOCK)
    for node in reversed(list(scalars)):
        # A bare 1 is more likely a version than the id 1.
        if node.value in words and (node.style or not node.value.isdigit()):
            typed = text[node.start : node.end].replace(node.value, words[node.value])
            text = text[: node.start] + typed + text[node.end :]
    return decoded.encode(text)


def _scalars(node: YamlNode | None, *, with_keys: bool) -> Iterator[YamlNode]:
    if node and node.kind == "scalar":
        yield node
    elif node:
        skips_keys = node.kind == "mapping" and not with_keys
        for child in node.children[1::2] if skips_keys else node.children:
            yield from _scalars(child, with_keys=with_keys)


def _rename_in_waivers(plan: Plan, old_id: str, new_id: str) -> None:
    if not plan.read(WAIVERS_FILE):
        return
    edit = plan.yaml(WAIVERS_FILE)
    for index, entry in enumerate(edit.get(("waivers",)) or ()):
        scope = entry.get("scope") if isinstance(entry, dict) else None
        if isinstance(scope, str) and (renamed := _as_word(old_id).sub(new_id, scope)) != scope:
            edit.set(("waivers", index, "scope"), renamed)


def _as_word(identifier: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w.-]){re.escape(identifier)}(?!\w|[-.](?!req\.ya?ml)\w)")
