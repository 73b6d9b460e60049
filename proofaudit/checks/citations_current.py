import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Notice,
    Project,
    Remedy,
    Report,
    Severity,
    SharedFact,
    Stage,
    Summary,
    check,
    counted,
    shorten,
)
from proofaudit.api.checkout import absent_documentation
from proofaudit.api.citations import (
    CheckedCitation,
    Citation,
    Drift,
    EvalResult,
    FailedCitation,
    FailureType,
    MovedCitation,
    SuggestedAction,
    citations_once_fixed,
    moved_citations,
    unread_history,
)

_ADVICE = {
    SuggestedAction.FIX_REFERENCE: "Point the citation at the lines that it means.",
    SuggestedAction.REWRITE_CLAIM: "Make the sentence say what the cited lines say.",
    SuggestedAction.EXPAND_RANGE: "Read the cited lines. Cite the range that bears out the "
    "sentence, or change the sentence to match.",
}
_SYMBOL = re.compile(r"`([^`]+)`")


# Implements: SW-REQ-307
@check(stage=Stage.DOC, severity=Severity.WARNING)
def citations_current(project: Project) -> Report:
    """A `path:line` citation no longer points at what it cites.

    ## Why it matters

    Lines move, and the old number still names a line, so nothing looks broken. This check follows
    each citation in the specs, `docs/` and `documentation.sources` through git, and looks for the
    symbol that its sentence names. Citations that moved make one finding for each cited file.
    They are also checked at their new lines, so fixing them brings no new finding to light.

    ## Failing example

    ```python title="shop/cart.py"
    def total(prices):
        return sum(prices)


    def discount(price):
        return price * 0.9
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    description: The shop takes a tenth off, in `discount` (shop/cart.py:1).
    ```

    ## Passing example

    ```python title="shop/cart.py"
    def total(prices):
        return sum(prices)


    def discount(price):
        return price * 0.9
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    description: The shop takes a tenth off, in `discount` (shop/cart.py:5-6).
    ```

    ## How to fix

    Run `proof cite fix` for those that moved, and `proof cite fix --interactive` for those that are
    in doubt. `proof cite check` shows each with its claim and its cited lines.

    ## What it does not check

    What code means: no model runs here, so use `proof cite check --judge` for that. Quoted history
    (`lifecycle`, review comments) and citations within fenced code are left alone. Without git
    history, as in a shallow clone, it cannot see that lines moved, and says so.
    """
    yield from absent_documentation(project)
    result, moves = citations_once_fixed(project), moved_citations(project)
    moved, others = defaultdict(list), defaultdict(list)
    for move in moves:
        moved[move.to.path].append(move)
    failed = (checked for checked in result.citations if checked.failure_type)
    for checked, failure in zip(failed, result.failed_citations, strict=True):
        others[_key(checked, failure)].append(failure)
    ahead = {(move.file, move.line, move.citation.raw) for move in moves}
    # Another tool's file may hold many items.
    owners = {r.path: r.id for r in project.requirements.values() if others and not r.is_foreign}
    for key, failures in sorted(others.items(), key=lambda item: item[1][0].suggested_action):
        first = failures[0]
        is_ahead = (first.file, first.line, first.citation.raw) in ahead
        yield _wrong(key, failures, owners.get(first.file), is_ahead)
    for path, group in sorted(moved.items(), key=lambda item: (-len(item[1]), item[0])):
        yield _moved(path, group)
    if why := unread_history(project):
        yield BlindSpot(
            f"Cited lines could not be followed through git: {why}",
            fix="Give the audit a clone with its whole history.",
            key="history",
            required=False,
        )
    yield from _not_checked(result)
    yield Summary(_summary(result, len(moves)), len(result.citations))


