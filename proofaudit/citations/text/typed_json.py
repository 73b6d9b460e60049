"""Reads saved JSON back into objects, led by their type annotations."""

import dataclasses
import functools
import json
import math
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from proofaudit.model.errors import InputError

_hints = functools.cache(get_type_hints)


def parse_json(text: str, path: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(path, None, "is JSON too deep or too large to read") from None


def build(kind: Any, value: Any, where: str = "") -> Any:
    """Raises ValueError, naming the key, for a value that is not of that kind."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        inner = next(argument for argument in arguments if argument is not NoneType)
        return None if value is None else build(inner, value, where)
    if origin is tuple and isinstance(value, list):
        return tuple(build(arguments[0], v, f"{where}[{i}]") for i, v in enumerate(value))
    if origin is dict and isinstance(value, dict):
        return {key: build(arguments[1], v, f"{where}.{key}") for key, v in value.items()}
    if isinstance(kind, type) and dataclasses.is_dataclass(kind) and isinstance(value, dict):
        return _build_object(kind, value, where)
    if origin is None and issubclass(kind, Enum) and value in list(kind):
        return kind(value)
    if kind is float:
        if type(value) is int or (type(value) is float and math.isfinite(value)):
            return value
    elif type(value) is kind:
        return value
    raise ValueError(f"`{where.lstrip('.')}` has a value of the wrong kind")


def _build_object(kind: Any, value: dict[str, Any], where: str) -> Any:
    """Unknown keys are passed over, so that a later version may add some."""
    given = {}
    for field in dataclasses.fields(kind):
        place = f"{where}.{field.name}"
        if field.name in value:
            given[field.name] = build(_hints(kind)[field.name], value[field.name], place)
        elif field.default is field.default_factory is dataclasses.MISSING:
            raise ValueError(f"`{place.lstrip('.')}` is missing")
    return kind(**given)
