"""Finds the comments of files that have no grammar here, by their comment syntax."""

import functools
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.readers.markdown import without_fences


class CommentSpan(NamedTuple):
    """A comment, with and without its delimiters, as offsets into the text."""

    start: int
    body_start: int
    body_end: int
    end: int
    inner: bool = False


def _line(opener: str) -> str:
    return rf"(?:{opener})([^\n]*)"


def _block(opener: str, closer: str) -> str:
    return rf"(?:{opener})((?s:.*?))(?:{closer}|\Z)"


# A comment's pattern has one group, its body. What only hides comments has none.
_DOUBLE = r'(?<!\\)"(?:[^"\\\n]|\\.){0,2000}+"'
_SINGLE = r"(?<![\w\\])'(?:[^'\\\n]|\\.){0,2000}+'"
_TRIPLE = r'"""(?s:.*?)(?:"""|\Z)|' + r"'''(?s:.*?)(?:'''|\Z)"
_HEREDOC = r"(?<!<)<<[-~]?[ ]?['\"]?(?P<word>[A-Z_]{2,40})\b(?s:.*?)(?:^[ \t]*(?P=word)$|\Z)"
_YAML_BLOCK = (
    r"^(?P<indent>[ ]*+(?:-[ ]++)*+)[^\n#]{0,200}?:[ ]+[|>][-+0-9]{0,2}[ ]*$"
    r"(?:\n(?:(?P=indent)[ ][^\n]*|[ ]*$))*+"
)
_INLINE_CODE = r"(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
_STRINGS = (_TRIPLE, _DOUBLE, _SINGLE)
_HASH = _line(r"(?<!\S)#+")
_SLASH = (_line(r"(?<!:)//[/!]*"), _block(r"/\*(?:\*(?!/))*+", r"\*/"))
_MARKUP = _block("<!--", "-->")
_DASH = _line("--+")
# In prose, this marker may stand as a plain line.
_DOCUMENTS = r"^(Documents:[^\n]*)"

_SYNTAX: dict[str, tuple[str, ...]] = {
    ".md .markdown .mdx": (_INLINE_CODE, _MARKUP, _DOCUMENTS),
    ".xml .xhtml .svg .xsd .xsl .csproj": (r"<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)", _MARKUP),
    ".html .htm .vue .svelte .astro": (_MARKUP, _DOUBLE, _SINGLE, *_SLASH),
    ".rst": (_line(r"^[ ]*\.\.[ ]"), _DOCUMENTS),
    ".adoc .asciidoc": (r"^----+$(?s:.*?)(?:^----+$|\Z)", _line("^//+"), _DOCUMENTS),
    ".sh .bash .zsh .bats .rb .rake .pl .pm .cr dockerfile": (_HEREDOC, _DOUBLE, _SINGLE, _HASH),
    ".yaml .yml": (_YAML_BLOCK, _DOUBLE, _SINGLE, _HASH),
    ".toml .r .jl .ex .exs .nim .cmake .mk .bzl .bazel .tcl .feature .robot .graphql .rego .pyx "
    ".conf .properties makefile cmakelists.txt": (*_STRINGS, _HASH),
    ".ps1 .psm1": (_DOUBLE, _SINGLE, _block("<#", "#>"), _HASH),
    ".kt .kts .swift .scala .dart .groovy .gradle .proto .thrift .css .scss .less .sol .zig .v .sv "
    ".mm .cu .ino .jsonc .json5 .json .d": (*_STRINGS, *_SLASH),
    ".php .tf .hcl .nix": (_HEREDOC, *_STRINGS, *_SLASH, _HASH),
    ".m": (_DOUBLE, *_SLASH, _line(r"^[ \t]*%+")),
    ".sql": (_DOUBLE, r"'[^']*+'", _DASH, _SLASH[1]),
    ".lua": (_DOUBLE, _SINGLE, _block(r"--\[\[", r"\]\]"), _DASH),
    ".hs .elm .ads .adb .vhd .vhdl": (_DOUBLE, _block(r"\{-", r"-\}"), _DASH),
    ".ml .mli .fs .pas .st": (_DOUBLE, _block(r"\(\*+(?!\))", r"\*\)"), _SLASH[0]),
    ".lisp .el .clj .cljs .scm .rkt": (_DOUBLE, _line(";+")),
    ".ini .cfg .asm .s": (_DOUBLE, _line(";+"), _HASH, *_SLASH),
    ".erl .hrl .tex": (_DOUBLE, _line(r"(?<!\\)%+")),
    ".f90 .f95 .f03 .f08": (_DOUBLE, _SINGLE, _line("!+")),
    ".vb .vbs .bas": (_DOUBLE, _line("'+")),
    ".bat .cmd": (_line(r"^[ \t]*@?(?:(?i:rem)\b|::)"),),
}
_BY_NAME = {name: patterns for names, patterns in _SYNTAX.items() for name in names.split()}
_ANY = (_line(r"^[ \t]*(?://+|#+|--+|;+|%+)"), _block(r"^[ \t]*/\*+", r"\*/"), _MARKUP)


def comment_spans(path: str, text: str) -> Iterator[CommentSpan]:
    name = posixpath.basename(path).lower()
    patterns = _BY_NAME.get(name) or _BY_NAME.get(posixpath.splitext(name)[1], _ANY)
    if patterns is _BY_NAME[".md"]:
        text = without_fences(text)
    for match in _scanner(patterns).finditer(text):
        if match.lastindex and not match.lastgroup:
            yield CommentSpan(match.start(), *match.span(match.lastindex), match.end())


@functools.cache
def _scanner(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.MULTILINE)
