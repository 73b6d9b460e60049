"""What a source file declares: its code without comments, and without the bodies of functions."""

import hashlib
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofaudit.readers.source.language import language_for
from proofaudit.readers.source.outline import read_outline
from proofaudit.readers.source.symbol_table import source_text
from proofaudit.readers.source.syntax import parse

if TYPE_CHECKING:
    from tree_sitter import Node

_UNNAMED_FUNCTIONS = ("arrow_function", "function_expression", "func_literal", "lambda_expression")
# In these languages, what a constructor assigns is all that declares an object's fields.
_CONSTRUCTORS = (b"__init__", b"constructor", b"initialize")
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|\w+|,\s*+[)\]}]|\S""")


@dataclass(frozen=True, slots=True)
class Signatures:
    lines: list[str]
    """One for each line of the file; none if its language has no grammar here."""
    private: list[tuple[int, int]]
    """The first and last line of each function that is marked or named as private."""

    def digest(self, first: int, last: int) -> str:
        """Of those lines, however they are wrapped, without the private functions inside."""
        hidden = {n for a, b in self.private if first < a and b <= last for n in range(a, b + 1)}
        numbered = enumerate(self.lines[first - 1 : last], first)
        text = "\n".join(line for number, line in numbered if number not in hidden)
        # A formatter adds a comma before a closing bracket when it wraps a list.
        tokens = (token[-1] if token[0] == "," else token for token in _TOKEN.findall(text))
        return hashlib.sha256(" ".join(tokens).encode(errors="replace")).hexdigest()[:32]


def read_signatures(path: str, content: bytes) -> Signatures:
    language, text = language_for(path), source_text(path, content)
    if not (language.grammar and text):
        return Signatures([], [])
    outline = read_outline(path, text)
    source = "\n".join((*outline.code_lines, "")).encode(errors="replace")
    roles = " ".join(language.nodes.get(role, "") for role in ("function", "method"))
    functions = {*roles.split(), *_UNNAMED_FUNCTIONS}
    kept, private = bytearray(source), []
    firsts = {x.end_line: x.start_line for x in outline.symbols if x.kind in ("function", "method")}
    waiting = [parse(language.name, source).root_node]
    while waiting:
        node = waiting.pop()
        body = _body(node) if node.type in functions else None
        name = node.child_by_field_name("name")
        if body is None or (name and name.text in _CONSTRUCTORS):
            waiting += node.named_children
            continue
        kept[slice(*body.byte_range)] = re.sub(rb"[^\n]", b" ", source[slice(*body.byte_range)])
        head = source[node.start_byte : name.end_byte] if name else b""
        if re.search(rb"\bprivate\b|(?<!\w)[_#](?!_)\w+$", head):
            first, last = node.start_point[0] + 1, node.end_point[0] + 1
            private.append((min(first, firsts.get(last, first)), last))
    return Signatures(kept.decode(errors="replace").split("\n"), private)


def _body(function: "Node") -> "Node | None":
    unnamed = (child for child in function.named_children if child.type == "function_body")
    return function.child_by_field_name("body") or next(unnamed, None)
