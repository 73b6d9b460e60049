"""How a check is declared."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from proofaudit.model.config import Config
from proofaudit.model.finding import Finding, Notice, Severity, Stage, Summary
from proofaudit.model.result import CheckResult

Report = Iterator[Finding | Notice | Summary]
ResultOf = Callable[[str], CheckResult | None]
"""Another check's result by its id, or None if there is no such check."""

_Body = Callable[..., Iterable[Finding | Notice | Summary]]


class Skip(Exception):
    """Raised by a check that does not apply to a project. The text says why, and what to set up.

    A check that applies and could not look yields a `BlindSpot` instead.
    """


@dataclass(frozen=True, slots=True)
class Check:
    id: str
    stage: Stage
    severity: Severity
    run: _Body
    help: str
    enabled: bool
    always_runs: bool
    waivable: bool
    reads_results: bool
    needs_base: bool = False
    only_where: Callable[[Config], object] | None = None

    @property
    def description(self) -> str:
        return " ".join(self.help.partition("\n\n")[0].split())


def check(
    *,
    stage: Stage,
    severity: Severity,
    enabled: bool = True,
    always_runs: bool = False,
    waivable: bool = True,
    reads_results: bool = False,
    needs_base: bool = False,
    only_where: Callable[[Config], object] | None = None,
) -> Callable[[_Body], Check]:
    """Make a check of a generator. Its name is the id, and its docstring the help page.

    `enabled=False`: runs only if proof.yaml or `--check` asks for it.
    `always_runs`: proof.yaml cannot disable it.
    `waivable=False`: no waiver or baseline sets its findings aside, and its severity is fixed.
    `reads_results`: gets a `ResultOf` as its second argument.
    `needs_base`: runs only under `--since`, and gets an `api.since.BaseRevision` there instead.
    `only_where`: is left out, unless named, where this says that proof.yaml has nothing for it.
    """

    def declare(run: _Body) -> Check:
        page = inspect.getdoc(run) or ""
        flags = (enabled, always_runs, waivable, reads_results, needs_base, only_where)
        return Check(run.__name__, Stage(stage), Severity.parse(severity), run, page, *flags)

    return declare
