"""A file's symbols with digests of their code, and which of them a comment is about."""

import hashlib
from functools import cached_property
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.outline import Comment, Symbol
from proofaudit.readers.outline import read_outline
from proofaudit.readers.syntax import language_of
from proofaudit.readers.text import decode, split_lines

_GROUP_OPENERS = ("const (", "var (", "type (")


def source_text(path: str, content: bytes) -> str | None:
    """None for a binary file."""
    try:
        text = decode(content, path, legacy=True).text
    except InputError:
        return None
    return None if "\0" in text[:8000] and not language_of(path) else text


def read_symbols(path: str, content: bytes) -> dict[str, Any]:
    """A cacheable reader: `SymbolTable.describe` of the file and of each symbol."""
    text = source_text(path, content)
    if text is None:
        return {"file": [None, "file", 1, 1, [], _digest(content)], "symbols": []}
    table = SymbolTable(path, text)
    return {
        "file": table.describe(None),
        "symbols": [table.describe(symbol) for symbol in table.outline.symbols],
    }


def combined_digest(digests: list[str]) -> str:
    """One digest for a symbol's overloads, or for the files of a folder."""
    joined = "\n".join(digests).encode("utf-8", "surrogatepass")
    return digests[0] if len(digests) == 1 and len(joined) == 32 else _digest(joined)


class SymbolTable:
    def __init__(self, path: str, text: str) -> None:
        self.outline = read_outline(path, text)
        self._lines = split_lines(text)
        # Without a grammar, what looks like a comment may be code, so all of it counts.
        self._code = self.outline.code_lines if language_of(path) else self._lines
        self._digests: dict[tuple[int, int], str] = {}

    def describe(self, symbol: Symbol | None) -> list[Any]:
        """The fields of a symbol, or of the whole file, and then its digest."""
        if symbol is None:
            last = max(1, len(self._code))
            return [None, "file", 1, last, [], self._digest_of(1, last)]
        lines = symbol.start_line, symbol.end_line
        return [symbol.name, symbol.kind, *lines, symbol.parts, self._digest_of(*lines)]

    def subjects_of(self, comment: Comment) -> tuple[Symbol, ...]:
        """The symbol that a comment is about, after those that enclose it; none for the file."""
        code, line = self.outline.code_lines, comment.line
        if not self.outline.symbols:
            return ()
        if comment.trailing or comment.inner:
            return self._around[line]
        below, above = self._code_below[line], self._code_above[line]
        # In Python, only its indentation ties a comment to the end of a block.
        depth = _indent(self._lines[line - 1])
        if (
            above
            and self._around[above]
            and self._around[above][-1].end_line == above
            and depth > _indent(code[self._around[above][-1].start_line - 1])
            and (not below or depth > _indent(code[below - 1]))
        ):
            return self._around[above]
        if below and code[below - 1] in _GROUP_OPENERS:
            below = self._code_below[below + 1]
        chain = self._around[below]
        for count, symbol in enumerate(chain, 1):
            if symbol.start_line == below:
                return chain[:count]
        return self._around[line]

    @cached_property
    def _around(self) -> list[tuple[Symbol, ...]]:
        """For each line, the symbols that hold it, outermost first."""
        chains: list[tuple[Symbol, ...]] = [()] * (len(self._lines) + 2)
        for symbol in self.outline.symbols:
            outer = chains[symbol.start_line]
            while outer and outer[-1].parts != symbol.parts[: len(outer[-1].parts)]:
                outer = outer[:-1]
            count = symbol.end_line - symbol.start_line + 1
            chains[symbol.start_line : symbol.end_line + 1] = [(*outer[:50], symbol)] * count
        return chains

    @cached_property
    def _code_below(self) -> list[int]:
        """For each line, the first line of code at or below it, or 0."""
        found = [0] * (len(self._lines) + 2)
        for line in range(len(self._lines), 0, -1):
            found[line] = line if self.outline.code_lines[line - 1] else found[line + 1]
        return found

    @cached_property
    def _code_above(self) -> list[int]:
        found = [0]
        for line, code in enumerate(self.outline.code_lines, 1):
            found.append(line if code else found[-1])
        return found

    def _digest_of(self, first: int, last: int) -> str:
        if (first, last) not in self._digests:
            code = "\n".join(filter(None, map(str.rstrip, self._code[first - 1 : last])))
            self._digests[first, last] = _digest(code.encode("utf-8", "surrogatepass"))
        return self._digests[first, last]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _indent(line: str) -> int:
    head = line[:200]
    return len(head) - len(head.lstrip())
