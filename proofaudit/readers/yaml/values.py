"""YAML as dicts, lists, text and None.

Every scalar stays the text that was typed: `1.10` is not a float and `no` is not a boolean.
"""

from typing import Any

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.readers.yaml.events import Events, consume, false_space, line_at

MAX_DEPTH = 64
MAX_ALIAS_VALUES = 100_000
MAX_ALIAS_CHARACTERS = 10_000_000

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_NO_KEY: Any = object()
_MERGE: Any = object()


class Parsed(Struct, frozen=True):
    value: Any
    faults: list[InputError]
    """Faults that leave the rest readable: a key given twice, a second document."""


def parse_yaml(text: str, path: str) -> Parsed:
    return consume(text, path, _Builder(text, path).build)


def load_yaml(text: str, path: str) -> Any:
    """The value alone; any fault is raised."""
    parsed = parse_yaml(text, path)
    if parsed.faults:
        raise parsed.faults[0]
    return parsed.value


class _Builder:
    def __init__(self, text: str, path: str) -> None:
        self.text = text
        self.path = path

    def fault(self, event: Any, cause: str) -> InputError:
        return InputError(self.path, line_at(self.text, event.start_mark.index), cause)

    def spacing_faults(self, key: Any) -> list[InputError]:
        """A key that is indented with no-break spaces would be another key, on another level."""
        cause = None if key.value.isascii() else false_space(key.value)
        return [self.fault(key, cause)] if cause else []

    def build(self, events: Events) -> Parsed:
        self.anchors: dict[str, Any] = {}
        self.alias_values = self.alias_characters = 0
        faults: list[InputError] = []
        documents: list[Any] = []
        outer: list[tuple[Any, Any, Any, Any]] = []
        current: Any = documents
        key = _NO_KEY
        merges: list[Any] | None = None
        is_ascii = self.text.isascii()
        for event in events:
            kind = type(event).__name__
            if kind == "ScalarEvent":
                value = event.value
                if event.anchor:
                    self.anchors[event.anchor] = None if _is_null(event) else value
                if key is _NO_KEY and type(current) is dict:
                    key = _MERGE if value == "<<" and not event.style else value
                    if key in current and len(faults) < 100:
                        faults.append(self.fault(event, f"the key `{key}` is given twice"))
                    if not is_ascii and not event.style and len(faults) < 100:
                        faults += self.spacing_faults(event)
                    continue
                if value in NULLS and _is_null(event):
                    value = None
            elif kind == "MappingStartEvent" or kind == "SequenceStartEvent":
                if len(outer) >= MAX_DEPTH:
                    raise self.fault(event, f"nests deeper than the limit of {MAX_DEPTH} levels")
                outer.append((current, key, merges, event))
                current, key, merges = {} if kind[0] == "M" else [], _NO_KEY, None
                continue
            elif kind == "MappingEndEvent" or kind == "SequenceEndEvent":
                value = current
                for merged in merges or ():
                    value.update({k: v for k, v in merged.items() if k not in value})
                current, key, merges, event = outer.pop()
                if event.anchor:
                    self.anchors[event.anchor] = value
            elif kind == "AliasEvent":
                value = self.expand(event, len(outer))
            else:
                continue

            if type(current) is list:
                if current is documents and documents and value is not None:
                    cause = "holds a second YAML document, which is not read"
                    faults.append(self.fault(event, cause))
                    break
                if current is not documents or value is not None:
                    current.append(value)
            elif key is _NO_KEY:
                if not isinstance(value, str):
                    raise self.fault(event, "a key must be text; quote text that starts with `{`")
                key = value
            else:
                if key is _MERGE:
                    sources = value if isinstance(value, list) else [value]
                    if not all(isinstance(source, dict) for source in sources):
                        raise self.fault(event, "`<<` must name a mapping or a list of mappings")
                    merges = merges or []
                    merges += sources
                else:
                    current[key] = value
                key = _NO_KEY
        return Parsed(documents[0] if documents else None, faults)

    def expand(self, event: Any, depth: int) -> Any:
        """A copy of the anchored value, so that no two places share one object."""
        if event.anchor not in self.anchors:
            raise self.fault(event, f"the alias `*{event.anchor}` has no finished anchor before it")

        def copy(value: Any, depth: int) -> Any:
            self.alias_values += 1
            self.alias_characters += len(value) if isinstance(value, str) else 0
            if self.alias_values > MAX_ALIAS_VALUES or self.alias_characters > MAX_ALIAS_CHARACTERS:
                limit = f"{MAX_ALIAS_VALUES:,} values or {MAX_ALIAS_CHARACTERS:,} characters"
                raise self.fault(event, f"aliases expand past the limit of {limit}")
            if depth > MAX_DEPTH:
                raise self.fault(event, f"nests deeper than the limit of {MAX_DEPTH} levels")
            if isinstance(value, dict):
                return {copy(k, depth): copy(v, depth + 1) for k, v in value.items()}
            return [copy(v, depth + 1) for v in value] if isinstance(value, list) else value

        return copy(self.anchors[event.anchor], depth)


def _is_null(event: Any) -> bool:
    return event.value in NULLS and not event.style and not str(event.tag).endswith("str")
