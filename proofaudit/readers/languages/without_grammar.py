"""The languages that are read by their comment syntax."""

from dataclasses import replace

from proofaudit.readers.source.comment_syntax import block, line
from proofaudit.readers.source.kinds import CLASS_TESTS, SPEC_FILES
from proofaudit.readers.source.language import Language, LanguageTable

_DOUBLE = r'(?<!\\)"(?:[^"\\\n]|\\.){0,2000}+"'
_SINGLE = r"(?<![\w\\])'(?:[^'\\\n]|\\.){0,2000}+'"
_TRIPLE = r'"""(?s:.*?)(?:"""|\Z)|' + r"'''(?s:.*?)(?:'''|\Z)"
# In `$((a << b))` and `list << item` the word is an operand, so no line closes it.
_HEREDOC = (
    r"(?<!<)<<[-~]?[ ]?(?:['\"\\](?P<quoted>[^\s'\"]{1,40}+)(?s:.*?)(?:^[ \t]*(?P=quoted)$|\Z)"
    r"|(?P<word>[A-Z_][A-Z_0-9]{1,39})\b(?![ ]?\))(?s:.*?)(?:^[ \t]*(?P=word)$|\Z)"
    r"|(?P<any>[A-Za-z_!][\w.-]{0,39}+)(?![ ]?\))(?:.*+\n){1,500}?[ \t]*(?P=any)$)"
)
_YAML_BLOCK = (
    r"^(?P<indent>[ ]*+(?:-[ ]++)*+)[^\n#]{0,200}?:[ ]+[|>][-+0-9]{0,2}[ ]*$"
    r"(?:\n(?:(?P=indent)[ ][^\n]*|[ ]*$))*+"
)
_FENCE = (
    r"^[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ ]++)?(?P<fence>`{3,}+(?![^\n`]*`)|~{3,}+)"
    r"(?s:.*?)(?:^[ \t>]*+(?P=fence)(?:`*|~*)[ \t]*$|\Z)"
)
_INLINE_CODE = r"(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
_HASH = line(r"(?<!\S)#+")
_SLASH = (line(r"(?<!:)//[/!]*"), block(r"/\*(?:\*(?!/))*+", r"\*/"))
_MARKUP = block("<!--", "-->")
_DASH = line("--+")
# In prose, this marker may stand as a plain line.
_DOCUMENTS = r"^(Documents:[^\n]*)"

_LIKE_C = (_TRIPLE, _DOUBLE, _SINGLE, *_SLASH)
_LIKE_HASKELL = (_DOUBLE, block(r"\{-", r"-\}"), _DASH)
_LIKE_HTML = (_MARKUP, _DOUBLE, _SINGLE, *_SLASH)
_LIKE_LISP = (_DOUBLE, line(";+"))
_LIKE_ML = (_DOUBLE, block(r"\(\*+(?!\))", r"\*\)"), _SLASH[0])
_LIKE_PYTHON = (_TRIPLE, _DOUBLE, _SINGLE, _HASH)
_LIKE_SHELL = (_HEREDOC, _DOUBLE, _SINGLE, _HASH)
_LIKE_TEX = (_DOUBLE, line(r"(?<!\\)%+"))
_LIKE_BASIC = (_DOUBLE, line("'+"))

_SPEC_CLASSES = r"[a-z0-9]Spec\.\w+$"
_JVM_TESTS = f"{CLASS_TESTS}|{_SPEC_CLASSES}"


_TITLE = r"(?:\"([^\"\n]+)\"|'([^'\n]+)')"
_CALLED_TEST = rf"^[ \t]*(?:test|testWidgets|it)[ (]{_TITLE}"
_SWIFT_TESTS = r"^[ \t]*(?:(?:[\w@]+ ){0,3}func (test\w*)\(\)|@Test\b[^{}]{0,300}?func (\w+))"
_ROBOT_TESTS = (
    r"(?:\A|^\*+ ?(?!(?i:test cases?|tasks?)|[* ]))(?s:.*?)(?:^\*+ ?(?i:test cases?|tasks?).*|\Z)"
    r"|^(?![*|]|\.\.\.)(\S+(?: \S+)*)"
)


def _row(endings: str, comments: tuple[str, ...], title: str = "", files: str = "") -> Language:
    return Language(endings.split()[0].lstrip("."), endings, title, files, comments)


def _with_tests(row: Language, heads: str, reported_as: str = "") -> Language:
    """In `reported_as`, NAME is the test's name and `${}` is what a runner adds."""
    return replace(
        row,
        test_heads=heads,
        aliases=(lambda name: [reported_as.replace("NAME", name)]) if reported_as else None,
        has_indented_blocks=True,
    )


