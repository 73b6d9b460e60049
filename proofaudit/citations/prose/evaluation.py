"""Are the citations of documents correct? The cheapest evidence is asked first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from proofaudit.citations.judges.choice import DEFAULT_JUDGE, make_judge
from proofaudit.citations.judges.judge import (
    DEFAULT_MIN_CONFIDENCE,
    Judge,
    Pair,
    Verdict,
    understands_code,
)
from proofaudit.citations.prose.parsing.cited_files import CitedFile, Missing
from proofaudit.citations.prose.parsing.documents import documents_at
from proofaudit.citations.prose.reference import Reference
from proofaudit.citations.prose.shifts import find_prose_shifts
from proofaudit.citations.prose.survey import CitationSurvey, survey
from proofaudit.citations.result import (
    CheckedCitation,
    Citation,
    Drift,
    EvalResult,
    FailedCitation,
    FailureType,
    Span,
    SuggestedAction,
    Support,
)
from proofaudit.citations.text.batches import read_many
from proofaudit.model.spelling import counted
from proofaudit.readers.git.listing import list_files
from proofaudit.readers.git.repository import Git
from proofaudit.readers.io.cache import Cache

MAX_SPAN_CHARACTERS = 20_000
"""A longer span is cut short in the result, and is not judged."""

_SHORT_COMMIT = 9


class _Fault(NamedTuple):
    kind: FailureType
    reason: str
    action: SuggestedAction
    right: Span | None = None


def evaluate_documents(
    paths: Iterable[str | PathLike[str]],
    root: str | PathLike[str] = ".",
    judge: Judge | None = None,
    *,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    require_judged: bool = False,
    cache: Cache | None = None,
) -> EvalResult:
    """Check the citations in files and folders. `paths` and the citations start from `root`."""
    cache = cache or Cache()
    found = survey_paths([Path(root, path) for path in paths], Path(root), cache)
    return evaluate(found, cache, judge, min_confidence, require_judged)


def survey_paths(places: Sequence[Path], root: Path, cache: Cache) -> CitationSurvey:
    root = root.resolve()
    git = Git.open(root)
    files = list_files(root, git)
    return survey(root, documents_at(root, places, files), git, cache, files)


# Implements: SW-REQ-305
def evaluate(
    found: CitationSurvey,
    cache: Cache,
    judge: Judge | None = None,
    min_confidence: float = DEFAULT_MIN_CONFIDENCE,
    require_judged: bool = False,
) -> EvalResult:
    name = judge.name if judge else DEFAULT_JUDGE
    spans = {reference: _span(reference) for reference in found.references}
    verdicts = _judge(spans, judge, cache)
    shifts = find_prose_shifts(found.references, cache)
    offsets = {member: shift.offset for shift, members in shifts for member in members}
    rules = _Rules(
        min_confidence, require_judged, sees_only_words=not (judge and understands_code(judge))
    )
    checked, failed = [], []
    resized = 0
    for reference, span in spans.items():
        verdict = rules.admit(reference, verdicts.get(reference))
        fault = rules.fault(reference, verdict, offsets.get(reference))
        checked.append(_checked(reference, span, verdict, rules.support(verdict), fault))
        if fault:
            failed.append(_failed(checked[-1], fault, verdict))
        resized += not fault and reference.fate.drift is Drift.MOVED
    notices = list(found.notices)
    if resized:
        notices.append(
            f"Ranges that only comments made longer or shorter: {resized}. "
            "That is no failure; `proof cite fix` brings them up to date"
        )
    errors = Counter(verdict.reasoning for verdict in verdicts.values() if verdict.is_error)
    notices += [f"{count} unjudged: {cause}" for cause, count in errors.items()]
    return EvalResult(
        failed_citations=tuple(failed),
        citations=tuple(checked),
        shifts=tuple(shift for shift, _ in shifts),
        unreadable=tuple(found.unreadable),
        notices=tuple(notices),
        judge=name,
        judge_errors=errors.total(),
    )


def _span(reference: Reference) -> str | None:
    if not (source := reference.source):
        return None
    start, end = reference.mention.start_line, reference.mention.end_line
    text = source.text(start, min(end, start + MAX_SPAN_CHARACTERS))
    return text if len(text) <= MAX_SPAN_CHARACTERS else text[:MAX_SPAN_CHARACTERS] + "…"


def _judge(
    spans: dict[Reference, str | None], judge: Judge | None, cache: Cache
) -> dict[Reference, Verdict]:
    """The citations of one sentence are judged together, since each may bear out only a part."""
    claims = defaultdict(list)
    for reference in spans:
        claims[reference.document, reference.mention.sentence].append(reference)
    pairs = {}
    for members in claims.values():
        texts = [spans[member] or "" for member in members]
        # With part of its evidence missing, a claim would fail for the sound citations too.
        is_whole = not any(spans[m] is None or m.miss or m.has_left for m in members)
        if (
            is_whole
            and members[0].mention.statement
            and sum(map(len, texts)) <= MAX_SPAN_CHARACTERS
        ):
            is_code = any(m.source and not m.source.is_prose for m in members)
            pairs[tuple(members)] = Pair(members[0].mention.statement, "\n".join(texts), is_code)
    verdicts = judge.judge(list(pairs.values())) if judge else _overlaps(pairs.values(), cache)
    return {member: v for group, v in zip(pairs, verdicts, strict=True) for member in group}


def _overlaps(pairs: Iterable[Pair], cache: Cache) -> list[Verdict]:
    """The default judge has no options: what it finds depends on the two texts alone."""
    texts = [
        (pair.claim, f"{pair.is_code:d}{pair.span}".encode("utf-8", "replace")) for pair in pairs
    ]
    return read_many(cache, _overlap, texts, "Comparing claims")


def _overlap(claim: str, text: bytes) -> Verdict:
    (verdict,) = make_judge().judge([Pair(claim, text[1:].decode(), text.startswith(b"1"))])
    return verdict


class _Rules(Struct, frozen=True):
    min_confidence: float
    require_judged: bool
    sees_only_words: bool

    def admit(self, reference: Reference, verdict: Verdict | None) -> Verdict | None:
        """Shared words cannot vouch for edited code: `a - b` has the words of `a + b`."""
        source = reference.source
        is_edited_code = reference.fate.drift is Drift.EDITED and source and not source.is_prose
        if is_edited_code and self.sees_only_words and verdict and verdict.confirms(0):
            return None
        return verdict

    def support(self, verdict: Verdict | None) -> Support:
        if verdict is None or not verdict.is_judged:
            return Support.UNJUDGED
        if verdict.confirms(self.min_confidence):
            return Support.SUPPORTED
        return Support.UNSUPPORTED if verdict.refutes(self.min_confidence) else Support.DOUBTFUL

    def fault(
        self, reference: Reference, verdict: Verdict | None, offset: int | None
    ) -> _Fault | None:
        support = self.support(verdict)
        mention, target, fate = reference.mention, reference.target, reference.fate
        fix, expand = SuggestedAction.FIX_REFERENCE, SuggestedAction.EXPAND_RANGE
        shifted = None
        if offset and isinstance(target, CitedFile):
            shifted = Span(target.path, mention.start_line + offset, mention.end_line + offset)
        if mention.form == "symbol" and not reference.source and isinstance(target, CitedFile):
            if miss := reference.miss:
                return _Fault(FailureType.NOT_SUPPORTING, miss.reason, fix)
        elif not reference.source:
            return _unresolved(reference, shifted)
        if reference.has_left:
            return _Fault(
                FailureType.NOT_SUPPORTING, f"the lines moved to {fate.now}", fix, fate.now
            )
        if fate.doubt and fate.doubt.is_failure and fate.drift is not Drift.EDITED:
            return _Fault(FailureType.LOW_CONFIDENCE, fate.doubt.reason, fix)
        if support is Support.SUPPORTED:
            return None
        if shifted:
            reason = f"the evidence is at {shifted}, as part of a shift of {offset:+d}"
            return _Fault(FailureType.NOT_SUPPORTING, reason, fix, shifted)
        if support is Support.UNSUPPORTED:
            reason = "the span does not support the claim"
            return _Fault(FailureType.NOT_SUPPORTING, reason, SuggestedAction.REWRITE_CLAIM)
        if fate.drift is Drift.EDITED:
            return _Fault(FailureType.LOW_CONFIDENCE, _edit(reference), expand)
        if miss := reference.miss:
            return _Fault(FailureType.NOT_SUPPORTING, miss.reason, fix, miss.declared_at)
        if verdict and support is Support.DOUBTFUL:
            least = self.min_confidence
            reason = f"the judge's confidence is {verdict.confidence:g}, under {least:g}"
            return _Fault(FailureType.LOW_CONFIDENCE, reason, expand)
        if self.require_judged:
            reason = "nothing judged whether the span supports the claim"
            return _Fault(FailureType.LOW_CONFIDENCE, reason, expand)
        return None


def _unresolved(reference: Reference, shifted: Span | None) -> _Fault:
    mention, target, fate = reference.mention, reference.target, reference.fate
    right = reference.corrected or shifted
    rest = f"; the lines moved to {right}" if fate.drift is Drift.MOVED else ""
    if fate.drift is Drift.EDITED:
        rest = f"; {_edit(reference)}"
    elif fate.doubt:
        rest = f"; {fate.doubt.reason}"
    action = SuggestedAction.FIX_REFERENCE
    if isinstance(target, Missing):
        return _Fault(FailureType.INVALID_FILE, target.reason + rest, action, right)
    count = len(target.lines)
    reason = f"{target.path} has {counted(count, 'line')}"
    if mention.start_line < 1:
        reason = "lines count from 1"
    elif mention.start_line > mention.end_line:
        reason = "the range ends before it starts"
    elif mention.start_line <= count and fate.drift is not Drift.MOVED and not shifted:
        action = SuggestedAction.EXPAND_RANGE
    return _Fault(FailureType.INVALID_RANGE, reason + rest, action, right)


def _edit(reference: Reference) -> str:
    fate, mention = reference.fate, reference.mention
    since = f"since commit {fate.commit[:_SHORT_COMMIT]}"
    if fate.doubt and fate.doubt.reason:
        return fate.doubt.reason
    if not fate.now:
        return f"the cited lines were removed {since}"
    lines = fate.now.start_line, fate.now.end_line
    is_elsewhere = not reference.source or lines != (mention.start_line, mention.end_line)
    return f"the cited lines were edited {since}" + f", and are near {fate.now}" * is_elsewhere


def _checked(
    reference: Reference,
    span: str | None,
    verdict: Verdict | None,
    support: Support,
    fault: _Fault | None,
) -> CheckedCitation:
    mention, fate = reference.mention, reference.fate
    return CheckedCitation(
        file=reference.document,
        line=mention.line,
        raw=mention.raw,
        citation=mention.citation,
        section=mention.section,
        paragraph_index=mention.paragraph_index,
        claim_text=mention.claim,
        resolved=reference.target.path if isinstance(reference.target, CitedFile) else None,
        cited_code=span,
        drift=fate.drift,
        moved_to=fate.now if fate.drift is Drift.MOVED else None,
        support=support,
        confidence=verdict.confidence if verdict and verdict.is_judged else None,
        failure_type=fault.kind if fault else None,
        candidates=reference.candidates if fault or fate.doubt else (),
    )


def _failed(checked: CheckedCitation, fault: _Fault, verdict: Verdict | None) -> FailedCitation:
    span = fault.right
    right = Citation(str(span), span.path, span.start_line, span.end_line) if span else None
    return FailedCitation(
        section=checked.section,
        paragraph_index=checked.paragraph_index,
        claim_text=checked.claim_text,
        citation=checked.citation,
        cited_code=checked.cited_code,
        failure_type=fault.kind,
        failure_reason=fault.reason,
        suggested_action=fault.action,
        llm_reasoning=verdict.reasoning if verdict and verdict.is_judged else None,
        correct_citation=right,
        file=checked.file,
        line=checked.line,
    )
