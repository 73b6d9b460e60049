"""The one shape that every import format is read into."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

MAX_RECORDS = 500_000


class Place(NamedTuple):
    """Where something stands in a source. A sheet's path is `file[sheet]`, and its line a row."""

    path: str
    line: int | None = None

    def __str__(self) -> str:
        return self.path if self.line is None else f"{self.path}:{self.line}"


class NoteKind(StrEnum):
    CHANGED_ID = "changed_id"
    CONFLICT = "conflict"
    DROPPED_FIELD = "dropped_field"
    ENCODING = "encoding"
    GENERATED_ID = "generated_id"
    INCOMPLETE_CONTRACT = "incomplete_contract"
    LEFT_OUT = "left_out"
    LOCAL_EDIT = "local_edit"
    NEAR_MISS = "near_miss"
    NO_TEXT = "no_text"
    NOT_REVIVED = "not_revived"
    REPEATED_ID = "repeated_id"
    REVIVED = "revived"
    UNDEFINED_TYPE = "undefined_type"
    UNKNOWN_LINK_TYPE = "unknown_link_type"
    UNKNOWN_STATUS = "unknown_status"


class Note(NamedTuple):
    """Something that the user should know, and that did not stop the job."""

    kind: NoteKind
    message: str
    place: Place | None = None


@dataclass(frozen=True, slots=True, eq=False)
class RecordLayout:
    """The attributes that a group of records may have: a sheet's header, a ReqIF object type."""

    names: tuple[str, ...]
    place: Place


@dataclass(slots=True, eq=False)
class SourceRecord:
    """A row, a ReqIF object or a Doorstop item."""

    place: Place
    layout: RecordLayout
    values: dict[str, str]
    """By attribute name, without the empty ones."""
    key: str = ""
    """What the format's own relations call it. A row has none."""
    document: str = ""
    type: str = ""
    id_prefix: str = ""
    """What its document shows before an id that is a number."""
    is_prose: bool = False
    """The format itself says that this is no requirement."""
    is_inactive: bool = False


@dataclass(slots=True)
class Relation:
    """`source` and `target` are record keys or ids. An undefined type is empty."""

    place: Place
    source: str
    target: str
    type: str
    values: dict[str, str] = field(default_factory=dict)
    holder: SourceRecord | None = None
    """The record that lists it, where the format has one; a key may be repeated."""


@dataclass(slots=True)
class ImportSource:
    format: str
    name: str
    records: list[SourceRecord] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    document_parents: dict[str, str] = field(default_factory=dict)
    """For a format whose documents form a tree. A root's parent is empty."""
    notes: list[Note] = field(default_factory=list)


def distinct_names(names: list[str]) -> list[str]:
    """A second `Notes` becomes `Notes (2)`, so that neither hides the other."""
    counts: dict[str, int] = {}
    distinct = []
    for name in names:
        candidate = name
        while candidate in counts:
            counts[name] += 1
            candidate = f"{name} ({counts[name]})"
        counts[candidate] = 1
        distinct.append(candidate)
    return distinct
