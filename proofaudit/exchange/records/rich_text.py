"""XHTML and HTML as plain text that keeps paragraphs, lists, tables and meaning."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser
from xml.etree.ElementTree import Element

_BLOCKS = frozenset(
    {"address", "blockquote", "caption", "dd", "div", "dl", "dt", "hr", "li", "ol", "p", "pre"}
    | {"table", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_HIDDEN = frozenset({"head", "script", "style"})
_VOID = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "param", "wbr"})
_STRUCK = frozenset({"del", "s", "strike"})
_KNOWN = _BLOCKS.union(
    _HIDDEN,
    _VOID,
    _STRUCK,
    {"a", "abbr", "b", "big", "body", "cite", "code", "colgroup", "em", "figcaption", "figure"},
    {"font", "html", "i", "ins", "kbd", "mark", "object", "q", "small", "span", "strong", "sub"},
    {"sup", "tbody", "td", "tfoot", "th", "thead", "tt", "u", "var"},
)
_MAX_OPEN = 256
_SPACES = re.compile(r"[ \t\r\n\xa0]+")
_KEEPS_SPACES = re.compile(r"white-space:\s*pre")
# A cell is HTML only if a known tag starts or ends it: `List<b>` and `a <b` are plain text.
_MARKUP = re.compile(
    r"\A\s*<(?:html|p|div|ul|ol|table|span|strong|em|b|i|u)(?:\s[^<>]{0,500})?>.*</|</(?:p|li|td|span|strong|em)>\s*\Z",
    re.IGNORECASE | re.DOTALL,
)


def xhtml_text(element: Element) -> str:
    writer = _Writer()

    def walk(node: Element) -> None:
        writer.start(node.tag.lower(), node.attrib)
        writer.text(node.text or "")
        for child in node:
            walk(child)
            writer.text(child.tail or "")
        writer.end(node.tag.lower())

    walk(element)
    return writer.result()


def without_markup(cell: str) -> str:
    """Jama and Polarion put HTML in plain cells. Any other text comes back as it is."""
    if "</" not in cell or not _MARKUP.search(cell):
        return cell
    parser = _Html()
    try:
        parser.feed(cell)
        parser.close()
    except AssertionError:  # How html.parser refuses an unknown `<![` section.
        return cell
    return parser.writer.result()


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.writer = _Writer()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _KNOWN or ":" in tag:
            self.writer.start(tag, {name: value or "" for name, value in attrs})
        else:  # A placeholder, as in `/users/<id>`.
            self.writer.text(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self.writer.end(tag)

    def handle_data(self, data: str) -> None:
        self.writer.text(data)


class _Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.gap = ""
        """What goes before the next text, if any comes: a space or a line end."""
        self.at_start = True
        self.open: list[tuple[str, str, bool]] = []
        """Each open tag, the text that closes it, and whether it keeps spaces."""
        self.lists: list[int | None] = []
        self.hidden = self.cells_in_row = self.open_cells = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        style = attributes.get("style", "")
        closing = ""
        if tag in _BLOCKS:
            self.break_line(tag)
        if tag == "br":
            self.gap = ""
            self.put("\n", at_start=True)
        elif tag == "li":
            self.put(self.bullet(), at_start=True)
        elif tag == "tr":
            self.cells_in_row = 0
        elif tag in ("td", "th"):
            if self.cells_in_row:
                self.gap = "" if self.gap == " " else self.gap
                self.put(" |", at_start=True)
                self.gap = " "
            self.cells_in_row += 1
        elif tag in ("img", "object"):
            name = attributes.get("alt") or attributes.get("data") or attributes.get("src") or ""
            name = "embedded" if name.startswith("data:") or not name else name
            self.put(f"[{'image' if tag == 'img' else 'attachment'}: {name}]")
        elif tag in ("sup", "sub"):
            self.put("^" if tag == "sup" else "_")
        elif tag in _STRUCK or "line-through" in style:
            self.put("[struck out: ", at_start=True)
            closing = "]"
        elif tag == "a" and "://" in attributes.get("href", ""):
            closing = f" ({attributes['href']})"
        if tag in _VOID or len(self.open) >= _MAX_OPEN:
            return
        keeps_spaces = self.keeps_spaces or tag == "pre" or bool(_KEEPS_SPACES.search(style))
        self.open.append((tag, closing, keeps_spaces))
        self.hidden += tag in _HIDDEN
        self.open_cells += tag in ("td", "th")
        if tag in ("ul", "ol"):
            first = attributes.get("start", "1")
            number = int(first) if first.isdecimal() and len(first) < 9 else 1
            self.lists.append(number if tag == "ol" else None)

    def end(self, tag: str) -> None:
        if not any(name == tag for name, _, _ in self.open):
            return
        name = ""
        while name != tag:
            name, closing, _ = self.open.pop()
            if closing and self.parts and closing != f" ({self.parts[-1]})":
                self.parts.append(closing)
            self.hidden -= name in _HIDDEN
            self.open_cells -= name in ("td", "th")
            if name in ("ul", "ol"):
                self.lists.pop()
            if name in _BLOCKS:
                self.at_start = self.at_start and name not in ("li", "tr")
                self.break_line(name)

    def text(self, text: str) -> None:
        if self.hidden or not text:
            return
        if self.keeps_spaces:
            self.put(text)
            return
        text = _SPACES.sub(" ", text)
        if text[0] == " " and not self.at_start:
            self.gap = self.gap or " "
        if text != " ":
            self.put(text.strip(" "))
            self.gap = " " if text[-1] == " " else ""

    def result(self) -> str:
        return "".join(self.parts)

    @property
    def keeps_spaces(self) -> bool:
        return bool(self.open) and self.open[-1][2]

    def bullet(self) -> str:
        number = self.lists[-1] if self.lists else None
        if number is not None:
            self.lists[-1] = number + 1
        return "  " * (len(self.lists) - 1) + ("- " if number is None else f"{number}. ")

    def break_line(self, tag: str) -> None:
        if not self.at_start and self.parts and self.parts[-1] != "\n":
            self.gap = (self.gap or " ") if self.open_cells and tag != "tr" else "\n"

    def put(self, text: str, *, at_start: bool = False) -> None:
        self.parts += [self.gap, text]
        self.gap, self.at_start = "", at_start
