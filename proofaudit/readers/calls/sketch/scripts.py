"""The scripts inside a page or a single-file component."""

import re

from proofaudit.readers.calls.sketch import BLAZOR, PAGES

_SCRIPT = re.compile(
    r"<!--.*?(?:-->|\Z)|\A---\n(?P<front>.*?)\n---"
    r'|<script\b(?P<tag>(?:"[^"\n]*+"|[^<>]){0,500}+)>(?P<body>.*?)(?:</script\s*>|\Z)',
    re.DOTALL | re.IGNORECASE,
)
_OTHER_TYPE = re.compile(
    r"""(?i)\btype\s*=\s*+["']?+(?!module|[\w/]*(?:(?:java|type)script|babel))"""
)
# What a server fills in. The first group is a value, and the rest is control flow.
_SERVER_TAG = re.compile(r"(\{\{[^{}\n]*+\}\}|<%[=-][^%\n]*+%>)|[{<]%[^%\n]*+%[}>]")
_BLAZOR_CODE = re.compile(r"^@code(\s*\{(?:.*?^\}|.*))", re.DOTALL | re.MULTILINE)
_LONGEST_AVERAGE_LINE = 200


# Implements: SW-REQ-869
def scripts_in(path: str, text: str) -> str:
    """Each on the lines that it has in the file."""
    if path.endswith(BLAZOR):
        code = _BLAZOR_CODE.search(text)
        return "\n" * text.count("\n", 0, code.start()) + f"class Page{code[1]}" if code else ""
    is_page = path.endswith(PAGES)
    parts, position = [], 0
    for match in _SCRIPT.finditer(text):
        block = match.lastgroup
        if not block or _OTHER_TYPE.search(match["tag"] or "") or is_minified(match[block]):
            continue
        if block == "body" or not is_page:  # A page's front matter is YAML.
            parts += ["\n" * text.count("\n", position, match.start(block)), match[block], ";"]
            position = match.end(block)
    scripts = "".join(parts)
    # `{value}` is valid as code, and is a hole inside a URL.
    return _SERVER_TAG.sub(lambda tag: "{value}" if tag[1] else "", scripts) if is_page else scripts


def is_minified(code: str) -> bool:
    return len(code) > _LONGEST_AVERAGE_LINE * (code.count("\n") + 10)
