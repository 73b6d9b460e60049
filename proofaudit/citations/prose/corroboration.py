"""What the names and the quoted code around a citation say of the place that git gives it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from proofaudit.citations.prose.history.fate import Doubt, Fate
from proofaudit.citations.prose.parsing.cited_files import (
    CitedFile,
    CitedFiles,
)
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.quotes import is_all_quoted, misquote, pieces_in, quoted_pieces
from proofaudit.citations.prose.reference import Reference
from proofaudit.citations.prose.symbols import (
    Miss,
    Probe,
    holds,
    is_in_sight,
    locate_symbols,
    probe_symbols,
)
from proofaudit.citations.result import Drift, Span
from proofaudit.readers.io.cache import Cache

_CONTRADICTED = "git says that they moved, but the symbols that they name are where they point"
UNDECLARED = "their files have the names of their symbols, but no declaration that can be read"


def corroborate(references: Sequence[Reference], sources: CitedFiles, cache: Cache) -> None:
    """Sets each `miss`, and puts in doubt each move that the document speaks against."""
    _locate_symbols([r for r in references if r.mention.form == "symbol"], cache)
    by_lines = [r for r in references if r.mention.form != "symbol"]
    _look_for_symbols(by_lines, sources, cache)
    _doubt_moves(by_lines, sources, cache)
    for reference in by_lines:
        _compare_quote(reference)


def _locate_symbols(references: Sequence[Reference], cache: Cache) -> None:
    asked = {r: (r.mention.names, r.target) for r in references if isinstance(r.target, CitedFile)}
    for reference, place in zip(asked, locate_symbols(list(asked.values()), cache), strict=True):
        reference.fate = Fate(Drift.UNKNOWN, why="" if place else UNDECLARED)
        if isinstance(place, Miss):
            reference.miss = place
        elif place:
            reference.mention = _at(reference.mention, place)
            reference.source, reference.fate = asked[reference][1], Fate(Drift.UNCHANGED, place)


def _at(mention: Mention, place: Span) -> Mention:
    return mention._replace(start_line=place.start_line, end_line=place.end_line)


def _doubt_moves(references: Sequence[Reference], sources: CitedFiles, cache: Cache) -> None:
    """Lines that were cited wrongly in the first place are not followed."""
    moved = [reference for reference in references if reference.has_left]
    probes = {r: probe for r in moved if (probe := _probe_at_new_place(r, sources))}
    results = dict(zip(probes, probe_symbols(list(probes.values()), cache), strict=True))
    objections = {r: _objection(r, probe, results[r]) for r, probe in probes.items()}
    shared = _of_another_version(probes, objections)
    # A document cites the same lines again and again, and mostly quotes them once.
    misquoted = defaultdict(list)
    for reference in references:
        mention, doubt = reference.mention, reference.fate.doubt
        objection = objections.get(reference)
        if doubt and doubt.is_failure and doubt.reason:
            objection = Miss(f"they are in doubt where line {mention.line} quotes them", None)
        if mention.quote and objection and reference.source:
            misquoted[reference.document, reference.source.path].append((mention, objection))
    for reference, (_, source, start, end) in probes.items():
        cited = reference.mention
        twins = (
            objection
            for other, objection in misquoted[reference.document, source.path]
            if other.start_line <= cited.end_line and cited.start_line <= other.end_line
        )
        if objection := objections[reference] or next(twins, shared.get(reference)):
            to = Span(source.path, start, end)
            places = tuple(dict.fromkeys(filter(None, (to, objection.declared_at))))
            reason = f"the lines moved to {to}, but {objection.reason}"
            reference.fate = Fate(Drift.UNKNOWN, doubt=Doubt(reason, places, is_failure=True))


# Implements: SW-REQ-851
def _of_another_version(
    probes: Mapping[Reference, Probe], objections: Mapping[Reference, Miss | None]
) -> dict[Reference, Miss]:
    """Citations that were written together count in one version of the code.

    After a rebase, or if the document was committed late, that is not the version of its commit.
    Once one of them shows it, each of the rest needs a name or a quote in its very lines.
    """
    misfits = {
        (r.document, r.fate.commit): r.mention.line
        for r, objection in reversed(list(objections.items()))
        if objection and not r.mention.owners
    }
    return {
        r: Miss(f"it was written with a citation in line {line} that does not fit its lines", None)
        for r, (mention, source, start, end) in probes.items()
        if (line := misfits.get((r.document, r.fate.commit)))
        and not (holds(source.text(start, end), mention.names) or quoted_pieces(mention.quote))
    }


def _probe_at_new_place(reference: Reference, sources: CitedFiles) -> Probe | None:
    to = reference.corrected
    if to and isinstance(source := sources.read(to.path), CitedFile):
        return Probe(_at(reference.mention, to), source, to.start_line, to.end_line)
    return None


def _objection(reference: Reference, probe: Probe, symbol: Miss | bool) -> Miss | None:
    mention, source, start, end = probe
    text = source.text(start, end)
    if mention.owners and not holds(text, mention.owners):
        return Miss(f"it may be a line of `{mention.owners[0]}`", None)
    if pieces := quoted_pieces(mention.quote):
        is_there = pieces_in(pieces, source.lines[start - 1 : end])
        return None if is_there else misquote(mention, source, start, end)
    if not re.search(r"\w", text):
        return Miss("they hold no word, so others may have been meant", None)
    return symbol if isinstance(symbol, Miss) else None


def as_fixed(references: Sequence[Reference], sources: CitedFiles, cache: Cache) -> list[Reference]:
    """Each at the place that `proof cite fix` would give it."""
    probes = {r: probe for r in references if (probe := _probe_at_new_place(r, sources))}
    fixed = {}
    for (old, probe), result in zip(
        probes.items(), probe_symbols(list(probes.values()), cache), strict=True
    ):
        fate = Fate(Drift.UNCHANGED, old.corrected) if old.has_left else old.fate
        miss = result if isinstance(result, Miss) else None
        fixed[old] = Reference(old.document, probe.mention, probe.source, fate, miss)
        _compare_quote(fixed[old])
    return [fixed.get(reference, reference) for reference in references]


def _compare_quote(reference: Reference) -> None:
    mention, source, fate = reference.mention, reference.source, reference.fate
    if not (mention.quote and source) or reference.has_left:
        return
    start, end = mention.start_line, mention.end_line
    if is_all_quoted(mention.quote, source.lines[start - 1 : end]):
        reference.miss = None
        if fate.drift is Drift.EDITED or fate.doubt:
            reference.fate = Fate(Drift.UNCHANGED, Span(source.path, start, end))
    else:
        reference.miss = misquote(mention, source, start, end) or reference.miss


def _look_for_symbols(references: Sequence[Reference], sources: CitedFiles, cache: Cache) -> None:
    probes = {}
    for reference in references:
        mention = reference.mention
        # Lines that moved fail anyway, unless the symbol stayed behind or the range only grew.
        if reference.fate.drift is Drift.MOVED and (now := reference.fate.now):
            lines = mention.start_line, mention.end_line
            cited = reference.source
            matters = cited and (
                now.start_line == lines[0] or is_in_sight(Probe(mention, cited, *lines))
            )
            if matters and isinstance(source := sources.read(now.path), CitedFile):
                probes[reference] = Probe(mention, source, now.start_line, now.end_line)
        elif cited := reference.source:
            probes[reference] = Probe(mention, cited, mention.start_line, mention.end_line)
    doubted = {}
    for reference, result in zip(probes, probe_symbols(list(probes.values()), cache), strict=True):
        if isinstance(result, Miss):
            reference.miss = result
            if reference.fate.drift is Drift.MOVED and (cited := reference.source):
                mention = reference.mention
                lines = mention.start_line, mention.end_line
                doubted[reference] = Probe(mention, cited, *lines)
    for reference, result in zip(
        doubted, probe_symbols(list(doubted.values()), cache), strict=True
    ):
        if result is True:
            reference.fate, reference.miss = Fate(Drift.UNKNOWN, why=_CONTRADICTED), None
