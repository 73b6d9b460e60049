"""The messages and enums of a .proto file and of all that it imports, as shapes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from proofaudit.model.contracts.description import ShapeMember, ValueShape
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.apis.json_schema import ANYTHING, ShapeTable
from proofaudit.readers.apis.proto_syntax import ProtoStatement, parse_proto, unquoted

_SCALAR = re.compile(r"double|float|bool|string|bytes|(?:[us]?int|s?fixed)(?:32|64)")
_LABELS = ("optional", "required", "repeated")
_NOT_FIELDS = ("option", "reserved", "extensions", "extend", "oneof")
_REQUIRED = "LEGACY_REQUIRED"
_BEST_EFFORT = "LEGACY_BEST_EFFORT"
_MAX_NUMBER = 2**31 - 1


@dataclass(frozen=True, slots=True)
class _Declared:
    statement: ProtoStatement
    path: str
    scope: str
    """The full name of the package or message that it stands in."""


class ProtoTypes:
    def __init__(self, files: ApiFiles, path: str) -> None:
        self.table = ShapeTable()
        self.files: dict[str, ProtoStatement] = {}
        self._types: dict[str, _Declared] = {}
        self._indexes: dict[str, int] = {}
        self._waiting: list[str] = []
        self._missing: list[str] = []
        self._extends: list[_Declared] = []
        self._load(files, path)
        self._settings = {path: top.settings() for path, top in self.files.items()}
        self._extensions: defaultdict[str, list[_Declared]] = defaultdict(list)
        for block in self._extends:
            self._extensions[self._resolve(block.statement.word(1), block.scope)].append(block)

    def shape(self, written: str, scope: str, at: Location) -> int:
        """The shape of a type, as it is written in `scope`."""
        name = self._resolve(written, scope)
        if name in self._indexes:
            return self._indexes[name]
        if name in self._types:
            self._indexes[name] = self.table.add(ValueShape())
            self._waiting.append(name)
            return self._indexes[name]
        if _SCALAR.fullmatch(name) or name.startswith("google."):
            return self.table.add(ValueShape(name))
        hint = f"; {self._missing[0]}" if self._missing else ""
        return self.table.add(ValueShape(name, unread=f"the type {name} is not found{hint}", at=at))

    def finish(self) -> list[ValueShape]:
        shapes = self.table.finish()
        while self._waiting:
            name = self._waiting.pop()
            shapes[self._indexes[name]] = self._declared_shape(name)
        return shapes

    def _load(self, files: ApiFiles, root: str) -> None:
        waiting = [root]
        while waiting:
            if (path := waiting.pop()) in self.files:
                continue
            top = self.files[path] = parse_proto(files.text(path), path)
            self._declare(top, path, package_of(top))
            for name in (unquoted(x.words[-1]) for x in top.body if x.word(0) == "import"):
                # Google's own types never change, and some are special in JSON.
                if name.startswith("google/protobuf/"):
                    continue
                if found := _imported(files, path, name):
                    waiting.append(found)
                elif not name.startswith("google/"):
                    self._missing.append(f"{path} imports {name}, which is not in the project")

    def _declare(self, holder: ProtoStatement, path: str, scope: str) -> None:
        for statement in holder.body:
            words = [x for x in statement.words if x not in ("export", "local")]
            if name := _type_name(words):
                full = f"{scope}.{name}".lstrip(".")
                self._types.setdefault(full, _Declared(statement, path, scope))
                self._declare(statement, path, full)
            elif statement.word(0) in ("oneof", "extend"):
                self._declare(statement, path, scope)
                if statement.word(0) == "extend":
                    self._extends.append(_Declared(statement, path, scope))

    def _resolve(self, written: str, scope: str) -> str:
        parts = [] if written.startswith(".") or _SCALAR.fullmatch(written) else scope.split(".")
        names = (".".join((*parts[:end], written)) for end in range(len(parts), 0, -1))
        return next((name for name in names if name in self._types), written.lstrip("."))

    def _declared_shape(self, name: str) -> ValueShape:
        declared = self._types[name]
        statement = declared.statement
        is_enum = "enum" in statement.words[:2]
        if is_enum:
            members = _enum_values(declared)
        else:
            members = dict(self._fields(_Declared(statement, declared.path, name)))
            for block in self._extensions[name]:
                members |= self._fields(block)
        listed = [x.words[1:] for x in statement.body if x.word(0) == "reserved"]
        entries = [entry for words in listed for entry in " ".join(words).split(" , ")]
        ranges = (_range(entry, declared) for entry in entries if re.match(r"[-\d]", entry))
        return ValueShape(
            "enum" if is_enum else "message",
            name.rpartition(".")[2],
            constraints={"json_format": _BEST_EFFORT} if self._lacks_json(name) else {},
            members=members,
            reserved=tuple(sorted(ranges)),
            reserved_names=tuple(sorted(unquoted(x) for x in entries if not re.match(r"[-\d]", x))),
            at=Location(declared.path, statement.line),
        )

    def _lacks_json(self, name: str) -> bool:
        """Whether its JSON form is not guaranteed, as in proto2."""
        path = self._types[name].path
        while declared := self._types.get(name):
            if chosen := declared.statement.settings().get("features.json_format"):
                return chosen == _BEST_EFFORT
            name = declared.scope
        first = self.files[path].body[0]
        usual = "" if first.word(0) == "edition" or "proto3" in first.word(2) else _BEST_EFFORT
        return self._settings[path].get("features.json_format", usual) == _BEST_EFFORT

    def _fields(self, holder: _Declared) -> Iterator[tuple[str, ShapeMember]]:
        kind = holder.statement.word(0)
        for statement in holder.statement.body:
            inner = _Declared(statement, holder.path, holder.scope)
            if statement.word(0) == "oneof":
                yield from self._fields(inner)
            elif "=" in statement.words and statement.word(0) not in _NOT_FIELDS:
                yield self._field(inner, holder.statement.word(1) if kind == "oneof" else "")

    def _field(self, declared: _Declared, oneof: str) -> tuple[str, ShapeMember]:
        statement, scope = declared.statement, declared.scope
        at = Location(declared.path, statement.line)
        label = statement.word(0) if statement.word(0) in _LABELS else ""
        words = statement.words[bool(label) :]
        equals = words.index("=")
        number = str(_number("".join(words[equals + 1 :]), declared))
        if equals < 2:
            raise InputError(at.path, at.line, "has a field with no type or no name")
        name, written = words[equals - 1], "".join(words[: equals - 1])
        own = statement.settings()
        settings = self._settings[declared.path] | own
        is_delimited = settings.get("features.message_encoding") == "DELIMITED"
        if written == "group":
            name, written, is_delimited = name.lower(), name, True
        if pair := re.fullmatch(r"map<(\w+),(.+)>", written):
            shape = self._container("map", {"key": pair[1], "*": pair[2]}, scope, at)
        elif label == "repeated":
            shape = self._container("repeated", {"[]": written}, scope, at)
        else:
            shape = self.shape(written, scope, at)
        target = self._types.get(self._resolve(written, scope))
        is_message = target is not None and "enum" not in target.statement.words[:2]
        camel = re.sub(r"_+(.?)", lambda match: match[1].upper(), name)
        traits = {
            "name": name,
            "JSON name": settings.get("json_name", camel),
            "oneof": oneof,
            "implicit value": _default(own.get("default", "")),
            "encoding": "delimited" if is_delimited and is_message else "",
            "presence": "explicit" if label == "optional" else "",
            "deprecated": "true" if own.get("deprecated") == "true" else "",
        }
        required = label == "required" or settings.get("features.field_presence") == _REQUIRED
        traits = {key: value for key, value in traits.items() if value}
        return number, ShapeMember("numbered field", name, shape, required, traits=traits, at=at)

    def _container(self, kind: str, parts: dict[str, str], scope: str, at: Location) -> int:
        members = {
            key: ShapeMember("subschema", key, self.shape(written, scope, at), at=at)
            for key, written in parts.items()
        }
        return self.table.add(ValueShape(kind, members=members))


def package_of(top: ProtoStatement) -> str:
    return next(("".join(x.words[1:]) for x in top.body if x.word(0) == "package"), "")


def _imported(files: ApiFiles, importer: str, name: str) -> str | None:
    """The compiler's include folders are not known: those above the file, then the nearest."""
    folders = importer.split("/")[:-1]
    for end in range(len(folders), -1, -1):
        if files.digest(path := "/".join((*folders[:end], name))) and path != importer:
            return path
    others = [path for path in files.ending_in(name) if path != importer]
    return max(others, key=lambda x: len(posixpath.commonpath([x, importer])), default=None)


