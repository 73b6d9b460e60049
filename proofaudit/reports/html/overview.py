"""What the page opens on. It is plain HTML, so that it needs no script."""

import shlex
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from proofaudit.model.advice import NextStep, RootCause
from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult, Status
from proofaudit.model.spelling import shorten
from proofaudit.reports.verdict import counted, first_steps, mark, totals_line, verdict_line

_FIRST_STEPS = 5
_LATER_STEPS = 45
_CAUSES_IN_A_STEP = 3


@dataclass(frozen=True, slots=True)
class ShownStep:
    rank: int
    step: NextStep
    causes: list[RootCause]
    more: int
    """How many causes are not shown."""
    commands: list[str]
    """Any one of them does it."""


# Implements: SW-REQ-827
def overview(result: AuditResult) -> dict[str, Any]:
    stages = [(s, [check for check in result.checks if check.stage is s]) for s in Stage]
    return {
        "result": result,
        "totals_line": totals_line(result),
        "verdict_line": verdict_line(result),
        "unfinished": [
            check
            for check in result.checks
            if check.status is Status.CRASHED or (check.unfinished and check.id in result.named)
        ],
        "blind_spots": list({x.message: x for x in result.blind_spots}.values()),
        **_steps(result),
        "stages": [(stage.heading.title(), checks) for stage, checks in stages if checks],
        "counted": counted,
        "mark": mark,
        "shorten": shorten,
    }


# Implements: SW-REQ-826
def _steps(result: AuditResult) -> dict[str, list[ShownStep]]:
    ranks = {x: rank for rank, step in enumerate(result.steps, 1) for x in step.clears}
    causes = defaultdict(list)
    for cause in sorted(result.causes, key=lambda x: -len(x.findings) - len(x.followers)):
        for rank in {ranks.get(name) for name in cause.findings}:
            causes[rank].append(cause)

    def shown(step: NextStep) -> ShownStep:
        rank = ranks[step.clears[0]]
        some = causes[rank][:_CAUSES_IN_A_STEP]
        commands = step.choices or [step.command] * (not step.by_hand)
        more = len(causes[rank]) - len(some)
        return ShownStep(rank, step, some, more, list(map(shlex.join, commands)))

    first = first_steps(result.steps, result, _FIRST_STEPS)
    later = [x for x in result.steps[: _FIRST_STEPS + _LATER_STEPS] if x not in first]
    return {"steps": list(map(shown, first)), "later_steps": list(map(shown, later))}
