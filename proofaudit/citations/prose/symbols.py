"""Is the symbol that a sentence names in the cited range, or around it?"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from proofaudit.citations.prose.parsing.cited_files import CitedFile, source_of
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.result import Span
from proofaudit.citations.text.batches import read_many
from proofaudit.readers.io.cache import Cache

_WORD = re.compile(r"\w+")
_SHAPED = re.compile(r"[^\W_]_+[^\W_]|[a-z][A-Z]")
_SUBJECT = re.compile(
    r"[\W_]*?(?:[Tt]he\s+)?(?:(?:function|method|class)\s+)?`?(\w+)(\(\))?(?![\w.])"
)
# A statement may run over several lines, of which people cite one.
_NEARBY = 2
_FARTHEST = 200
_COMMENTS = ("//", "#")


class Probe(NamedTuple):
    mention: Mention
    source: CitedFile
    start_line: int
    end_line: int


class Miss(NamedTuple):
    reason: str
    declared_at: Span | None


class _Declaration(NamedTuple):
    name: str
    kind: str
    comment_line: int
    """Where the comment above it starts."""
    start_line: int
    end_line: int


# Implements: SW-REQ-304
def probe_symbols(probes: Sequence[Probe], cache: Cache) -> list[Miss | bool]:
    """True where a named symbol is there, and False where the sentence names none to look for."""
    results: list[Miss | bool] = []
    unsettled = {}
    for index, probe in enumerate(probes):
        names = () if probe.source.is_prose else probe.mention.names
        found = bool(names) and is_in_sight(probe)
        results.append(found)
        if names and not found and (probe.mention.is_beside or _subject(probe.mention)):
            unsettled[index] = names
    declared = _declarations([probes[index].source for index in unsettled], cache)
    for index, names in unsettled.items():
        results[index] = _look_around(probes[index], names, declared[probes[index].source.path])
    return results


# Implements: SW-REQ-722
def locate_symbols(
    asked: Sequence[tuple[Sequence[str], CitedFile]], cache: Cache
) -> list[Span | Miss | None]:
    """Where each `path::symbol` is declared. None where the file only has the name."""
    declared = _declarations([source for _, source in asked], cache)
    return [_locate(steps, source, declared[source.path]) for steps, source in asked]


def _locate(
    steps: Sequence[str], source: CitedFile, declared: list[_Declaration]
) -> Span | Miss | None:
    named = [d for d in declared if _WORD.findall(d.name)[-1:] == [steps[-1]]]
    known = [step for step in steps[:-1] if any(holds(d.name, [step]) for d in declared)]
    fitting = [d for d in named if all(holds(d.name, [step]) for step in known)]
    if named and not fitting:
        return Miss(f"`{'.'.join(steps)}` is not in {source.path}, but `{named[0].name}` is", None)
    code = [line for line in source.lines if not line.lstrip().startswith(_COMMENTS)]
    text = "\n".join(code if declared else source.lines)
    # The steps before the last may also name the file's own module.
    wanted = [step for step in steps[:-1] if not holds(source.path, [step])] + [steps[-1]]
    if absent := [step for step in wanted if not holds(text, [step])]:
        return Miss(f"`{absent[0]}` is nowhere in {source.path}", None)
    return Span(source.path, fitting[0].start_line, fitting[0].end_line) if fitting else None


def _declarations(sources: Sequence[CitedFile], cache: Cache) -> dict[str, list[_Declaration]]:
    files = {source.path: source.content for source in sources}
    outlines = read_many(cache, _read_declarations, list(files.items()), "Reading cited code")
    return dict(zip(files, outlines, strict=True))


def is_in_sight(probe: Probe) -> bool:
    """In the range, in the line that it is a comment on, or in the one that it is indented under.

    That settles most citations without parsing the file.
    """
    mention, source, start, end = probe
    names = mention.names
    if holds(source.text(start, end), names):
        return True
    first = source.lines[start - 1]
    if first.startswith(_COMMENTS):
        below = source.lines[start : start + _FARTHEST]
        head = next((line for line in below if not line.startswith(_COMMENTS)), "")
    elif first.startswith((" ", "\t")):
        above = reversed(source.lines[max(0, start - _FARTHEST) : start])
        head = next((line for line in above if line[:1].strip()), "")
    else:
        return False
    return not head.startswith(_COMMENTS) and holds(head, names)


def _subject(mention: Mention) -> re.Match[str] | None:
    """A name elsewhere in a sentence may be there for context. Its subject is not."""
    subject = _SUBJECT.match(mention.statement)
    return subject if subject and subject[1] in mention.names else None


def holds(text: str, names: Sequence[str]) -> bool:
    for name in names:
        at = text.find(name)
        while at >= 0:
            if not _WORD.search(
                text[max(at - 1, 0) : at] + text[at + len(name) : at + len(name) + 1]
            ):
                return True
            at = text.find(name, at + len(name))
    return False


def _read_declarations(path: str, content: bytes) -> list[_Declaration]:
    from proofaudit.readers.source.outline import read_outline

    lines = source_of(path, content).lines
    outline = read_outline(path, "\n".join(lines) + "\n")
    rows = []
    for symbol in outline.symbols:
        top = symbol.start_line
        while top > 1 and lines[top - 2].strip() and not outline.code_lines[top - 2]:
            top -= 1
        rows.append(_Declaration(symbol.name, symbol.kind, top, symbol.start_line, symbol.end_line))
    return rows


def _look_around(probe: Probe, names: Sequence[str], declared: list[_Declaration]) -> Miss | bool:
    mention, source, start, end = probe
    around = [d for d in declared if d.comment_line <= end and start <= d.end_line]
    if any(holds(d.name, names) for d in around):
        return True
    named = [d for d in declared if d.name.rpartition(".")[2] in names]
    # To cite the head of a declaration is to cite all of it.
    heads = [d for d in around if start <= d.start_line <= end]
    if not named and any(holds(source.text(d.start_line, d.end_line), names) for d in heads):
        return False
    functions = [d for d in around if d.kind in ("function", "method", "test")]
    top = max(1, start - _NEARBY, *(min(start, d.comment_line) for d in functions[:1]))
    bottom = min([end + _NEARBY, *(max(end, d.end_line) for d in functions[-1:])])
    if (functions or not named) and holds(source.text(top, bottom), names):
        return False
    if not mention.is_beside and (subject := _subject(mention)):
        names = [subject[1]]
        named = [
            d for d in named if d.name.rpartition(".")[2] == subject[1] and d.kind != "variable"
        ]
        if not named and not subject[2]:
            return False
    name = named[0].name.rpartition(".")[2] if named else max(names, key=_distinctness)
    cited = f"line {start}" if start == end else f"lines {start}-{end}"
    inside = f", in {around[-1].name}" if len(around) == 1 else ""
    reason = f"`{name}` is not at or around {cited}{inside}"
    if len(named) == 1 and len(names) == 1:
        first, last = named[0].start_line, named[0].end_line
        span = Span(source.path, first, first if start == end else last)
        return Miss(f"{reason}; it is declared at line {first}", span)
    uses = [n for n, line in enumerate(source.lines, 1) if name in line and holds(line, [name])]
    if uses:
        nearest = min(uses, key=lambda line: abs(line - start))
        return Miss(f"{reason}; the nearest is at line {nearest}", None)
    # A plain word that the file lacks is more likely a value or a setting than a symbol.
    if declared and len(names) == 1 and (_SHAPED.search(name) or f"{name}(" in mention.statement):
        return Miss(f"`{name}` is nowhere in {source.path}", None)
    return False


def _distinctness(name: str) -> tuple[bool, int]:
    return bool(_SHAPED.search(name)), len(name)
