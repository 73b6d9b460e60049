"""What a document says around its citations: the commit that it describes, and what it quotes."""

import posixpath
import re

from proofaudit.readers.markdown import MarkdownBlock

_HEADER_LENGTH = 3000
_BASELINE = re.compile(
    r"(?im)(?:^[ \t>*_-]*+(?:(?:git|base|source|reviewed)[ _-]?)?"
    r"(?:commit(?:[ _-]?(?:id|sha|hash))?|sha|revision|baseline)[*_]*+ ?[:=]"
    r"|\b(?:as of|based on|written against|reviewed at|refer to)(?: commit| \S++ (?:@|at))?)"
    r"[ *_`\"'\[]*+([0-9a-f]{7,40})\b"
)
_PROPOSES = re.compile(
    r"(?i)(?<![\w/.-])(?:replace|add|insert|append|change|modify|update|rewrite|refactor|extend"
    r"|implement|create|new|fix(?:ed)?|propos\w+|suggest\w+|recommend\w+|should|could|would|will"
    r"|becomes?|instead|after|before|old|was|example|usage|like|e\.g|simplified|pseudo\w*"
    r"|roughly|outputs?|prints|run|changes|solution|adding|replacing|changing)(?![\w/-])"
)
_CITATION_LAST = re.compile(r"[^.!?\n]{0,80}?[\s.:*_`)\]]*+")
_NO_QUOTES = frozenset(
    ["diff", "patch", "console", "text", "txt", "output", "log", "mermaid", "http", "pseudocode"]
)
# A block in one of these is a command or data, unless the cited file is in it too.
_ENDINGS = {
    "bash": (".sh", ".bash", ""),
    "sh": (".sh", ".bash", ""),
    "shell": (".sh", ".bash", ""),
    "json": (".json",),
    "yaml": (".yaml", ".yml"),
    "xml": (".xml",),
    "sql": (".sql",),
}


def stated_baseline(text: str) -> str:
    """The one commit that the front matter or the opening names as the document's own."""
    header = text[:_HEADER_LENGTH].partition("\n## ")[0]
    first, *others = [match[1].lower() for match in _BASELINE.finditer(header)] or [""]
    return first if all(other[:7] == first[:7] for other in others) else ""


def is_quoted(source: str, before: str, after: str, fence: MarkdownBlock) -> bool:
    """Whether a block under a citation shows its lines, and not what is to become of them.

    `before` and `after` are the prose that leads up to the block, on each side of the citation.
    """
    language = re.split(r"\W", fence.info.lower())[0]
    ending = posixpath.splitext(source)[1]
    if language in _NO_QUOTES and ending != ".txt":
        return False
    opening = fence.text.lstrip().partition("\n")[0]
    # A block may be labelled from within, as in "# After the fix".
    remark = " ".join(opening.split()[:3]) if opening.startswith(("//", "# ", "/*", "<!--")) else ""
    return (
        ending in _ENDINGS.get(language, (ending,))
        and bool(_CITATION_LAST.fullmatch(after))
        and not _PROPOSES.search(re.sub(r"`[^`]*`", "", f"{before} {after} {remark}"))
    )