def _key(checked: CheckedCitation, failure: FailedCitation) -> str:
    """Made of what neither rewording the sentence nor `proof cite fix` changes."""
    key = f"{failure.failure_type}:{failure.file}->{checked.resolved or failure.citation.source}"
    if failure.failure_type is FailureType.INVALID_FILE:
        return key
    is_in_doubt = checked.candidates and failure.failure_type is FailureType.LOW_CONFIDENCE
    if failure.cited_code is None or checked.drift is Drift.EDITED or is_in_doubt:
        return f"{key}:{_lines(failure.citation)}"
    if symbol := _SYMBOL.match(failure.failure_reason):
        return f"{key}:{symbol[1]}"
    code = "".join(failure.cited_code.split()).encode("utf-8", "replace")
    return f"{key}:{hashlib.sha256(code).hexdigest()[:8]}"


def _lines(citation: Citation) -> str:
    """As the document has them, so they stay the same when code moves."""
    return f"{citation.start_line}-{citation.end_line}"


def _locations(failures: list[FailedCitation] | list[MovedCitation]) -> tuple[Location, ...]:
    return tuple(dict.fromkeys(Location(failure.file, failure.line) for failure in failures))


def _wrong(key: str, failures: list[FailedCitation], owner: str | None, is_ahead: bool) -> Finding:
    first = failures[0]
    when = " (once `proof cite fix` has moved it)" if is_ahead else ""
    reasoning = f" ({first.llm_reasoning})" if first.llm_reasoning else ""
    more = f" (and {len(failures) - 1} more like it)" if failures[1:] else ""
    return Finding(
        f"{first.citation}{when}: {first.failure_reason}{reasoning}{more}",
        requirements=(owner,) if owner else (),
        locations=_locations(failures),
        fix=_ADVICE[first.suggested_action],
        key=key,
        parts=(key,) * len(failures),
        details=(
            f"claim: {shorten(first.claim_text, 300)}",
            *([f"cited: {shorten(first.cited_code, 300)}"] if first.cited_code else []),
            *(f"{failure.citation}: {failure.failure_reason}" for failure in failures[1:]),
        ),
        instance_of=SharedFact("citations are wrong or in doubt", f"{first.file}:{first.line}"),
    )


def _moved(path: str, moves: list[MovedCitation]) -> Finding:
    message = f"{moves[0].citation} moved to {moves[0].to}"
    return Finding(
        f"{len(moves)} citations of {path} moved" if moves[1:] else message,
        locations=_locations(moves),
        fix="Run `proof cite fix`.",
        key=f"moved:{path}",
        parts=tuple(f"{move.file}:{_lines(move.citation)}" for move in moves),
        details=tuple(f"{move.file}:{move.line}: {move.citation} → {move.to}" for move in moves),
        instance_of=SharedFact("files have cited lines that moved", path),
        remedy=Remedy("Rewrite the citations that moved.", ("proof", "cite", "fix")),
    )


def _not_checked(result: EvalResult) -> Iterator[Finding | Notice]:
    for unreadable in result.unreadable:
        yield Finding(
            f"{unreadable.file} {unreadable.cause}, so its citations were not checked",
            locations=(Location(unreadable.file, unreadable.line or 1),),
            fix="Make the file readable.",
            key=f"unreadable:{unreadable.file}",
            waivable=False,
        )
    for shift in result.shifts:
        scope = f" ({shift.scope} {shift.name})" if shift.name else ""
        yield Notice(f"Citations are shifted by {shift.offset:+d}{scope}: {shift.evidence}")
    yield from map(Notice, result.notices)


def _summary(result: EvalResult, moved: int) -> str:
    if not result.citations:
        return "no citations"
    counts = {
        "moved": moved,
        "wrong or in doubt": len(result.failed_citations),
        "of unknown drift": sum(c.drift is Drift.UNKNOWN for c in result.citations),
        "unjudged": result.counts["unjudged"],
    }
    parts = [f"{count} {name}" for name, count in counts.items() if count]
    lead = [] if moved or result.failed_citations else ["none failed"]
    total = len(result.citations)
    return f"{counted(total, 'citation')}: {', '.join(lead + parts)}"