TABLE = LanguageTable(
    (
        _row(".md .markdown .mdx", (_FENCE, _INLINE_CODE, _MARKUP, _DOCUMENTS)),
        _row(".rst", (line(r"^[ ]*\.\.[ ]"), _DOCUMENTS)),
        _row(".adoc .asciidoc", (r"^----+$(?s:.*?)(?:^----+$|\Z)", line("^//+"), _DOCUMENTS)),
        _row(".tex .hrl", _LIKE_TEX),
        _row(".xml .xhtml .svg .xsd .xsl .csproj", (r"<!\[CDATA\[(?s:.*?)(?:\]\]>|\Z)", _MARKUP)),
        _row(".html .htm", _LIKE_HTML),
        _row(".vue .svelte .astro", _LIKE_HTML, "Vue, Svelte or Astro"),
        _row(".yaml .yml", (_YAML_BLOCK, _DOUBLE, _SINGLE, _HASH)),
        _row(".sh .bash .zsh .rake dockerfile", _LIKE_SHELL),
        _with_tests(_row(".bats", _LIKE_SHELL, files="."), rf"^[ \t]*@test +{_TITLE}"),
        _row(".pl .pm", _LIKE_SHELL, "Perl"),
        _row(".cr", _LIKE_SHELL, files=SPEC_FILES),
        _row(".toml .nim .cmake .mk .bzl .bazel .tcl .graphql .rego .pyx", _LIKE_PYTHON),
        _row(".conf .properties makefile cmakelists.txt", _LIKE_PYTHON),
        _with_tests(
            _row(".feature", _LIKE_PYTHON, files="."),
            r"^[ \t]*(?:Scenario(?: Outline| Template)?|Example): *(\S.*)",
            "NAME ${}",
        ),
        _with_tests(_row(".robot", _LIKE_PYTHON, files="."), _ROBOT_TESTS),
        _row(".r", _LIKE_PYTHON, "R"),
        _row(".jl", _LIKE_PYTHON, "Julia"),
        _with_tests(_row(".ex .exs", _LIKE_PYTHON, "Elixir"), _CALLED_TEST, "${} NAME"),
        _row(".ps1 .psm1", (_DOUBLE, _SINGLE, block("<#", "#>"), _HASH)),
        _row(".kts .gradle .proto .thrift .css .scss .less .sol .v .sv .cu .ino .d", _LIKE_C),
        _row(".json .jsonc .json5", _LIKE_C),
        _with_tests(
            _row(".swift", _LIKE_C, "Swift", CLASS_TESTS),
            _SWIFT_TESTS,
            "NAME(${})",
        ),
        _with_tests(_row(".scala", _LIKE_C, "Scala", _JVM_TESTS), _CALLED_TEST, "${} NAME"),
        _with_tests(
            _row(".groovy", _LIKE_C, "Groovy", _JVM_TESTS),
            rf"^[ \t]*(?:def|void) +{_TITLE}\(",
            "NAME [${}]",
        ),
        _with_tests(_row(".dart", _LIKE_C, "Dart"), _CALLED_TEST, "${} NAME"),
        _row(".zig", _LIKE_C, "Zig"),
        _row(".mm", _LIKE_C, "Objective-C"),
        _row(".m", (_DOUBLE, *_SLASH, line(r"^[ \t]*%+")), "Objective-C"),
        _row(".tf .hcl .nix", (_HEREDOC, *_LIKE_C, _HASH)),
        _row(".sql", (_DOUBLE, r"'[^']*+'", _DASH, _SLASH[1])),
        _row(".lua", (_DOUBLE, _SINGLE, block(r"--\[\[", r"\]\]"), _DASH), "Lua", SPEC_FILES),
        _row(".hs", _LIKE_HASKELL, "Haskell", _SPEC_CLASSES),
        _row(".elm .ads .adb .vhd .vhdl", _LIKE_HASKELL),
        _row(".ml", _LIKE_ML, "OCaml"),
        _row(".fs", _LIKE_ML, "F#"),
        _row(".pas .mli .st", _LIKE_ML),
        _row(".clj .cljs", _LIKE_LISP, "Clojure"),
        _row(".lisp .el .scm .rkt", _LIKE_LISP),
        _row(".ini .cfg .asm .s", (*_LIKE_LISP, _HASH, *_SLASH)),
        _row(".erl", _LIKE_TEX, "Erlang"),
        _row(".f90 .f95 .f03 .f08", (_DOUBLE, _SINGLE, line("!+"))),
        _row(".vb", _LIKE_BASIC, "Visual Basic"),
        _row(".vbs .bas", _LIKE_BASIC),
        _row(".bat .cmd", (line(r"^[ \t]*@?(?:(?i:rem)\b|::)"),)),
    )
)
