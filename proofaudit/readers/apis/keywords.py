"""What JSON Schema's keywords say of a value that has to satisfy several schemas at once."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from proofaudit.model.contracts.description import Bound
from proofaudit.readers.apis.cursor import Cursor
from proofaudit.readers.io.jsonc import texts_of

_NUMBERS = ("integer", "number")
# The types that each keyword applies to.
_BOUNDS = {
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), _NUMBERS),
    **dict.fromkeys(("minLength", "maxLength"), ("string",)),
    **dict.fromkeys(("minItems", "maxItems", "minContains", "maxContains"), ("array",)),
    **dict.fromkeys(("minProperties", "maxProperties"), ("object",)),
}
_CONSTRAINTS = ("format", "pattern", "multipleOf", "contentEncoding", "contentMediaType")
_ANNOTATIONS = frozenset(
    {"$ref", "allOf", "title", "description", "summary", "example", "examples", "externalDocs"}
    | {"$comment", "$schema", "$id", "xml"}
)
_OPEN_ENUM = "x-extensible-enum"
_PROMISES = {"x-sunset": "sunset", "x-stability-level": "stability"}
_FALSE = (False, "false", "False", "FALSE")
_MEANINGFUL = ("x-nullable", _OPEN_ENUM, *_PROMISES)


def says_something(schema: Cursor) -> bool:
    if not isinstance(schema.value, dict):
        return schema.value in _FALSE
    return any(
        key not in _ANNOTATIONS and (key[:2] != "x-" or key in _MEANINGFUL) for key in schema.value
    )


def closes(keyword: str, value: Any) -> bool:
    return keyword in ("additionalProperties", "unevaluatedProperties") and value in _FALSE


def types(schemas: Sequence[Cursor]) -> list[str]:
    """Those that all allow, but for null. An empty name stands for any type."""
    allowed: set[str] | None = None
    for schema in schemas:
        if not isinstance(schema.value, dict):
            return []
        if named := _named_types(schema):
            named |= {"integer"} if "number" in named else set()
            allowed = named if allowed is None else allowed & named
    if allowed is None:
        if values(schemas) == ():
            return []
        keys = {key for schema in schemas for key in schema.mapping}
        return ["object" if "properties" in keys else "array" if "items" in keys else ""]
    return sorted(allowed - {"null", "integer" if "number" in allowed else ""})


def _named_types(schema: Cursor) -> set[str]:
    written = schema.mapping.get("type", [])
    listed = written if isinstance(written, list) else [written]
    return {"string" if name == "file" else str(name or "null") for name in listed}


def allows_null(schemas: Sequence[Cursor]) -> bool:
    if any(schema.flag("nullable") or schema.flag("x-nullable") for schema in schemas):
        return True
    named = [names for schema in schemas if (names := _named_types(schema))]
    if named:
        return all("null" in names for names in named)
    return any(None in listed for listed in _enumerations(schemas))


def values(schemas: Sequence[Cursor]) -> tuple[str, ...] | None:
    sets = [{literal(x) for x in listed if x is not None} for listed in _enumerations(schemas)]
    return tuple(sorted(set.intersection(*sets))) if sets else None


def open_values(schemas: Sequence[Cursor]) -> list[str]:
    """Those of an enumeration that may grow."""
    lists = (schema.get(_OPEN_ENUM).items() for schema in schemas if _OPEN_ENUM in schema.mapping)
    return [item.text("value") or literal(item.value) for items in lists for item in items]


def tag(schemas: Sequence[Cursor], name: str) -> dict[str, str]:
    """The field and the values by which a `discriminator` knows the subtype `name`."""
    for schema in schemas:
        if "discriminator" in schema.mapping and {"oneOf", "anyOf"} & schema.mapping.keys():
            rule = schema.get("discriminator")
            targets = ((key, literal(x.value)) for key, x in rule.get("mapping").entries())
            keys = sorted(key for key, x in targets if name in re.split(r"[/#]|\.\w+$", x))
            field = rule.text("propertyName")
            return {"discriminator": " and ".join(f"{field}={key}" for key in keys or [name])}
    return {}


def _enumerations(schemas: Sequence[Cursor]) -> Iterator[list[Any]]:
    for schema in schemas:
        if "const" in schema.mapping:
            yield [schema.mapping["const"]]
        if isinstance(listed := schema.mapping.get("enum"), list) and listed:
            yield listed


def bounds(schemas: Sequence[Cursor], kind: str) -> dict[str, Bound]:
    """The tightest of each. With a `kind`, only those that apply to it."""
    found: dict[str, list[tuple[Decimal, bool, str]]] = {}
    for schema in schemas:
        for keyword in schema.mapping:
            if keyword not in _BOUNDS or (kind and kind not in _BOUNDS[keyword]):
                continue
            if (number := _number(schema.text(keyword))) is None:
                continue
            name = keyword.replace("exclusiveM", "m")
            exclusive = name != keyword or schema.flag(f"exclusive{name.title()}")
            if number or name not in ("minLength", "minItems", "minProperties"):
                tightness = number if name.startswith("min") else number.copy_negate()
                found.setdefault(name, []).append((tightness, exclusive, schema.text(keyword)))
    return {name: Bound(max(each)[2], max(each)[1]) for name, each in found.items()}


def _number(text: str) -> Decimal | None:
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def constraints(schemas: Sequence[Cursor], kind: str) -> dict[str, str]:
    found: dict[str, set[str]] = {}
    for schema in schemas:
        for keyword, value in schema.mapping.items():
            if keyword in _CONSTRAINTS and isinstance(value, str):
                found.setdefault(keyword, set()).add(value)
            elif keyword == "type" and value == "file":
                found["format"] = {"binary"}
            elif keyword == "uniqueItems" and schema.flag(keyword):
                found[keyword] = {"true"}
            elif closes(keyword, value) and kind in ("object", ""):
                found["additionalProperties"] = {"false"}
            elif keyword in ("dependentRequired", "dependencies"):
                for name, needed in schema.get(keyword).entries():
                    for other in texts_of(needed.value) or [literal(needed.value)]:
                        found[f"dependentRequired {name} → {other}"] = {"true"}
    return {keyword: " and ".join(sorted(each)) for keyword, each in found.items()}


def only(schemas: Sequence[Cursor]) -> str:
    for schema in schemas:
        if schema.flag("readOnly") or schema.flag("writeOnly"):
            return "response" if schema.flag("readOnly") else "request"
    return ""


def traits(schemas: Sequence[Cursor]) -> dict[str, str]:
    found = {}
    for schema in reversed(schemas):
        if schema.mapping.get("default") is not None:
            found["default"] = literal(schema.mapping["default"])
        found |= promises(schema)
    return found


def promises(holder: Cursor) -> dict[str, str]:
    """What an operation, a parameter or a schema says of how long it will stay as it is."""
    found = {
        name: holder.text(key).strip() for key, name in _PROMISES.items() if key in holder.mapping
    }
    return found | ({"deprecated": "true"} if holder.flag("deprecated") else {})


def literal(value: Any) -> str:
    """A value as text that is the same from YAML and from JSON."""
    if isinstance(value, str):
        return value
    return json.dumps(value, sort_keys=True, ensure_ascii=False).replace('"', "")
