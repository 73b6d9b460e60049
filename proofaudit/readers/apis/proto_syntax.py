"""The statements of a .proto file, as a tree.

A compiler refuses a file unless all that it imports is at hand, and a checkout seldom has Google's
or a registry's files. This reads each file by itself, and leaves names to be resolved later.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from proofaudit.model.errors import InputError

MAX_DEPTH = 100

_TOKEN = re.compile(
    r"""//[^\n]*+|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|[\w.]++|\S|\n""",
    re.DOTALL,
)
_CLOSERS = {"{": "}", "[": "]"}


@dataclass(slots=True)
class ProtoStatement:
    """`words [options] { body }`, or the same ended by `;`."""

    line: int
    words: list[str] = field(default_factory=list)
    options: list["ProtoStatement"] = field(default_factory=list)
    body: list["ProtoStatement"] = field(default_factory=list)

    def word(self, index: int) -> str:
        return self.words[index] if index < len(self.words) else ""

    def settings(self) -> dict[str, str]:
        """The plain values of the options in its brackets and in its body."""
        inner = [x.words[1:] for x in self.body if x.word(0) == "option"]
        texts = ("".join(map(unquoted, x)) for x in (*inner, *(x.words for x in self.options)))
        return {name: value for name, _, value in (text.partition("=") for text in texts)}

    def all_words(self) -> Iterator[str]:
        yield from self.words
        for inner in (*self.options, *self.body):
            yield from inner.all_words()


def unquoted(word: str) -> str:
    return word[1:-1] if word[:1] in ("'", '"') else word


def parse_proto(text: str, path: str) -> ProtoStatement:
    """The file, as the body of one statement."""
    top = ProtoStatement(1)
    outer: list[tuple[list[ProtoStatement], ProtoStatement, str, int]] = []
    siblings, current = top.body, None
    for word, line in _tokens(text):
        if word in ("}", "]"):
            if not outer or outer[-1][2] != word:
                raise InputError(path, line, f"has a `{word}` that closes nothing")
            siblings, owner, _, _ = outer.pop()
            current = owner if word == "]" else None
        elif word == ";" or (word == "," and outer and outer[-1][2] == "]"):
            current = None
        else:
            if current is None:
                siblings.append(current := ProtoStatement(line))
            if word not in _CLOSERS:
                current.words.append(word)
                continue
            if len(outer) >= MAX_DEPTH:
                raise InputError(path, line, f"nests deeper than the limit of {MAX_DEPTH} levels")
            outer.append((siblings, current, _CLOSERS[word], line))
            siblings, current = current.body if word == "{" else current.options, None
    if outer:
        opener = "{" if outer[-1][2] == "}" else "["
        raise InputError(path, outer[-1][3], f"has a `{opener}` that is never closed")
    return top


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    """A dotted name or a string that is written in pieces is one token."""
    line, held, held_line = 1, "", 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token != "\n" and not token.startswith(("//", "/*")):
            if held[:1] in ("'", '"') and token[0] in ("'", '"'):
                held = held[:-1] + token[1:]
            elif held.endswith(".") and token[0].isalpha():
                held += token
            else:
                if held:
                    yield held, held_line
                held, held_line = token, line
        line += token.count("\n")
    if held:
        yield held, held_line
