"""A citation result for people."""

from collections import Counter
from collections.abc import Iterator

from proofaudit.citations.result import Drift, EvalResult, FailedCitation, Floor, Rates, Shift
from proofaudit.model.spelling import counted, shorten
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain_line

_SHOWN = 20
_MOVED_SHOWN = 10
_WIDTH = 160


def render_citations(result: EvalResult, *, verbose: bool = False) -> str:
    """Safe to print. Without `verbose`, long lists are cut short."""
    moves = {(c.file, c.line, c.citation) for c in result.citations if c.drift is Drift.MOVED}
    moved: list[FailedCitation] = []
    others: list[FailedCitation] = []
    for failure in result.failed_citations:
        is_moved = (failure.file, failure.line, failure.citation) in moves
        (moved if is_moved else others).append(failure)
    blocks = [
        *(list(_failure(failure)) for failure in others[: None if verbose else _SHOWN]),
        _rest(len(others), _SHOWN, verbose),
        list(_moved(moved, verbose)),
        [_shift(shift) for shift in result.shifts],
        list(_uncited(result, verbose)),
        _rates(result),
        [
            *(f"not read: {unreadable}" for unreadable in result.unreadable),
            *(f"notice: {notice}" for notice in result.notices),
            *_totals(result),
        ],
        [_floor(floor) for floor in result.floors],
    ]
    return "\n\n".join("\n".join(map(plain_line, block)) for block in blocks if block)


def _rest(total: int, shown: int, verbose: bool) -> list[str]:
    return [] if verbose or total <= shown else [f"  and {total - shown} more, with --verbose"]


def _failure(failure: FailedCitation) -> Iterator[str]:
    where = f"{failure.file}:{failure.line}" if failure.file else failure.section
    yield f"{where}: {failure.failure_type}: {failure.citation}: {failure.failure_reason}"
    if failure.file and failure.section:
        yield f"  in:     {shorten(failure.section, _WIDTH)}"
    yield f"  claim:  {shorten(failure.claim_text, _WIDTH)}"
    if failure.cited_code is not None:
        yield f"  cited:  {shorten(failure.cited_code, _WIDTH) or '(blank)'}"
    if failure.llm_reasoning:
        yield f"  judge:  {shorten(failure.llm_reasoning, 3 * _WIDTH)}"
    right = f", to {failure.correct_citation}" if failure.correct_citation else ""
    yield f"  action: {failure.suggested_action}{right}"


def _moved(moved: list[FailedCitation], verbose: bool) -> Iterator[str]:
    if moved:
        yield f"{len(moved)} moved; `proof cite fix` rewrites {'them' if moved[1:] else 'it'}:"
    for failure in moved[: None if verbose else _MOVED_SHOWN]:
        yield f"  {failure.file}:{failure.line}: {failure.citation} → {failure.correct_citation}"
    yield from _rest(len(moved), _MOVED_SHOWN, verbose)


def _shift(shift: Shift) -> str:
    scope = f"{shift.scope} {shift.name}" if shift.name is not None else shift.scope
    text = f"shift ({scope}): {shift.offset:+d} {shift.unit}: {shift.evidence}"
    if shift.accuracy_corrected is None:
        return text
    before, after = _percent(shift.accuracy), _percent(shift.accuracy_corrected)
    return f"{text}; accuracy is {before}, and {after} once corrected"


def _uncited(result: EvalResult, verbose: bool) -> Iterator[str]:
    if claims := result.uncited_claims:
        yield f"{counted(len(claims), 'claim')} with no citation:"
    for claim in claims[: None if verbose else _MOVED_SHOWN]:
        yield f"  {claim.section}: {shorten(claim.claim_text, _WIDTH)}"
    yield from _rest(len(claims), _MOVED_SHOWN, verbose)


def _rates(result: EvalResult) -> list[str]:
    def row(label: str, rates: Rates) -> list[str]:
        shares = (rates.present, rates.resolves, rates.correct)
        return [label, str(rates.claims), *map(_percent, shares)]

    if result.rates is None:
        return []
    header = ["", "claims", "present", "resolves", "correct"]
    tags = (row(f"tag {tag}", rates) for tag, rates in result.rates_by_tag.items())
    return columns([header, row("overall", result.rates), *tags])


def _floor(floor: Floor) -> str:
    name = floor.metric if floor.tag is None else f"{floor.metric} of tag {floor.tag}"
    rate = "nothing to count" if floor.rate is None else f"{floor.rate:.4g}"
    return f"floor {'met' if floor.is_met else 'missed'}: {name} is {rate}, against {floor.least:g}"


def _percent(share: float | None) -> str:
    if share is None:
        return "-"
    # Rounding must not turn nearly all into all.
    return f"{min(share, 0.99) if share < 1 else share:.0%}"


def _totals(result: EvalResult) -> Iterator[str]:
    counts = result.counts
    if not (total := counts["citations"]):
        yield "No citations found."
        return
    kinds = Counter(failure.failure_type.value for failure in result.failed_citations)
    failed = f"{counts['failed']} failed ({_tally(kinds)})" if kinds else "none failed"
    yield f"{counted(total, 'citation')}: {failed}"
    if result.rates is None:
        drifts = Counter(checked.drift for checked in result.citations)
        yield f"  drift:   {_tally({drift.value: drifts[drift] for drift in Drift})}"
    meaning = {kind: counts[kind] for kind in ("supported", "unsupported", "doubtful", "unjudged")}
    yield f"  meaning: {_tally(meaning)}" + (f" (judge: {result.judge})" if result.judge else "")
    if result.rates and counts["unjudged"] and result.is_complete:
        yield "  The unjudged are not counted as correct. `proof cite sample` draws them first."


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count)
