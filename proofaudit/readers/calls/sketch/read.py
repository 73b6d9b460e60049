"""Reads a source file as a sketch. It suits `Cache.attempt`."""

import re
from typing import TYPE_CHECKING

# Importing it registers what each kind of node means.
import proofaudit.readers.calls.sketch.definitions  # noqa: F401
from proofaudit.readers.calls.dependencies import is_generated
from proofaudit.readers.calls.sketch import BLAZOR, PAGES, TEMPLATES
from proofaudit.readers.calls.sketch.records import Sketch
from proofaudit.readers.calls.sketch.scripts import scripts_in
from proofaudit.readers.calls.sketch.walk import Walk
from proofaudit.readers.io.text import decode
from proofaudit.readers.source.syntax import dialect_of, language_of, parse

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADER = 1000
_COMMENTS = re.compile(r"(?:\s*(?:/\*.*?\*/|(?://|#)[^\n]*))*+", re.DOTALL)
# How the generators of API clients sign their work.
_GENERATOR = re.compile(
    r"(?im)^\W{1,9}(?:NOTE: )?(?:this (?:file|class) is )?(?:auto.?)?generated (?:by|using)\b"
)


def sketch_language(path: str) -> str | None:
    if path.endswith(TEMPLATES + PAGES):
        return "c_sharp" if path.endswith(BLAZOR) else "typescript"
    language = language_of(path)
    return None if language in ("c", "cpp") else language


def code_of(path: str, content: bytes) -> bytes:
    """The part of a file that is searched for clues and read as a sketch."""
    if not path.endswith(TEMPLATES + PAGES):
        return content
    return scripts_in(path, decode(content, path, legacy=True).text).encode()


def read_sketch(path: str, content: bytes) -> Sketch:
    text = decode(content, path, legacy=True).text
    language = sketch_language(path)
    if language is None:
        return Sketch()
    language = dialect_of(language, text)
    walk = Walk(language, text.encode())
    root = parse(language, walk.source).root_node
    try:
        walk.last(root.named_children)
    except RecursionError:
        walk.sketch.is_cut_short = True
    is_signed = bool(_GENERATOR.search(text, 0, _header_end(text)))
    walk.sketch.is_generated = is_signed or is_generated(path, text)
    walk.sketch.damage = _first_error(root) if root.has_error else None
    return walk.sketch


def _header_end(text: str) -> int:
    """A long licence may stand before the generator's note."""
    comments = _COMMENTS.match(text)
    return max(_HEADER, comments.end() if comments else 0)


def _first_error(node: "Node") -> int:
    while inner := next((x for x in node.children if x.has_error), None):
        node = inner
    return node.start_point[0] + 1