def _type_name(words: list[str]) -> str:
    if len(words) == 2 and words[0] in ("message", "enum"):
        return words[1]
    return words[-3] if words[-4:-3] == ["group"] and words[-3][0].isupper() else ""


def _enum_values(declared: _Declared) -> dict[str, ShapeMember]:
    found: defaultdict[int, list[ProtoStatement]] = defaultdict(list)
    for statement in declared.statement.body:
        if statement.word(1) == "=":
            inner = _Declared(statement, declared.path, declared.scope)
            found[_number("".join(statement.words[2:]), inner)].append(statement)
    return {
        str(number): ShapeMember(
            *("numbered value", aliases[0].word(0), ANYTHING),
            traits={"name": " ".join(sorted(alias.word(0) for alias in aliases))},
            at=Location(declared.path, aliases[0].line),
        )
        for number, aliases in found.items()
    }


def _range(entry: str, declared: _Declared) -> tuple[int, int]:
    first, _, last = entry.replace(" ", "").partition("to")
    end = _MAX_NUMBER if last == "max" else _number(last or first, declared)
    return _number(first, declared), end


def _number(text: str, declared: _Declared) -> int:
    if not re.fullmatch(r"-?(?:0[xX][\da-fA-F]{1,9}|0[0-7]{0,12}|[1-9]\d{0,10})", text):
        cause = f"has `{text[:40]}` where a number belongs; is a `;` missing?"
        raise InputError(declared.path, declared.statement.line, cause)
    return int(text, 8 if re.fullmatch(r"-?0\d+", text) else 0)


def _default(text: str) -> str:
    """Empty for the value that a field has anyway."""
    return "" if text in ("0", "0.0", "false") else text
