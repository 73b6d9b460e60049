"""JSON as tsconfig.json allows it: with comments and trailing commas."""

import json
import re
from typing import Any

from proofaudit.model.errors import InputError

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*+[\]}])")


def load_jsonc(text: str, path: str) -> Any:
    text = _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)
    text = _TRAILING_COMMA.sub(lambda match: match[1] or "", text)
    try:
        return json.loads((text.strip() and text) or "{}", parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise InputError(path, error.lineno, f"is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(path, None, "nests too deeply") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook`. Without one, the last of two equal keys silently wins."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is given twice")
    return mapping


def mapping_at(value: Any, *keys: str) -> dict[str, Any]:
    """The mapping under `keys`; an empty one where the data has another shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def texts_of(value: Any) -> list[str]:
    """A text, or the texts in a list."""
    return [x for x in (value if isinstance(value, list) else [value]) if isinstance(x, str)]
