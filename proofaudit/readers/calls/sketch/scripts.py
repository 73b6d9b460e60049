"""The scripts inside a page or a single-file component."""

import re

from proofaudit.readers.calls.sketch import PAGES

_SCRIPT = re.compile(
    r"<!--.*?(?:-->|\Z)|<script\b([^<>]*+)>(.*?)(?:</script\s*>|\Z)|\A---\n(.*?)\n---",
    re.DOTALL | re.IGNORECASE,
)
_OTHER_TYPE = re.compile(
    r"""(?i)\btype\s*=\s*+["']?+(?!module|[\w/]*(?:(?:java|type)script|babel))"""
)
# What a server fills in. The first group is a value, and the rest is control flow.
_SERVER_TAG = re.compile(r"(\{\{[^{}\n]*+\}\}|<%[=-][^\n]{0,500}?%>)|[{<]%[^\n]{0,500}?%[}>]")
_LONGEST_AVERAGE_LINE = 200


def scripts_in(path: str, text: str) -> str:
    """Each on the lines that it has in the file."""
    is_page = path.endswith(PAGES)
    parts, position = [], 0
    for match in _SCRIPT.finditer(text):
        block = match.lastindex
        if not block or _OTHER_TYPE.search(match[1] or "") or is_minified(match[block]):
            continue
        if block == 2 or not is_page:  # A page's front matter is YAML.
            parts += ["\n" * text.count("\n", position, match.start(block)), match[block], ";"]
            position = match.end(block)
    code = "".join(parts)
    # `{value}` is valid as code, and is a hole inside a URL.
    return _SERVER_TAG.sub(lambda tag: "{value}" if tag[1] else "", code) if is_page else code


def is_minified(code: str) -> bool:
    return len(code) > _LONGEST_AVERAGE_LINE * (code.count("\n") + 10)
