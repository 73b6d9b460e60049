"""What the user has said that a source's own words mean. It is saved with the project."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.yaml.text import dump
from proofaudit.exchange.records.fields import COLUMN_CHOICES, own_field
from proofaudit.exchange.records.vocabulary import (
    ITEM_CHOICES,
    LEVEL_CHOICES,
    LINK_CHOICES,
    STATUS_CHOICES,
    simplify,
)
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.rules.vocabulary import Vocabulary
from proofaudit.model.spelling import did_you_mean
from proofaudit.readers.io.text import MIB, decode, read_bytes
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.schema import load_schema, problems, tidy
from proofaudit.readers.yaml.values import load_yaml

MAPPING_PATH = "proof.import.yaml"
MAX_MAPPING_BYTES = 1 * MIB

_FORMAT_VERSION = 1
_INTRODUCTION = (
    b"# What the names in imported files mean. `proof import --help` lists the meanings."
)

CHOICES = {
    "columns": COLUMN_CHOICES,
    "statuses": STATUS_CHOICES,
    "link_types": LINK_CHOICES,
    "item_types": ITEM_CHOICES,
    "levels": LEVEL_CHOICES,
}


@dataclass(slots=True)
class ImportMapping:
    is_saved: bool = False
    additions: dict[tuple[str, str], str] = field(default_factory=dict)
    """What options changed, by section and name."""
    _entries: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)
    _declared: dict[tuple[str, str], str] = field(default_factory=dict)

    def get(self, section: str, name: str) -> str | None:
        entry = self._entries.get((section, simplify(name)))
        return entry[1] if entry else self._declared.get((section, simplify(name)))

    def declare(self, vocabulary: Vocabulary) -> None:
        """A name that is one of the project's own link kinds or item types means that one."""
        for kind in vocabulary.link_kinds:
            if own := own_field(f"Link: {kind}"):
                for section in ("columns", "link_types"):
                    self._declared[section, simplify(kind)] = own.name
        for name in vocabulary.item_types:
            self._declared["own_types", simplify(name)] = name

    def add(self, section: str, pairs: Iterable[str]) -> None:
        """Take `NAME=MEANING` pairs from the command line."""
        for pair in pairs:
            name, equals, meaning = (part.strip() for part in pair.rpartition("="))
            meaning, choices = meaning.lower(), CHOICES[section]
            if not (equals and name):
                raise ProofError(f"`{pair}` must have the form NAME=MEANING")
            if meaning not in choices:
                hint = did_you_mean(meaning, choices)
                raise ProofError(
                    f"in `{pair}`, `{meaning}` is not one of {', '.join(choices)}{hint}"
                )
            name, saved = self._entries.get((section, simplify(name)), (name, None))
            if saved != meaning:
                self._entries[section, simplify(name)] = name, meaning
                self.additions[section, name] = meaning


def read_mapping(root: Path) -> ImportMapping:
    if not os.path.lexists(root / MAPPING_PATH):
        return ImportMapping()
    text = decode(read_bytes(root, MAPPING_PATH, MAX_MAPPING_BYTES), MAPPING_PATH).text
    data = tidy(load_yaml(text, MAPPING_PATH), load_schema("import-mapping")) or {}
    if found := problems(data, "import-mapping"):
        keys, cause = found[0]
        raise InputError(MAPPING_PATH, Positions(text, MAPPING_PATH).line_of(keys), cause)
    entries = {
        (section, simplify(name)): (name, meaning)
        for section in CHOICES
        for name, meaning in (data.get(section) or {}).items()
    }
    return ImportMapping(bool(data), {}, entries)


def save_mapping(plan: Plan, mapping: ImportMapping) -> None:
    if mapping.additions and not mapping.is_saved:
        comments = decode(plan.read(MAPPING_PATH) or _INTRODUCTION, MAPPING_PATH).text.rstrip()
        plan.write(
            MAPPING_PATH, f"{comments}\n".encode() + dump({"format_version": _FORMAT_VERSION})
        )
    for keys, meaning in mapping.additions.items():
        plan.yaml(MAPPING_PATH).set(keys, meaning)
