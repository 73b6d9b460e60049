"""The one owner of ruamel.yaml: text as a stream of parser events.

Building values from the C parser's events is several times faster than ruamel's own loaders,
keeps the spelling of scalars, and lets us bound nesting and aliases.
"""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from proofaudit.model.errors import InputError

T = TypeVar("T")
Events = Iterator[Any]

# The parsers follow YAML 1.1 and break lines at these; editors and YAML 1.2 do not. They are
# swapped for noncharacters, which text never holds, while the parser runs.
_FALSE_BREAKS = "\x85\u2028\u2029"
_STAND_INS = "\ufdd0\ufdd1\ufdd2"
_HAS_FALSE_BREAK = re.compile(f"[{_FALSE_BREAKS}]")
# Web pages and word processors put these where YAML needs a space. To YAML they are letters.
_FALSE_SPACE = "[\xa0\u2000-\u200b\u202f\u3000\ufeff]"
_MISPLACED_SPACE = re.compile(rf"^[ ]*+(?:-[ ]*+)?(?:[\w-]++:)?({_FALSE_SPACE})", re.MULTILINE)


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def false_space(text: str) -> str | None:
    """The fault, if a line of `text` has such a character in its indent or after its key."""
    found = _MISPLACED_SPACE.search(text)
    return found and f"U+{ord(found[1]):04X} only looks like a space; type a space, or remove it"


def consume(text: str, path: str, build: Callable[[Events], T]) -> T:
    """Run `build` over the events of `text`. A syntax fault becomes an InputError."""
    fast_parser, pure_parse, syntax_error = _ruamel()
    masked = not text.isascii() and _HAS_FALSE_BREAK.search(text)
    source = text.translate(str.maketrans(_FALSE_BREAKS, _STAND_INS)) if masked else text
    restore = _unmasked if masked else iter
    try:
        return build(restore(iter(fast_parser(source).get_event, None)))
    except syntax_error:
        pass  # The C parser rejects some valid YAML, such as `[http://x/y]`.
    try:
        return build(restore(_with_whole_characters(pure_parse(source))))
    except syntax_error as error:
        raise _explain(error, text, path) from None
    except (ValueError, OverflowError, AssertionError) as error:
        raise InputError(path, 1, f"is not valid YAML: {error}") from None


@functools.cache
def _ruamel() -> tuple[Any, Callable[[str], Events], type[Exception]]:
    from _ruamel_yaml import CParser
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    return CParser, lambda text: YAML(typ="safe", pure=True).parse(text), YAMLError


def _unmasked(events: Events) -> Events:
    table = str.maketrans(_STAND_INS, _FALSE_BREAKS)
    for event in events:
        if hasattr(event, "value"):
            event.value = event.value.translate(table)
        yield event


def _with_whole_characters(events: Events) -> Events:
    """JSON escapes an emoji as two halves. Only the pure parser takes them, unjoined."""
    for event in events:
        if getattr(event, "style", None) == '"':
            event.value = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield event


def _explain(error: Any, text: str, path: str) -> InputError:
    if conflict := re.search(r"^<{7} ", text, re.MULTILINE):
        return InputError(path, line_at(text, conflict.start()), "holds a merge conflict")
    if hasattr(error, "character"):
        cause = f"is not valid YAML: the control character U+{error.character:04X} is not allowed"
        return InputError(path, line_at(text, error.position), cause)
    problem = getattr(error, "problem", None) or str(error)
    mark = getattr(error, "problem_mark", None)
    opening = getattr(error, "context_mark", None)
    if opening and ("end of stream" in problem or "expected ':'" in problem):
        mark, problem = opening, f"{problem} {error.context}"
    if "'\\t'" in problem:
        problem = "a tab is used to indent; use spaces"
    elif "mapping values are not allowed" in problem:
        problem += "; check the indentation, and quote text that holds ': '"
    line = line_at(text, min(mark.index, len(text.rstrip()))) if mark else 1
    # The parser may stumble only on the line after it.
    for number, written in list(enumerate(text.split("\n", line), 1))[max(line - 2, 0) : line]:
        if spacing := false_space(written):
            return InputError(path, number, f"is not valid YAML: {spacing}")
    return InputError(path, line, f"is not valid YAML: {problem}")
