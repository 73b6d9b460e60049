"""Proof's own format: one `*.req.yaml` file for each requirement."""

from collections import Counter
from collections.abc import Iterator, Sequence

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement, Spec, file_stem
from proofaudit.readers.io.text import read_bytes
from proofaudit.readers.specs.requirement_file import (
    MAX_REQUIREMENT_BYTES,
    build_requirement,
    parse_requirement,
)
from proofaudit.readers.specs.spec_files import find_spec_files, stem_of
from proofaudit.readers.specs.spec_format import SpecFormat, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree


def read(tree: SpecTree, specs: Sequence[Spec]) -> SpecReading:
    found = find_spec_files(tree.root, specs)
    faults = list(map(Fault.of, found.faults))
    files, folder = [], str(tree.root)
    for path in (*found.requirements, *found.look_alikes):
        try:
            files.append((path, read_bytes(folder, path, MAX_REQUIREMENT_BYTES)))
        except InputError as error:
            if path in found.requirements:
                faults.append(Fault.of(error))

    items = []
    parsed = tree.cache.map(parse_requirement, files, "Reading requirements")
    for (path, content), (data, line, problems) in zip(files, parsed, strict=True):
        identifier = data.get("id") if data and isinstance(data.get("id"), str) else None
        if spec := found.requirements.get(path):
            for number, cause in problems:
                faults.append(Fault(cause, (Location(path, number),), requirement=identifier))
            if data and identifier:
                items.append(build_requirement(data, path, line, spec, content))
        elif _holds_requirement(path, content, data):
            fix = f"Rename it to {file_stem(identifier or 'ID')}.req.yaml, or move it away."
            cause = "looks like a requirement, but is not read: its name must end in .req.yaml"
            faults.append(Fault(cause, (Location(path, line),), fix))

    unreadable = found.requirements.keys() - {item.path for item in items}
    faults += _misnamed(items)
    return SpecReading(items, faults, {stem_of(path): path for path in sorted(unreadable)})


def _holds_requirement(path: str, content: bytes, data: dict[str, object] | None) -> bool:
    if data is None:
        return "/requirements/" in f"/{path}" and b"\nid:" in b"\n" + content
    return "id" in data and any(key in data for key in ("status", "description", "interface"))


def _misnamed(items: list[Requirement]) -> Iterator[Fault]:
    """An id that is used twice is a worse fault, and reported instead."""
    uses = Counter(item.id for item in items)
    for item in items:
        if uses[item.id] > 1 or (stem := stem_of(item.path)) == item.id:
            continue
        expected = file_stem(item.id)
        rest = stem.removeprefix(expected)
        # A title may follow the id.
        if rest == stem or rest[:1].isalnum():
            cause = f"holds {item.id}, which is not the id in its name"
            fix = f"Correct the id, or rename the file to {expected}.req.yaml."
            yield Fault(cause, (item.at(),), fix, item.id, Severity.WARNING)


FORMAT = SpecFormat("Proof", read)
