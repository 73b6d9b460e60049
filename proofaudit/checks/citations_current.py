import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.api import (
    Finding,
    Location,
    Notice,
    Project,
    Report,
    Severity,
    Stage,
    Summary,
    check,
    shorten,
)
from proofaudit.api.citations import Drift, EvalResult, FailedCitation, SuggestedAction, citations

_ADVICE = {
    SuggestedAction.FIX_REFERENCE: "Point the citation at the lines that it means.",
    SuggestedAction.REWRITE_CLAIM: "Make the sentence say what the cited lines say.",
    SuggestedAction.EXPAND_RANGE: "Read the cited lines. Cite the range that bears out the "
    "sentence, or change the sentence to match.",
}
_NUMBERS = re.compile(r"\d+")


# Implements: SW-REQ-307
@check(stage=Stage.DOC, severity=Severity.WARNING)
def citations_current(project: Project) -> Report:
    """A `path:line` citation no longer points at what it cites.

    ## Why it matters

    Lines move, and the old number still names a line, so nothing looks broken. This check follows
    each citation in the specs, `docs/` and `documentation.sources` through git, and looks for the
    symbol that its sentence names. Citations that moved make one finding for each cited file.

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

    Run `proof cite fix` for those that moved. `proof cite check` shows each of the others with its
    claim and its cited lines.

    ## What it does not check

    What code means: no model runs here, so use `proof cite check --judge` for that. Quoted history
    (`lifecycle`, review comments) and fenced code are left alone. Without git history, as in a
    shallow clone, it cannot see that lines moved, and says so.
    """
    result = citations(project)
    moves = {(c.file, c.line, c.citation): c.moved_to for c in result.citations if c.moved_to}
    moved, others = defaultdict(list), defaultdict(list)
    for failure in result.failed_citations:
        if to := moves.get((failure.file, failure.line, failure.citation)):
            moved[to.path].append(failure)
        else:
            others[_key(failure)].append(failure)
    owners = {r.path: r.id for r in project.requirements.values()} if others else {}
    for key, failures in sorted(others.items(), key=lambda item: item[1][0].suggested_action):
        yield _wrong(key, failures, owners.get(failures[0].file))
    for path, failures in sorted(moved.items(), key=lambda item: (-len(item[1]), item[0])):
        yield _moved(path, failures)
    yield from _not_checked(result)
    yield Summary(_summary(result, sum(map(len, moved.values()))), len(result.citations))


def _key(failure: FailedCitation) -> str:
    claim = hashlib.sha256(_NUMBERS.sub("", failure.claim_text).encode("utf-8", "replace"))
    cited = f"{failure.file}->{failure.citation.source}"
    return f"{failure.failure_type}:{cited}:{claim.hexdigest()[:8]}"


def _locations(failures: list[FailedCitation]) -> tuple[Location, ...]:
    return tuple(dict.fromkeys(Location(failure.file, failure.line) for failure in failures))


def _wrong(key: str, failures: list[FailedCitation], owner: str | None) -> Finding:
    first = failures[0]
    reasoning = f" ({first.llm_reasoning})" if first.llm_reasoning else ""
    more = f" (and {len(failures) - 1} more like it)" if failures[1:] else ""
    return Finding(
        f"{first.citation}: {first.failure_reason}{reasoning}{more}",
        requirements=(owner,) if owner else (),
        locations=_locations(failures),
        fix=_ADVICE[first.suggested_action],
        key=key,
        details=(
            f"claim: {shorten(first.claim_text, 300)}",
            *([f"cited: {shorten(first.cited_code, 300)}"] if first.cited_code else []),
            *(f"{failure.citation}: {failure.failure_reason}" for failure in failures[1:]),
        ),
    )


def _moved(path: str, failures: list[FailedCitation]) -> Finding:
    first = failures[0]
    message = f"{first.citation} moved to {first.correct_citation}"
    return Finding(
        f"{len(failures)} citations of {path} moved" if failures[1:] else message,
        locations=_locations(failures),
        fix="Run `proof cite fix`.",
        key=f"moved:{path}",
        parts=tuple(map(_key, failures)),
        details=tuple(f"{f.file}:{f.line}: {f.citation} → {f.correct_citation}" for f in failures),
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
        "wrong or in doubt": len(result.failed_citations) - moved,
        "of unknown drift": sum(c.drift is Drift.UNKNOWN for c in result.citations),
        "unjudged": result.counts["unjudged"],
    }
    parts = [f"{count} {name}" for name, count in counts.items() if count]
    lead = [] if result.failed_citations else ["none failed"]
    return f"{len(result.citations)} citation(s): {', '.join(lead + parts)}"
