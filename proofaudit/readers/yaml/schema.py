"""Holds YAML values to a schema, after forgiving what people commonly type."""

import functools
import importlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from proofaudit.model.location import KeyPath
from proofaudit.model.spelling import did_you_mean, shorten

Problem = tuple[KeyPath, str]

_TYPE_NAMES = {"string": "text", "array": "a list", "object": "a mapping"}
_MAX_PROBLEMS = 100


@functools.cache
def load_schema(name: str) -> dict[str, Any]:
    [folder] = importlib.import_module("proofaudit.schemas").__path__
    text = Path(folder, f"{name}.schema.json").read_text("utf-8")
    schema: dict[str, Any] = json.loads(text)
    return schema


def tidy(value: Any, schema: dict[str, Any]) -> Any:
    """Make a single value a list where one is expected, and lower the case of fixed words.

    Mappings change in place.
    """
    if value is None:
        return None
    if "items" in schema:
        if value == "":
            return None
        items = value if isinstance(value, list) else [value]
        return [tidy(item, schema["items"]) for item in items]
    if isinstance(value, dict):
        known, others = schema.get("properties", {}), schema.get("additionalProperties")
        for key, item in value.items():
            rule = known.get(key, others)
            # A rule with a type and nothing more has nothing to tidy.
            if rule and (len(rule) > 1 or "enum" in rule):
                value[key] = tidy(item, rule)
    elif "enum" in schema and isinstance(value, str):
        return value.strip().lower()
    return value


def problems(value: Any, name: str) -> list[Problem]:
    """A compiled validator answers for valid values; jsonschema explains the others."""
    return [] if is_valid(value, name) else explain(value, name)


def is_valid(value: Any, name: str) -> bool:
    try:
        _compiled(name)(value)
    except ValueError:
        return False
    return True


def explain(value: Any, name: str) -> list[Problem]:
    found: dict[Problem, None] = {}
    for error in _reference(name).iter_errors(value):
        found.update(dict.fromkeys(_describe(error)))
        if len(found) >= _MAX_PROBLEMS:
            break
    return list(found)


def dotted(keys: KeyPath) -> str:
    return ".".join(key for key in keys if isinstance(key, str))


@functools.cache
def _compiled(name: str) -> Callable[[Any], Any]:
    import fastjsonschema

    validate: Callable[[Any], Any] = fastjsonschema.compile(load_schema(name))
    return validate


@functools.cache
def _reference(name: str) -> Any:
    from jsonschema import Draft7Validator

    return Draft7Validator(load_schema(name))


def _describe(error: Any) -> Iterator[Problem]:
    keys: KeyPath = tuple(error.absolute_path)
    subject = f"`{dotted(keys)}`" if keys else "the file"
    if keys and isinstance(keys[-1], int):
        subject = f"an entry of {subject}"
    rule, value = error.validator_value, error.instance
    if error.validator == "required":
        yield from ((keys, f"{subject} has no `{key}`") for key in rule if key not in value)
    elif value is None or value == [] or (isinstance(value, str) and not value.strip()):
        yield keys, f"{subject} is empty"
    elif error.validator == "type":
        wanted = [rule] if isinstance(rule, str) else rule
        expected = " or ".join(_TYPE_NAMES[name] for name in wanted if name in _TYPE_NAMES)
        actual = {"dict": "a mapping", "list": "a list"}.get(type(value).__name__, "text")
        yield keys, f"{subject} must be {expected}, not {actual}"
    elif error.validator == "enum":
        words = [word for word in rule if word]
        typed = shorten(str(value), 60)
        hint = did_you_mean(typed, words)
        yield keys, f"{subject} is `{typed}`, which is not one of {', '.join(words)}{hint}"
    elif error.validator == "pattern":
        yield keys, f"{subject} must be {error.schema['description']}"
    elif error.validator == "maxLength":
        yield keys, f"{subject} is longer than the limit of {rule} characters"
    else:
        yield keys, f"{subject}: {shorten(error.message, 200)}"
