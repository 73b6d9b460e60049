"""The grammar of markers. It knows no project's ids, so what it finds are only candidates."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from proofaudit.model.code import Role
from proofaudit.model.outline import Comment
from proofaudit.model.spelling import edit_distance

# A word that may be an id where no keyword says so: SYS-12, req001, REQ-LOGIN.
ID_LIKE = r"(?:[^\W\d][\w.-]{0,80}?\d|[A-Z]{1,40}+[-_][A-Z])[\w.-]{0,80}+"
LINKING_FORMS = ("keyword", "alone", "labelled")
KEYWORDS = ("Verifies:", "Implements:", "Documents:", "reqproof:implements")

_ID_LIKE = re.compile(ID_LIKE)
_KEYWORD = re.compile(
    r"(Verifies|Implements|Documents):|reqproof:(implements)\b:?|(documents)(?=[ \t])"
)
ALMOST_KEYWORD = re.compile(
    r"[-*@\\ ]{0,3}(?:(?i:reqproof)[: ]{1,2})?([VvIiDd][A-Za-z]{5,11})(?:[ _-]by)?"
    r"(?:[ ]?\([\w -]{1,30}\))?(?:[ \t]{0,9}[:;=–—-]+|(?=[ \t(\[]))"
)
_EXACT_KEYWORD = re.compile("|".join(KEYWORDS))
_DOC_TAG = "summary|remarks|para|p|li|item|description|value|returns"
_DOC_OPENERS = re.compile(
    rf"(?:(?:</?(?:{_DOC_TAG})>|[@\\](?:brief|details|remarks?|note)\b)\s*+)++"
)
_DOC_CLOSER = re.compile(rf"</(?:{_DOC_TAG})>")
_PRAGMA = re.compile(
    r"(?i:noqa|nolint|nosec|nosonar)|(?:type|pylint|pyright|mypy|ruff|fmt|pragma|lint):|eslint-|@ts-"
)
_ITEM = re.compile(
    r"[`\[(\"']?(?P<id>\w(?:[\w.-]{0,200}\w)?)(?![\w-]*\w)[`\"']?"
    r"(?::(?P<obligation>[\w.-]++)(?::(?P<evidence>[\w-]++))?)?"
)
_IN_NOTE = rf"\n(?!Verifies|Implements|Documents|reqproof|{ID_LIKE}[:,\n])"
_NOTE = re.compile(
    rf"[ \t]*+(?:\((?:[^()\n]|{_IN_NOTE}|\([^()\n]{{0,200}}+\)){{0,500}}+\)"
    rf"|\[(?:[^\[\]\n]|{_IN_NOTE}|\[[^\[\]\n]{{0,200}}+\]){{0,500}}+\])"
)
_FIRST = re.compile(r"[ \t]*+(?:\n(?:[-*][ ]++)?)?")
_COMMA = re.compile(r"[ \t]*+\n?,[ \t]*+\n?(?:and[ ]|[-*][ ]++)?")
_JOINER = re.compile(r"[ \t]*+(?:(?:[;&/+]|and\b)[ \t]*+\n?|\n[-*][ ]++)?")
_LINE_END = re.compile(r"[ \t.,;\])]*+(?:\n|\Z)")
_COLON = re.compile(r":(?:\s|\Z)")
_FANCY_HYPHEN = re.compile(r"[\u2010-\u2013\u2212](?=\w)")
_QUALIFIER = re.compile(r"(?<=\w)#(?=\w)")
_OPEN_LINE = re.compile(r"(?:,|\s[a-z]+)$")
_OPEN_WORD = re.compile(
    r"(?:^|\s)(?:a|an|and|also|as|by|for|from|in|is|of|on|or|per|see|than|that|the|to|under|with)$",
    re.IGNORECASE,
)


class Candidate(NamedTuple):
    id: str
    line: int
    column: int
    comment: Comment
    """The comment line on which its marker starts."""
    form: str
    """`keyword`, `alone` (ids and nothing else), `labelled` (`ID:…`), `near` (a near miss), or
    `continued` (labelled, but perhaps only the rest of the sentence above)."""
    role: Role | None
    """None where the file decides."""
    obligation: str
    evidence: str
    in_prose: bool
    """Ordinary words follow it."""


def is_id_like(word: str) -> bool:
    return _ID_LIKE.fullmatch(word) is not None


def with_plain_punctuation(text: str) -> str:
    """Undoes the spaces and hyphens of a word processor. Every character keeps its place."""
    return text if text.isascii() else _FANCY_HYPHEN.sub("-", text.replace("\u00a0", " "))


def with_qualified_ids(text: str) -> str:
    """Makes `billing#REQ-1` read as one id. Every character keeps its place."""
    return _QUALIFIER.sub(".", text) if "#" in text else text


def find_candidates(comments: Iterable[Comment], qualified: bool = False) -> Iterator[Candidate]:
    """With `qualified`, an id may start with the name of a repository."""
    block: list[Comment] = []
    for comment in (piece for whole in comments for piece in _pieces(whole)):
        if block and (comment.trailing or not comment.text or comment.line != block[-1].line + 1):
            yield from _in_block(block, qualified)
            block = []
        if comment.text:
            block.append(comment)
    yield from _in_block(block, qualified)


def _pieces(comment: Comment) -> Iterator[Comment]:
    """A keyword also starts a marker after a doc tag, a linter's pragma or a second opener."""
    text, start = comment.text, 0
    if _EXACT_KEYWORD.search(text, 1) is None:
        yield comment
        return
    if (tags := _DOC_OPENERS.match(text)) and _EXACT_KEYWORD.match(text, tags.end()):
        words = _DOC_CLOSER.split(text[tags.end() :], maxsplit=1)[0].rstrip()
        yield comment._replace(text=words, column=comment.column + tags.end())
        return
    is_pragma = _PRAGMA.match(text) is not None
    # On a line of its own, what comes before a second opener is commented-out code, or prose.
    if not comment.inner and (is_pragma or comment.trailing):
        for keyword in _EXACT_KEYWORD.finditer(text, 1):
            before = text[max(0, keyword.start() - 20) : keyword.start()]
            if before.rstrip().endswith((" #", "\t#", " //")) or (is_pragma and before[-1] == " "):
                words = text[start : keyword.start()].rstrip("#/ \t")
                yield comment._replace(text=words, column=comment.column + start)
                start = keyword.start()
    yield comment._replace(text=text[start:], column=comment.column + start)


