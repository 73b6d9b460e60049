"""The lines of a file without their comments."""

import re
from collections.abc import Sequence

from proofaudit.readers.source.kinds import is_prose_path
from proofaudit.readers.source.syntax import language_of

# A line that opens no string or comment for a later line to close, and its `//` comment.
_PLAIN_LINE = re.compile(
    r"""^((?:[^"'`/\\\n]++|/(?![/*])|"(?!"")(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`\n]*+`)*+)"""
    r"(?:(?<!\S)//.*+(?<!\\))?$",
    re.MULTILINE,
)
# Others have more ways to write text: regular expressions, JSX, raw strings with any delimiter.
_PLAIN_LANGUAGES = ("go", "java", "c")


def code_lines(path: str, lines: Sequence[str]) -> Sequence[str]:
    if is_prose_path(path):
        return lines
    text = "\n".join(lines)
    # Parsing takes ten times as long, and most such files need none.
    if language_of(path) in _PLAIN_LANGUAGES and len(code := _PLAIN_LINE.findall(text)) == len(
        lines
    ):
        return code
    from proofaudit.readers.source.outline import read_outline

    return read_outline(path, text + "\n").code_lines
