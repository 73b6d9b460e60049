"""JSON Schema, in the dialects of OpenAPI and AsyncAPI, as shapes.

Spellings that mean the same give the same shape. `$ref` and `allOf` are merged into the schema that
has them; `oneOf`, `anyOf` and lists of types become alternatives that each hold the whole schema.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from proofaudit.model.contracts.description import ShapeMember, ValueShape
from proofaudit.readers.apis import keywords
from proofaudit.readers.apis.cursor import BrokenReferenceError, Cursor

MAX_ALTERNATIVES = 1000
MAX_SHAPES = 1_000_000
ANYTHING = 0
"""The index of the shape that allows every value."""

Schemas = Sequence[Cursor]
"""A value has to satisfy all of them."""

_ONE_SCHEMA = (
    *("items", "additionalItems", "unevaluatedItems", "contains", "contentSchema", "propertyNames"),
    *("additionalProperties", "unevaluatedProperties", "then", "else", "if", "not"),
)
_NAMED_SCHEMAS = ("patternProperties", "dependentSchemas")


class ShapeTable:
    """Collects the shapes of one API. Schemas wait until `finish`, so any depth can be read."""

    def __init__(self) -> None:
        self._shapes = [ValueShape()]
        self._known: dict[frozenset[int], int] = {frozenset(): ANYTHING}
        self._waiting: list[tuple[int, list[Cursor]]] = []

    def add(self, shape: ValueShape) -> int:
        self._shapes.append(shape)
        return len(self._shapes) - 1

    def group(self, members: dict[str, ShapeMember]) -> int:
        return self.add(ValueShape("group", members=members))

    def one_of(self, shapes: Sequence[int], place: Cursor) -> int:
        if len(shapes) == 1:
            return shapes[0]
        return self.add(ValueShape(alternatives=tuple(shapes), at=place.at))

    def unread(self, fault: BrokenReferenceError) -> int:
        return self.add(ValueShape(unread=str(fault), at=fault.holder.at))

    def schema(self, *schemas: Cursor) -> int:
        try:
            return self._index(_merged(schemas))
        except BrokenReferenceError as fault:
            return self.unread(fault)

    def finish(self) -> list[ValueShape]:
        while self._waiting:
            index, schemas = self._waiting.pop()
            try:
                self._shapes[index] = self._choice(schemas)
            except BrokenReferenceError as fault:
                self._shapes[index] = ValueShape(unread=str(fault), at=fault.holder.at)
        return self._shapes

    def _index(self, schemas: list[Cursor]) -> int:
        key = frozenset(id(schema.value) for schema in schemas)
        if key not in self._known:
            self._known[key] = self.add(ValueShape())
            self._waiting.append((self._known[key], schemas))
        return self._known[key]

    def _choice(self, schemas: list[Cursor]) -> ValueShape:
        place = schemas[0].at
        cases = _cases(schemas) if len(self._shapes) < MAX_SHAPES else None
        if cases is None:
            return ValueShape(unread="it has too many alternatives to compare", at=place)
        nullable = any(keywords.allows_null(case) for case in cases)
        shapes = [shape for case in cases for shape in self._of_each_type(case)]
        shapes = _joined_enumerations(shapes) or [ValueShape("nothing", at=place)]
        if len(shapes) == 1:
            return replace(shapes[0], nullable=nullable) if nullable else shapes[0]
        keys = {key for schema in schemas for key in schema.mapping}
        exclusive = "oneOf" in keys and "discriminator" not in keys
        indexes = tuple(map(self.add, shapes))
        return ValueShape(nullable=nullable, alternatives=indexes, exclusive=exclusive, at=place)

    def _of_each_type(self, schemas: Schemas) -> Iterator[ValueShape]:
        kinds, name = keywords.types(schemas), _name(schemas)
        for kind in kinds:
            members = dict(self._parts(schemas))
            if kind in ("object", ""):
                members |= self._fields(schemas)
            for value in keywords.open_values(schemas):
                members[f"={value}"] = ShapeMember("listed value", f"={value}", ANYTHING)
            yield ValueShape(
                kind,
                name,
                values=keywords.values(schemas),
                bounds=keywords.bounds(schemas, kind if len(kinds) > 1 else ""),
                constraints=keywords.constraints(schemas, kind) | keywords.tag(schemas, name),
                members=members,
                at=schemas[0].at if schemas else None,
            )

    def _fields(self, schemas: Schemas) -> dict[str, ShapeMember]:
        found: defaultdict[str, list[Cursor]] = defaultdict(list)
        for schema in schemas:
            for name, entry in schema.get("properties").entries():
                found[name].append(entry)
        lists = (schema.get("required").items() for schema in schemas)
        required = {x.value: x for names in lists for x in names if isinstance(x.value, str)}
        fields = {
            name: ShapeMember("field", name, ANYTHING, True, at=x.at)
            for name, x in required.items()
        }
        for name, entries in found.items():
            fields[name] = self.member("field", name, entries, required=name in required)
        return {f".{name}": member for name, member in fields.items()}

    def member(self, kind: str, name: str, schemas: Schemas, *, required: bool) -> ShapeMember:
        """A field or a parameter, with what its schemas say of it and not of its values."""
        place = schemas[0].at
        try:
            merged = _merged(schemas)
        except BrokenReferenceError as fault:
            return ShapeMember(kind, name, self.unread(fault), required, at=place)
        only, traits = keywords.only(merged), keywords.traits(merged)
        return ShapeMember(kind, name, self._index(merged), required, False, only, traits, at=place)

    def _parts(self, schemas: Schemas) -> Iterator[tuple[str, ShapeMember]]:
        found: defaultdict[str, list[Cursor]] = defaultdict(list)
        for schema in schemas:
            for keyword, value in schema.mapping.items():
                if keyword in ("items", "prefixItems") and isinstance(value, list):
                    for index, item in enumerate(schema.get(keyword).items()):
                        found[f"[{index}]"].append(item)
                elif keyword in _NAMED_SCHEMAS:
                    for name, entry in schema.get(keyword).entries():
                        found[f"{keyword} {name}"].append(entry)
                elif keyword in _ONE_SCHEMA and not keywords.closes(keyword, value):
                    found[keyword].append(schema.get(keyword))
        for key, entries in found.items():
            kind = "condition" if key in ("if", "not") else "subschema"
            name = {"items": "[]", "additionalProperties": "*"}.get(key, key)
            if (shape := self.schema(*entries)) != ANYTHING or kind == "condition":
                yield key, ShapeMember(kind, name, shape, at=entries[0].at)


def _merged(schemas: Schemas) -> list[Cursor]:
    """With those that `$ref` and `allOf` bring in, and without those that say nothing."""
    found: dict[int, Cursor] = {}
    waiting = list(reversed(schemas))
    while waiting:
        schema = waiting.pop()
        if id(schema.value) not in found:
            found[id(schema.value)] = schema
            if "allOf" in schema.mapping:
                waiting += reversed(schema.get("allOf").items())
            if "$ref" in schema.mapping:
                waiting += schema.chain()[1:]
    return [schema for schema in found.values() if keywords.says_something(schema)]


def _cases(schemas: list[Cursor]) -> list[list[Cursor]] | None:
    """The schemas for each way to make every choice; None if there are too many."""
    cases: list[list[Cursor]] = []
    waiting: list[tuple[list[Cursor], frozenset[int]]] = [(schemas, frozenset())]
    while waiting:
        case, made = waiting.pop()
        choices = (x.get(key) for x in case for key in ("oneOf", "anyOf") if key in x.mapping)
        choice = next((x for x in choices if id(x.value) not in made and x.items()), None)
        if choice is None:
            cases.append(case)
            continue
        options = [_merged([option]) for option in choice.items()]
        # A subtype that inherits from a parent that lists its subtypes has made its choice.
        present = {id(schema.value) for schema in case}
        taken = [x for x in options if x and all(id(schema.value) in present for schema in x)]
        for option in reversed(taken or options):
            joined = {id(schema.value): schema for schema in (*option, *case)}
            waiting.append((list(joined.values()), made | {id(choice.value)}))
        if len(cases) + len(waiting) > MAX_ALTERNATIVES:
            return None
    return cases


def _joined_enumerations(shapes: list[ValueShape]) -> list[ValueShape]:
    """A choice between constants is an enumeration."""
    plain = [x for x in shapes if x.values and not (x.members or x.bounds or x.constraints)]
    if len(shapes) < 2 or len(plain) < len(shapes) or len({x.type for x in shapes}) > 1:
        return shapes
    return [replace(shapes[0], values=tuple(sorted({v for x in shapes for v in x.values or ()})))]


def _name(schemas: Schemas) -> str:
    for schema in schemas:
        if not schema.keys:
            return posixpath.splitext(posixpath.basename(schema.path))[0]
        if schema.keys[-2:-1] in ((), ("schemas",), ("definitions",), ("$defs",)):
            return str(schema.keys[-1])
    return ""
