"""`path:line`, links and continuations. Which file each means is decided elsewhere."""

import re
from collections.abc import Container, Iterator

from proofaudit.citations.prose.parsing.file_names import FILE_SCHEME, looks_like_file
from proofaudit.citations.prose.parsing.mentions import Form
from proofaudit.citations.prose.parsing.spellings import (
    DASH,
    JOINER,
    LONGEST_PATH,
    NUMBERS,
    STOPS,
    Regions,
    Spelling,
    path_before,
)

_PLACE = re.compile(rf"[:#]{NUMBERS}{STOPS}")
_MEMBER = re.compile(rf",[ \t]?{NUMBERS}{STOPS}(?!:[0-9])")
_AFTER_MEMBER = re.compile(r"\s*+(?:[^\w\s]|$|and\b|or\b)")
_URL = re.compile(r"(?<!file)://[^\s<>`)\]\"]*+")
_PINNED_LINK = re.compile(r"\[[^\[\]]{0,600}+\]\((?!file:)[^\s)]{0,600}?/[0-9a-f]{7,64}/")
_OWNER = re.compile(r"`([\w./-]{2,300}+)(?:\(\))?`|\b([A-Z][a-z0-9]++[A-Z]\w*+|\w++/[\w./-]*\w)")
_FILE_NAME = re.compile(r"(?<![\w./+@~-])[\w./+@~-]{1,300}+")
_PORT_WORDS = re.compile(
    r"\b(?:ports?|listen(?:s|ing)?|serv(?:es?|ed|ing)|bind(?:s|ing)?|bound|addr(?:ess)?)"
    r"(?:\s++(?:on|to|at|is))?[\s`(=]*+$",
    re.IGNORECASE,
)
_LINK_TARGET = re.compile(r"\]\((?:<([^<>\n]++)|([^\s()]*+(?:\([^\s()]*+\)[^\s()]*+)*+))$")
_LABEL = re.compile(r"[^\[\]]*+(?=\]\(<?$)")
# These two are compiled on first use, which most runs never come to.
_LINES_IN_LABEL = (
    r"(?i)(?:(?:(?<=\blines )|(?<=\bline )|(?<=\bll\. )|(?<=\bl\. ))"
    r"|(?:(?<![\w-])(?=L)|(?<![^\[`*]):?)(?=L?[0-9]++(?:\W*+$|\W*+L?[0-9]| (?:to|of|in) )))"
    rf"L?([0-9]{{1,9}}+)(?:\s*+(?:{JOINER}|to|through)\s*+L?([0-9]{{1,9}}+))?+{STOPS}"
)
_MORE_LINES = (
    rf"(?:(?::[0-9]++)?[ \t]*+(?:{DASH}++|[—…~/&]|\\u2014|\.\.++|to\b|through\b|and\b)\s*+"
    rf"|`\s*+(?:{DASH}|—|to\b|through\b)\s*+`(?=L?[0-9]++`))L?([0-9]{{1,9}}+)(?![\w%]|\.[0-9])"
)
_QUERY = "?plain=1"
_FARTHEST_NAME = 2000
_MOST_OWNERS = 8


def pinned_labels(text: str) -> Regions:
    """Of links to a commit on the web. What they cite cannot move."""
    return Regions([match.span() for match in _PINNED_LINK.finditer(text)])


