"""A place in a YAML or JSON document, from which `$ref`s can be followed across files."""

import re
from typing import Any
from urllib.parse import unquote

from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath, Location
from proofaudit.readers.apis.files import ApiFiles, beside


class BrokenReferenceError(Exception):
    def __init__(self, holder: "Cursor", cause: str) -> None:
        super().__init__(f"`$ref: {holder.text('$ref')}` {cause}")
        self.holder = holder

    def as_input_error(self) -> InputError:
        return InputError(self.holder.path, self.holder.get("$ref").line, str(self))


class Cursor:
    """Asking for what is absent, or of another form, gives an empty answer."""

    __slots__ = ("files", "keys", "path", "value")

    def __init__(self, files: ApiFiles, path: str, keys: KeyPath, value: Any) -> None:
        self.files, self.path, self.keys, self.value = files, path, keys, value

    @classmethod
    def top(cls, files: ApiFiles, path: str) -> "Cursor":
        return cls(files, path, (), files.document(path))

    def __bool__(self) -> bool:
        return self.value is not None

    @property
    def at(self) -> Location:
        return Location(self.path, 1, self.keys)

    @property
    def line(self) -> int:
        return self.files.line_of(self.path, self.keys)

    @property
    def mapping(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> "Cursor":
        return self._below(key, self.mapping.get(key))

    def text(self, key: str) -> str:
        value = self.mapping.get(key)
        return value if isinstance(value, str) else ""

    def flag(self, key: str) -> bool:
        return self.mapping.get(key) in (True, "true", "True", "TRUE")

    def entries(self) -> list[tuple[str, "Cursor"]]:
        return [(key, self._below(key, value)) for key, value in self.mapping.items()]

    def items(self) -> list["Cursor"]:
        values = self.value if isinstance(self.value, list) else ()
        return [self._below(index, value) for index, value in enumerate(values)]

    def chain(self) -> list["Cursor"]:
        """This place, and each that its `$ref`s lead through."""
        found = [self]
        while found[-1].text("$ref"):
            target = found[-1].target()
            if any(target.value is earlier.value for earlier in found):
                raise BrokenReferenceError(self, "leads back to itself")
            found.append(target)
        return found

    def followed(self) -> "Cursor":
        return self.chain()[-1]

    def target(self) -> "Cursor":
        """What this place's `$ref` points at."""
        file, _, pointer = self.text("$ref").partition("#")
        if re.match(r"[a-zA-Z][\w+.-]*:|/", file):
            raise BrokenReferenceError(self, "is not a relative path, and nothing is fetched")
        try:
            place = Cursor.top(self.files, beside(self.path, unquote(file)) if file else self.path)
        except InputError as error:
            raise BrokenReferenceError(self, f"cannot be followed: {error}") from None
        if pointer and pointer[0] != "/":
            raise BrokenReferenceError(self, "names an anchor; only `#/…` is followed")
        for part in pointer.rstrip("/").split("/")[1:]:
            key = unquote(part).replace("~1", "/").replace("~0", "~")
            listed = {str(item.keys[-1]): item for item in place.items()}
            place = listed.get(key) or place.get(key)
        if not place:
            raise BrokenReferenceError(self, "points at nothing")
        return place

    def _below(self, key: str | int, value: Any) -> "Cursor":
        return Cursor(self.files, self.path, (*self.keys, key), value)


def declares(files: ApiFiles, path: str, *keys: str) -> bool:
    """Whether the file is a document with version 2 or 3 under one of `keys`."""
    if path.lower().endswith(".proto"):
        return False
    top = Cursor.top(files, path)
    return any(top.text(key).partition(".")[0] in ("2", "3") for key in keys)
