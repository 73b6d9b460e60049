"""Comments that a compiler or test runner obeys, and that therefore count as code."""

import re
from collections.abc import Sequence

from proofaudit.model.outline import Outline

_GO = re.compile(r"[ \t]*//(?:go:[a-z]|export |extern | ?\+build )")
_GO_OUTPUT = re.compile(r"(?i:(?:unordered )?output:)")
_SCRIPT = re.compile(r"@(?:jsx\w*|(?:jest|vitest)-environment) |<reference |webpack[A-Z]\w+:")


def directives(language: str | None, outline: Outline, lines: Sequence[str]) -> dict[int, str]:
    """Their text, by line."""
    if language in ("javascript", "typescript", "tsx"):
        return {x.line: x.text for x in outline.comments if _SCRIPT.match(x.text)}
    if language != "go":
        return {}
    texts = {comment.line: comment.text for comment in outline.comments}
    found = {line: text for line, text in texts.items() if _GO.match(lines[line - 1])}
    # cgo compiles the comment above its import.
    if 'import "C"' in outline.code_lines:
        line = outline.code_lines.index('import "C"')
        while line and not outline.code_lines[line - 1] and (line in texts or lines[line - 1]):
            found[line] = texts.get(line, "")
            line -= 1
    # An example's last comment is what it must print.
    for symbol in outline.symbols:
        if symbol.kind == "test" and symbol.name.startswith("Example"):
            is_output = False
            for line in range(symbol.start_line, symbol.end_line + 1):
                is_output = is_output or _GO_OUTPUT.match(texts.get(line, "")) is not None
                if is_output and line in texts:
                    found[line] = texts[line]
    return {line: text for line, text in found.items() if text}