class Scanner:
    """Reads the passages of one paragraph, remembering the file that was named last."""

    def __init__(self) -> None:
        self._named: Spelling | str | None = None
        self._owners: list[str] = []
        """What was named since, and may stand for another file."""
        self._unread: list[tuple[str, int]] = []
        """Text since then, which only a continuation needs to search."""

    def scan(self, text: str, code: Regions) -> Iterator[Spelling]:
        urls = Regions([match.span() for match in _URL.finditer(text)])
        pinned = pinned_labels(text)
        position = 0
        last: Spelling | None = None
        for numbers in _PLACE.finditer(text):
            if numbers.start() < position:
                continue
            if urls.around(numbers.start()):
                if last and _is_label_of(last, text, numbers):
                    at = numbers.start()
                    last.echoes.append(Spelling("link", "", at, at, numbers))
                continue
            found = self._spelling(text, numbers, code, position)
            if found is None:
                continue
            after, position = position, found.end
            if found.form == "link" and last and _is_label_of(last, text, numbers):
                # The target says best which file is meant; the label is rewritten with it.
                found.echoes.append(last)
            else:
                if found.form == "link":
                    found.echoes += _lines_in_label(found, text, after)
                if last:
                    yield last
            last = None if pinned.around(found.start) else found
            if found.form not in ("continued", "stray"):
                self._named, self._owners, self._unread = last, [], []
            while last and (member := _member(text, last, code)):
                yield last
                last, position = member, member.end
        if last:
            yield last
        self._unread.append((text, position))

    def _note_names(self, text: str, start: int, end: int) -> None:
        for match in _FILE_NAME.finditer(text, start, end):
            name = match[0].rstrip(".")
            if looks_like_file(name) and not text.startswith("(", match.end()):
                start, self._owners = match.end(), []
                if name.startswith("//"):
                    self._named = None
                elif not isinstance(self._named, Spelling) or not (
                    f"/{self._named.source}".endswith(f"/{name}")
                ):
                    self._named = name
        start += text.startswith("`", start)
        owners = (match[1] or match[2] for match in _OWNER.finditer(text, start, end))
        self._owners = [*self._owners, *owners][-_MOST_OWNERS:]

    def _spelling(
        self, text: str, numbers: re.Match[str], code: Regions, after: int
    ) -> Spelling | None:
        mark = numbers.start()
        is_link = text[mark] == "#"
        end = mark - len(_QUERY) if is_link and text.endswith(_QUERY, 0, mark) else mark
        before = text[max(after, end - LONGEST_PATH) : end]
        source = path_before(text, end, after)
        span = code.around(mark)
        if is_link and (target := _LINK_TARGET.search(before)):
            source = target[1] or target[2]
        elif not span and text.startswith("_", numbers.end()):
            source = source.removeprefix("_").removeprefix(
                "_" * text.startswith("__", numbers.end())
            )
        if is_link and text[mark + 1] != "L" and not source.startswith(FILE_SCHEME):
            return None  # An issue's number, or an anchor.
        if text.endswith("\\", 0, end - len(source)):
            source = source.removeprefix("u2013")  # The rest of an escaped dash.
        source = source.lstrip("-")
        if source in ("", "/"):
            return None if is_link else self._continuation(text, numbers, span, after)
        start = end - len(source)
        name = source.rpartition("/")[2]
        if len(source) >= LONGEST_PATH or not any(map(str.isalpha, name)):
            return None
        if text[start - 1 : start] == ":" and start > after and not looks_like_file(source):
            return None
        wide = text[span[0] : end] if span and end - LONGEST_PATH < span[0] < start else ""
        found = Spelling("link" if is_link else "path", source, start, end, numbers, wide)
        label = _label(text, start)
        if label and (shown := label[0].strip("`*")) and f"/{source}".endswith(f"/{shown}"):
            found.trimmings.append(label.span())  # It only names the file.
        return found

    def _continuation(
        self, text: str, numbers: re.Match[str], span: tuple[int, int] | None, after: int
    ) -> Spelling | None:
        mark = numbers.start()
        before = text[max(after, mark - LONGEST_PATH) : mark]
        follows_citation = after > 0 and not before.strip(" ,/")
        if span:
            stands_alone = span[0] == mark or follows_citation
        elif before.endswith(("`", "*")):
            stands_alone = before.endswith("**") and before[-3:-2] in ("", " ", "(")
            stands_alone |= looks_like_file(before.rstrip("`*"))
        else:
            opens = not before or before[-1] in " \t\n(/,"
            stands_alone = opens and not before.rstrip()[-1:].isdigit()
        # `a.py:10:5` gives a column.
        if not stands_alone or (after and not before) or _PORT_WORDS.search(before[-30:]):
            return None
        for earlier, start in self._unread:
            self._note_names(earlier, max(start, len(earlier) - _FARTHEST_NAME), len(earlier))
        self._unread = []
        self._note_names(text, max(after, mark - _FARTHEST_NAME), mark)
        named, owners = self._named, tuple(reversed(self._owners))
        if isinstance(named, Spelling):
            source, wide = named.source, named.wide
            return Spelling("continued", source, mark, mark, numbers, wide, named, owners=owners)
        form: Form = "continued" if named or owners else "stray"
        return Spelling(form, named or "", mark, mark, numbers, owners=owners)


def _member(text: str, last: Spelling, code: Regions) -> Spelling | None:
    numbers = _MEMBER.match(text, last.end)
    if numbers is None:
        return None
    # In "a.go:10, 3 times over", the 3 is no line.
    is_tight = text[last.end + 1] not in " \t" or numbers[2] or code.around(last.end)
    if not is_tight and not _AFTER_MEMBER.match(text, numbers.end()):
        return None
    start = numbers.start() + 1 + (text[last.end + 1] in " \t")
    head = last.head if last.start == last.path_end else last
    form: Form = "stray" if last.form == "stray" else "listed"
    return Spelling(form, last.source, start, start, numbers, last.wide, head, owners=last.owners)


def may_run_on(text: str, end: int, last_line: int, read: Container[int]) -> bool:
    """Whether a number after the citation that stops at `end` may be one more of its lines.

    `read` holds the offsets of the numbers that are citations of their own.
    """
    more = re.compile(_MORE_LINES).match(text, end)
    return more is not None and int(more[1]) > last_line and more.start(1) not in read


def _label(text: str, target: int) -> re.Match[str] | None:
    opening = text.rfind("[", max(0, target - LONGEST_PATH), target)
    return _LABEL.match(text, opening + 1, target) if opening >= 0 else None


def _lines_in_label(link: Spelling, text: str, after: int) -> Iterator[Spelling]:
    """The numbers of `[lines 3-4](a.py#L3-L4)` and `[L3](a.py#L3)`, if they are the target's."""
    if label := _label(text, link.start):
        first, last = link.lines
        start = max(after, label.start())
        for numbers in re.compile(_LINES_IN_LABEL).finditer(text, start, label.end()):
            if (int(numbers[1]), int(numbers[2] or last)) == (first, last):
                yield Spelling("link", "", numbers.start(), numbers.start(), numbers)


def _is_label_of(label: Spelling, text: str, numbers: re.Match[str]) -> bool:
    """Whether this is `[a.py:3](src/a.py#L3)`, which is one citation written twice."""
    if numbers.start() - label.end > LONGEST_PATH or text[numbers.start()] != "#":
        return False
    rest, opens, target = text[label.end : numbers.start()].partition("](")
    name = label.source.rpartition("/")[2]
    return (
        bool(opens)
        and "[" not in rest
        and target.removesuffix(_QUERY).endswith(name)
        and not any(map(str.isspace, target))
        and label.lines == (int(numbers[1]), int(numbers[2] or numbers[1]))
    )
