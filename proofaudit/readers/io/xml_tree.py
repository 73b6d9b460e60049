"""XML with line numbers and limits, without namespaces, and with no entity ever resolved.

Bytes are read strictly, in the encoding that they declare. Text is what a tool has printed: its
declaration is passed over, and the control characters that XML forbids are dropped.
"""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import decode

MAX_DEPTH = 256
MAX_ELEMENTS = 10_000_000

_TOO_MANY = f"has more than the limit of {MAX_ELEMENTS:,} elements"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Test runners copy terminal colours and other control characters into their reports.
_TERMINAL_CODES = re.compile(
    r"(?:\x1b|&#27;|&#x1[bB];)\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:[0-8]|1[124-9]|2\d|3[01]|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));"
)
_LINE = " line"  # No attribute can have this name.


class _ReachedRoot(Exception):
    pass


def xml_safe(text: str) -> str:
    """`text` with U+FFFD for each character that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)


def line_of(element: Element) -> int | None:
    """Known for an element that has attributes."""
    line = element.get(_LINE)
    return int(line) if line else None


def parse_xml(content: bytes | str, path: str) -> Element:
    """The whole tree. For a file that may be large, `scan_xml` takes far less memory."""
    # Building the tree up to the limit would take a gigabyte before it refused.
    if _count_tags(content) > MAX_ELEMENTS:
        raise InputError(path, None, _TOO_MANY)
    builder = TreeBuilder()

    def start(tag: str, attributes: dict[str, str], line: int) -> None:
        if attributes:
            attributes[_LINE] = str(line)
        builder.start(tag, attributes)

    scan_xml(content, path, start, builder.end, builder.data)
    return builder.close()


def _count_tags(content: bytes | str) -> int:
    if isinstance(content, str):
        return content.count("<") - content.count("</")
    # In UTF-16 the byte of `<` is also part of other characters.
    return 0 if b"\0" in content[:4] else content.count(b"<") - content.count(b"</")


def refuse_doctype(content: bytes, path: str) -> None:
    """For XML that a library will parse: read as far as the root element."""

    def start(tag: str, attributes: dict[str, str], line: int) -> None:
        raise _ReachedRoot

    try:
        scan_xml(content, path, start, lambda tag: None, lambda text: None)
    except _ReachedRoot:
        return


def scan_xml(
    content: bytes | str,
    path: str,
    on_start: Callable[[str, dict[str, str], int], object],
    on_end: Callable[[str], object],
    on_text: Callable[[str], object],
    on_comment: Callable[[str], object] | None = None,
) -> None:
    """Call back in document order. `on_start` gets the local name, the attributes and the line."""
    parser = expat.ParserCreate("utf-8" if isinstance(content, str) else None)
    if isinstance(content, str):
        content = _TERMINAL_CODES.sub("", content).encode("utf-8", "replace")
    parser.buffer_text = True
    depth = count = 0
    # Expat wants the declaration first; a pasted file may have blank lines above it.
    body = content.lstrip(b" \t\r\n") if b"\0" not in content[:4] else content
    skipped = content.count(b"\n", 0, len(content) - len(body))
    local_names: dict[str, str] = {}

    def fault(cause: str) -> InputError:
        return InputError(path, parser.CurrentLineNumber + skipped, cause)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth, count = depth + 1, count + 1
        if depth > MAX_DEPTH:
            raise fault(f"nests deeper than the limit of {MAX_DEPTH} levels")
        if count > MAX_ELEMENTS:
            raise fault(_TOO_MANY)
        if tag not in local_names:
            local_names[tag] = tag.rpartition(":")[2]
        on_start(local_names[tag], attributes, parser.CurrentLineNumber + skipped)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        on_end(local_names[tag])

    def doctype(*_: object) -> None:
        raise fault("has a DOCTYPE; entities are never resolved, so remove it")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = on_text, doctype
    parser.CommentHandler = on_comment
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"is not well-formed XML: {expat.ErrorString(error.code)}"
        if not decode(content, path, legacy=True).is_unicode:
            cause += "; it is not UTF-8, so check the encoding that its first line declares"
        raise fault(cause) from None
    except (LookupError, ValueError):
        if count:
            raise  # From a callback: the declaration comes before any element.
        raise fault("declares an encoding that cannot be read; save it as UTF-8") from None