def _in_block(block: list[Comment], qualified: bool) -> Iterator[Candidate]:
    typed = "\n".join(comment.text for comment in block)
    text = with_plain_punctuation(with_qualified_ids(typed) if qualified else typed)
    starts = [0]
    for comment in block:
        starts.append(starts[-1] + len(comment.text) + 1)
    index, previous = 0, ""
    while index < len(block):
        first = block[index]
        form, role, items, end = _marker_at(text, starts[index], previous)
        for item in items:
            while starts[index + 1] <= item.start("id"):
                index += 1
            yield Candidate(
                typed[item.start("id") : item.end("id")],
                block[index].line,
                block[index].column + item.start("id") - starts[index],
                first,
                form,
                role,
                item["obligation"] or "",
                item["evidence"] or "",
                in_prose=item is items[-1] and not _LINE_END.match(text, end),
            )
        previous = "" if items else first.text
        index += 1


def _marker_at(
    text: str, start: int, previous: str
) -> tuple[str, Role | None, list[re.Match[str]], int]:
    """The marker that starts a line, if any. `previous` is the line above, if that is prose."""
    if keyword := _KEYWORD.match(text, start):
        items, end = _list_at(text, keyword.end())
        if not keyword[3] or _LINE_END.match(text, end):
            return "keyword", Role(keyword[keyword.lastindex or 0].lower()), items, end
    elif _ID_LIKE.match(text, start):
        items, end = _list_at(text, start, keyword=False)
        if items and not _OPEN_WORD.search(previous[-10:]):
            follows_open_line = _OPEN_LINE.search(previous[-40:])
            if items[0]["evidence"] or (items[0]["obligation"] and _LINE_END.match(text, end)):
                return "labelled", None, items, end
            if _COLON.match(text, end):
                return "continued" if follows_open_line else "labelled", None, items, end
            # A full stop after an open line ends that line's sentence.
            if _LINE_END.match(text, end) and not (follows_open_line and text.startswith(".", end)):
                return "alone", None, items, end
    elif (almost := ALMOST_KEYWORD.match(text, start)) and (role := role_like(almost[1])):
        items, end = _list_at(text, almost.end())
        runs_on = _OPEN_LINE.search(previous[-40:]) and not _LINE_END.match(text, end)
        continues = runs_on or _OPEN_WORD.search(previous[-10:])
        if not continues and items and is_id_like(items[0]["id"]):
            return "near", role, items, end
    return "", None, [], start


def _list_at(text: str, position: int, keyword: bool = True) -> tuple[list[re.Match[str]], int]:
    """The ids of a list, which may wrap, and where it ends."""
    items: list[re.Match[str]] = []
    end = position
    gap = _FIRST.match(text, position)
    while gap and not _KEYWORD.match(text, gap.end()) and (item := _ITEM.match(text, gap.end())):
        # Any word may follow a keyword, or a comma after one, since an id may have any shape.
        if not is_id_like(item["id"]) and not (keyword and gap.re is not _JOINER):
            break
        items.append(item)
        end = item.end()
        while keyword and (note := _NOTE.match(text, end)):
            end = note.end()
        gap = _COMMA.match(text, end) or _JOINER.match(text, end)
        if gap and gap.re is _JOINER and not is_id_like(item["id"]):
            break
    return items, end


@functools.lru_cache(4096)
def role_like(word: str) -> Role | None:
    word = word.lower()
    forms = {"verify": Role.VERIFIES, "implemented": Role.IMPLEMENTS, "documented": Role.DOCUMENTS}
    return forms.get(word) or next(
        (role for role in Role if role[0] == word[0] and edit_distance(word, role) <= 1), None
    )
