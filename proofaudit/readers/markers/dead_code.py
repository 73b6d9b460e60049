"""Markers whose code never runs: it is commented out, gone, or replaced by a namesake."""

import re
from collections.abc import Sequence
from functools import cached_property

from proofaudit.model.outline import Comment, Symbol
from proofaudit.readers.source.symbol_table import SymbolTable
from proofaudit.readers.source.symbols import indent_of

_TEST_ATTRIBUTE = (
    r"@(?:Test|ParameterizedTest|RepeatedTest)\b(?! [a-z]+ [a-z]+ [a-z]+ )"
    r"|#\[(?:\w+::)?(?:test|rstest)\b|\[(?:Fact|Theory|Test|TestCase|TestMethod)[\](,]"
)
_TEST_HEAD = re.compile(
    rf"{_TEST_ATTRIBUTE}|(?:async )?def test\w*(?:\(|$)|class \w*Test\w*(?:\(|:$| \{{)"
    r"|func (?:\([^()]*\) )?(?:Test|test|Fuzz|Benchmark|Example)\w*\(|\w+\.Run\(.*\bfunc\("
    r"|(?:await )?(?:t\.)?[xf]?(?:it|test|specify|describe|suite|context)(?:\.\w+)*"
    r"(?:\([\"'`\[].*(?:=>|function|[{\[,]$)|\($| [\"'].* do$)"
    r"|(?:TYPED_)?TEST(?:_[FP]|_CASE)?\(|(?:static |public )?(?:void|int|function) test\w*\("
)
_CODE_HEAD = re.compile(
    r"(?:async )?def \w+\(.*(?:[:(,]|\.\.\.|pass)$|class \w+(?:\(.*\))?:$"
    r"|(?:(?:export|default|async|pub(?:\(\w+\))?) )*(?:func|fn|function) .*[{}(]$"
    r"|(?:public|private|protected|internal|static) [^(]*\(.*[{}]$"
)
_LEFT_OPEN = re.compile(rf"(?:{_TEST_ATTRIBUTE})[^{{}}]*$|.*[{{:]$")
_EXAMPLE = re.compile(r"```|~~~|@example|[@\\]code|<pre|<code|(?i:.*(?:example|usage|e\.g\.).*:$)")
_BRANCH = re.compile(r"\s*(?:if|elif|else|try|except|case)\b")
_QUOTES = ('"""', "'''")
_LONGEST_HEAD = 300


class DeadCode:
    def __init__(self, table: SymbolTable) -> None:
        self._table = table
        self._code = table.outline.code_lines
        self._heads: dict[bool, tuple[dict[int, Comment], dict[int, Comment]]] = {}
        self._replacements: dict[Symbol, Symbol | None] = {}

    def cause(self, comment: Comment, chain: Sequence[Symbol], verifies: bool) -> str:
        """Why a marker in `comment`, about the last of `chain`, links nothing; or ""."""
        is_free = not (comment.trailing or comment.inner)
        if is_free and (verifies or self._table.language.grammar):
            if self._is_commented_out(comment, chain, verifies):
                return f"its {'test' if verifies else 'code'} is commented out"
            if verifies and not chain and self._is_left_over(comment):
                return "no test follows it"
        for symbol in chain if verifies and self._table.language.name == "python" else ():
            if symbol not in self._replacements:
                self._replacements[symbol] = self._replacement_of(symbol)
            if later := self._replacements[symbol]:
                return f"{symbol.name} never runs, as line {later.start_line} defines it again"
        return ""

    def _is_commented_out(self, comment: Comment, chain: Sequence[Symbol], is_test: bool) -> bool:
        if is_test not in self._heads:
            self._heads[is_test] = self._nearest_heads(_TEST_HEAD if is_test else _CODE_HEAD)
        above, below = (heads.get(comment.line) for heads in self._heads[is_test])
        head, lines = below, self._table.lines
        depth = indent_of(lines[comment.line - 1])
        if below and below.column < depth:
            head = None  # The marker ends the block above.
        if below and not is_test and lines[below.line - 1].startswith(("//\t", "//  ")):
            head = None  # Go's doc comments indent their examples.
        if above and not head and comment.column > above.column + 1:
            # The marker was commented out with the body that it stood in.
            head = above if depth <= indent_of(lines[above.line - 1]) else None
        if not head:
            return is_test and self._is_above_quoted_test(comment)
        # One line left above its live successor is only an old signature.
        is_succeeded = bool(chain) and chain[-1].start_line == head.line + 1
        is_succeeded = is_succeeded and (not is_test or chain[-1].kind in ("test", "suite"))
        return not (is_succeeded and _LEFT_OPEN.match(head.text[:_LONGEST_HEAD]))

    def _nearest_heads(
        self, pattern: re.Pattern[str]
    ) -> tuple[dict[int, Comment], dict[int, Comment]]:
        """For each comment line, the heads above and below it with no code in between."""
        above: dict[int, Comment] = {}
        below: dict[int, Comment] = {}
        waiting: list[int] = []
        head, run, line, in_example = None, -1, 0, False
        for comment in self._table.outline.comments:
            if comment.trailing:
                continue
            in_example = in_example and comment.line == line + 1
            line, text = comment.line, comment.text[:_LONGEST_HEAD]
            if (next_code := self._table.code_below(line)) != run:
                head, run, waiting = None, next_code, []
            in_example = in_example or _EXAMPLE.match(text) is not None
            if not in_example and pattern.match(text):
                below.update(dict.fromkeys(waiting, comment))
                head, waiting = comment, []
            elif head:
                above[line] = head
            waiting.append(line)
        return above, below

    def _is_above_quoted_test(self, comment: Comment) -> bool:
        """Python has no block comments, so people put a test in a string."""
        below = self._table.code_below(comment.line)
        if not below or not self._code[below - 1].lstrip().startswith(_QUOTES):
            return False
        lines = (line.strip(" \t\"'") for line in self._code[below - 1 : below + 5])
        first = next((line for line in lines if line and line[0] not in "@#"), "")
        return _TEST_HEAD.match(first[:_LONGEST_HEAD]) is not None

    def _is_left_over(self, comment: Comment) -> bool:
        return not self._table.code_below(comment.line) and self._has_tests

    @cached_property
    def _has_tests(self) -> bool:
        return any(symbol.kind == "test" for symbol in self._table.outline.symbols)

    def _replacement_of(self, symbol: Symbol) -> Symbol | None:
        """The last `def` or `class` of this name, unless the two are alternatives."""
        last = self._table.namesakes(symbol)[-1]
        if last.start_line <= symbol.end_line or last.kind not in ("test", "type"):
            return None
        depth = indent_of(self._code[last.start_line - 1])
        between = self._code[symbol.end_line : last.start_line - 1] if depth else ()
        return None if any(indent_of(x) < depth and _BRANCH.match(x) for x in between) else last
