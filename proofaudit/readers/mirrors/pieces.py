"""The functions, types and constants of a file, each with a digest that no formatter changes."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.outline import Symbol
from proofaudit.readers.mirrors.layout import is_token, short_digest, spell_node, spell_token
from proofaudit.readers.source.declarations import ParsedSource
from proofaudit.readers.source.symbol_table import SymbolTable, source_text
from proofaudit.readers.source.syntax import parse

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARING = ("function", "method", "type", "variable", "assignment", "module", "call")
_ONLY_ANNOUNCING = ("declaration", "field_declaration", "impl_item")
_UNNAMED = {"function_expression": "function", "arrow_function": "function", "class": "type"}
_CALLBACKS = ("function_expression", "arrow_function", "anonymous_function", "do_block", "block")
# What only says which names a file borrows or lends.
_WIRING = re.compile(
    r"""(?:import|package|(?:pub\S*\s+)?(?:use|mod)|(?:global\s+)?using|extern\s+crate|namespace)\s
    | from\s+\S+\s+import\b | \#\s*(?:include|pragma)\b | (?:require|include)\w*[\s(]+\S
    | (?:const|let|var)\b[^=]*=\s*require\( | export\s*(?:type\s*)?[{*] | ['"]use\ strict
    | (?:export\s+default|(?:module\.)?exports(?:\.\w+)?\s*=)\s*(?:[\w.]+|\{[\w\s,]*\})[\s;]*$""",
    re.VERBOSE,
)
_CONSTANT = re.compile(rb"\b(?:const|constexpr|static\s+(?:final|readonly))\s")
_LONGEST_WRITTEN_LINE = 5000
_NAME = re.compile(r"[^\W\d]\w*")
_MARKER = re.compile(r"(?i:mirrors):\s*(.*)")
_TARGET = re.compile(r"[`\s,]*([^\s,:`]*[^\s,:`.]\.[A-Za-z]\w*(?::[^\s,`]*[^\s,`.;])?)")


class Piece(Struct):
    """All that a file declares under one name, such as a method's overloads."""

    parts: tuple[str, ...]
    """The steps of its name. A whole file, which is minified or has no grammar, has none."""
    kind: str
    spans: list[tuple[int, int]] = []
    digest: str = ""
    """Without the pieces inside it, except for a type's fields."""
    flat_digest: str = ""
    """Of its tokens as typed, which no new version of a grammar changes."""
    names: set[str] = set()
    calls: set[str] = set()
    is_constant: bool = False
    """For a type's field: by its capitals, or by its keywords."""


class MirrorMarker(NamedTuple):
    target: str
    symbol: str
    """The piece that it stands on; empty for the file."""
    line: int


class FilePieces(NamedTuple):
    pieces: list[Piece]
    digest: str
    markers: list[MirrorMarker]
    damaged_at: int = 0
    """The line of its first syntax error."""
    loose_digest: str = ""
    """Of the statements that are in no piece, such as those that fill a table at start-up."""
    loose_lines: tuple[int, ...] = ()


# Implements: SW-REQ-772
def read_pieces(path: str, content: bytes) -> FilePieces:
    """A cacheable reader."""
    text = source_text(path, content)
    if text is None:
        raise InputError(path, None, "is not text")
    text = text.replace("\r\n", "\n")
    table = SymbolTable(path, text)
    markers = _markers(table)
    if not table.language.grammar or _is_minified(text):
        code = "\n".join(table.outline.code_lines)
        digest = short_digest(" ".join(re.findall(r'"[^"\n]*"|\w+|\S', code)))
        whole = Piece((), "file", [(1, max(1, len(table.lines)))], digest, digest)
        return FilePieces([whole], digest, markers)
    walk = _Walk(table, text)
    # The outline does not know the functions that have no name of their own.
    starts = {x.spans[0][0]: ".".join(x.parts) for x in walk.pieces if x.kind == "function"}
    markers = [x._replace(symbol=x.symbol or starts.get(x.line + 1, "")) for x in markers]
    lines = tuple(line for _, line in walk.loose)
    return FilePieces(walk.pieces, walk.digest, markers, walk.damaged_at, walk.loose_digest, lines)


def _is_minified(text: str) -> bool:
    """Its thousands of functions have no names to pair. One long string does not make it so."""
    lines = (x for x in text.split("\n") if len(x) > _LONGEST_WRITTEN_LINE)
    return any(x.count(";") + x.count("return") > 100 and x.count("){") > 20 for x in lines)


def _markers(table: SymbolTable) -> list[MirrorMarker]:
    found = []
    for comment in table.outline.comments:
        if marker := _MARKER.match(comment.text):
            subjects, position = table.subjects_of(comment), 0
            symbol = ".".join(subjects[-1].parts) if subjects else ""
            while target := _TARGET.match(marker[1], position):
                found.append(MirrorMarker(target[1], symbol, comment.line))
                position = target.end()
    return found


class _Frame(Struct):
    node: "Node"
    piece: Piece
    """The innermost around the node."""
    declares: bool
    waiting: list["Node"]
    parts: list[str] = []
    prefixes: int = 0
    """How many of the last parts are decorators, which belong to the declaration after them."""
    holds_pieces: bool = False
    loose: list[tuple[str, int]] = []
    """The spelling and line of what it holds beside them."""
    constants: int = 0
    rule: str = ""
    """In a group of Go constants, how many came so far, and the last value that was written."""


class _Walk:
    """With a stack of its own, since a long chain of operators makes a deep tree."""

    def __init__(self, table: SymbolTable, text: str) -> None:
        self._language = language = table.language
        self._source = ParsedSource(f"{text}\n".encode(errors="surrogatepass"), is_test_file=False)
        self._roles = {x: role for role, names in language.nodes.items() for x in names.split()}
        self._symbols: defaultdict[str, list[Symbol]] = defaultdict(list)
        for symbol in table.outline.symbols:
            self._symbols[symbol.parts[-1]].append(symbol)
        self._pieces: dict[tuple[tuple[str, ...], bool], Piece] = {}
        self._spellings: defaultdict[int, list[str]] = defaultdict(list)
        self._tokens: defaultdict[int, list[str]] = defaultdict(list)
        self._defined: set[int] = set()
        self._docstrings: set[int] = set()
        self.damaged_at = 0

        root = self._spell(parse(language.name, self._source.content).root_node)
        rest, self.loose = " ".join(sorted(root.parts)), root.loose
        self.loose_digest = short_digest(" ".join(spelling for spelling, _ in self.loose))
        for piece in self._pieces.values():
            piece.digest = short_digest("\n".join(sorted(self._spellings[id(piece)])))
            piece.flat_digest = short_digest("".join(self._tokens[id(piece)]))
        self.pieces = [piece for piece in self._pieces.values() if id(piece) in self._defined]
        digests = sorted(x.digest for x in self._pieces.values() if x.kind != "test")
        self.digest = short_digest(" ".join([rest, self.loose_digest, *digests]))

    def _spell(self, root: "Node") -> _Frame:
        stack = [_Frame(root, Piece((), "module"), False, root.children[::-1])]
        self._find_docstrings(root)
        last_name = ""
        while True:
            frame = stack[-1]
            if not frame.waiting:
                if len(stack) == 1:
                    return frame
                self._close(stack.pop(), stack[-1])
                continue
            node = frame.waiting.pop()
            kind = node.type
            role = self._roles.get(kind) if node.is_named else None
            if role == "comment" or node.id in self._docstrings:
                continue
            if kind == "ERROR":
                self.damaged_at = self.damaged_at or node.start_point[0] + 1
            if not is_token(node):
                piece = self._declared(role, node, frame)
                stack.append(_Frame(node, piece or frame.piece, bool(piece), node.children[::-1]))
                continue
            text = self._source.content[slice(*node.byte_range)].decode(errors="surrogatepass")
            self._tokens[id(frame.piece)].append(text)
            if spelling := spell_token(node, frame.node, text, self._language.name):
                frame.parts.append(spelling)
            if text == "(" and last_name:
                frame.piece.calls.add(last_name)
            last_name = text if node.is_named and _NAME.fullmatch(text) else ""
            if last_name:
                frame.piece.names.add(text)
            elif any(x.type.endswith(("interpolation", "substitution")) for x in node.children):
                frame.piece.names.update(_NAME.findall(text))

    def _close(self, frame: _Frame, outer: _Frame) -> None:
        spelling = spell_node(frame.node, outer.node, frame.parts)
        if outer.piece.kind == "module":
            self._keep_loose(frame, outer, spelling)
        if frame.declares:
            if frame.node.type == "const_spec" and (counter := _counter(frame.node, outer)):
                spelling += counter
                self._tokens[id(frame.piece)].append(counter)
            prefixes = [outer.parts.pop() for _ in range(outer.prefixes)]
            spelling = " ".join([*reversed(prefixes), spelling])
            self._spellings[id(frame.piece)].append(spelling)
            if frame.piece.kind == "variable" and outer.piece.kind == "type":
                outer.piece.names |= frame.piece.names
                self._tokens[id(outer.piece)] += self._tokens[id(frame.piece)]
            else:
                spelling = ""
        is_prefix = self._roles.get(frame.node.type) == "prefix"
        outer.prefixes = outer.prefixes + 1 if is_prefix and spelling else 0
        if spelling:
            outer.parts.append(spelling)

    def _keep_loose(self, frame: _Frame, outer: _Frame, spelling: str) -> None:
        node = frame.node
        if frame.declares or frame.holds_pieces:
            outer.holds_pieces = True
            outer.loose += frame.loose
        elif spelling and self._roles.get(node.type) != "prefix":
            start = self._source.content[
                node.start_byte : min(node.end_byte, node.start_byte + 999)
            ]
            if not _WIRING.match(start.decode(errors="replace")):
                outer.loose.append((spelling, node.start_point[0] + 1))

    def _declared(self, role: str | None, node: "Node", outer: _Frame) -> Piece | None:
        symbol = self._symbol_of(role, node) if role in _DECLARING else self._export(node, outer)
        symbol = symbol or self._handler(node, outer)
        if symbol is None or symbol.kind == "module":
            return None
        # C has no inner functions. This is a macro with a block, such as `foreach (x, xs) {…}`.
        is_inner = node.type == "function_definition" and outer.piece.kind in ("function", "method")
        if is_inner and self._language.name in ("c", "cpp"):
            return None
        if symbol.kind in ("test", "suite") or outer.piece.kind == "test":
            return self._pieces.setdefault(((), False), Piece((), "test"))
        if symbol.kind != "variable":
            self._find_docstrings(node)
        key = symbol.parts, symbol.kind == "variable"
        piece = self._pieces.setdefault(key, Piece(symbol.parts, symbol.kind))
        if symbol.kind == "variable":
            start = node.start_byte
            head = self._source.content[start - min(node.start_point[1], 80) : start + 40]
            piece.is_constant = symbol.parts[-1].isupper() or bool(_CONSTANT.search(head))
        piece.spans.append((symbol.start_line, symbol.end_line))
        if symbol.kind == "variable" or node.type not in _ONLY_ANNOUNCING:
            self._defined.add(id(piece))
        return piece

    def _symbol_of(self, role: str, node: "Node") -> Symbol | None:
        """The outline's, which knows lines and no nodes. Both come in the order of the file."""
        if declared := self._language.declare(role, node, self._source):
            line, namesakes = node.start_point[0] + 1, self._symbols[declared.parts[-1]]
            for index, symbol in enumerate(namesakes):
                if symbol.start_line > line:
                    break
                if line <= symbol.end_line:
                    return namesakes.pop(index)
        return None

    def _export(self, node: "Node", outer: _Frame) -> Symbol | None:
        """What a script exports as a whole, with a name or without."""
        if node.type not in _UNNAMED or outer.piece.kind != "module":
            return None
        if not re.match(r"export\s+default\b|module\.exports\s*=", self._source.text(outer.node)):
            return None
        own = node.child_by_field_name("name")
        name = self._source.text(own) if own else "default"
        lines = node.start_point[0] + 1, node.end_point[0] + 1
        return Symbol(name, _UNNAMED[node.type], *lines, (name,))

    def _handler(self, node: "Node", outer: _Frame) -> Symbol | None:
        """`app.get("/users/:id", (request) => …)` declares the function `get_users_id`."""
        if outer.piece.kind != "module" or not (given := node.child_by_field_name("arguments")):
            return None
        arguments = [x for x in given.named_children if self._roles.get(x.type) != "comment"]
        if not arguments or not re.match(r"['\"`]", topic := self._source.text(arguments[0])):
            return None
        last = node.child_by_field_name("block") or arguments[-1]
        callee = self._source.content[node.start_byte : given.start_byte].decode(errors="replace")
        if not (verbs := _NAME.findall(callee)) or not _is_callback(last):
            return None
        name = "_".join([verbs[-1], *(re.findall(r"[^\W_]+", topic)[:12] or ["root"])])
        return Symbol(name, "function", node.start_point[0] + 1, node.end_point[0] + 1, (name,))

    def _find_docstrings(self, node: "Node") -> None:
        if self._language.docstrings:
            self._docstrings.update(x.id for x in self._language.docstrings(node, [node]))


def _is_callback(node: "Node") -> bool:
    """It may be wrapped, as in `guarded(async (request) => …)`."""
    while node.type not in _CALLBACKS:
        inner = node if node.type == "argument" else node.child_by_field_name("arguments")
        if not inner or not inner.named_children:
            return False
        node = inner.named_children[-1]
    return True


def _counter(constant: "Node", group: _Frame) -> str:
    """In Go, a constant may have its value from its place in a group and from the one above."""
    if own := constant.child_by_field_name("value"):
        group.rule = b"".join((own.text or b"").split()).decode(errors="replace")
    group.constants += 1
    return f" {group.constants} {group.rule}" if "iota" in group.rule else group.rule * (not own)
