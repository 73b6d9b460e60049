from collections.abc import Container

from proofaudit.api import (
    Finding,
    Notice,
    Origin,
    Project,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    agreeing,
    check,
    listing,
)
from proofaudit.api.code import Covered, Role, code_links, coverage, verified_without_tests
from proofaudit.api.verifications import unknown_methods, verifications

_MARKERS = {"verified": "`Verifies: ID` above a test", "implemented": "`Implements: ID` above code"}
_ASPECTS: dict[str, str] = {Role.VERIFIES: "verified", Role.IMPLEMENTS: "implemented"}


# Implements: SW-REQ-106
@check(stage=Stage.VERIFY, severity=Severity.WARNING)
def coverage_met(project: Project) -> Report:
    """Nothing verifies, or nothing implements, a live requirement.

    ## Why it matters

    A requirement is covered by a link of its own, or when all its live children are. Assumptions
    need neither kind of link, and constraints need no implementation. Each level must be covered
    in full, unless proof.yaml sets a percentage for it:

    ```yaml
    checks:
      coverage_met:
        thresholds:
          stakeholder: 80
          software: {verified: 95, implemented: 50}
    ```

    A value such as `0.9` is refused unless it ends in `%`. A notice names the requirements that
    are verified only by `verified_by_extra` entries with no test in them, such as a manual record.

    ## Failing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="cart.py"
    # Implements: SW-REQ-001
    def total(prices):
        return sum(prices)
    ```

    ## Passing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="cart.py"
    # Implements: SW-REQ-001
    def total(prices):
        return sum(prices)
    ```

    ```python title="test_cart.py"
    # Verifies: SW-REQ-001
    def test_total():
        assert total([1, 2]) == 3
    ```

    ## How to fix

    Link a test or code, or set `req_type` to `assumption` or `constraint` where that is what it
    is. `proof trace coverage` shows each level and component.

    ## What it does not check

    Whether the tests passed (`tests_pass`), and coverage of lines or branches.
    """
    thresholds = _thresholds(project)
    verdicts = verifications(project)
    if not verdicts and all(link.role is Role.DOCUMENTS for link in code_links(project).all()):
        raise Skip("nothing links to code; put `Implements: ID` or `Verifies: ID` in a comment")
    covered = coverage(project)
    slips = {(x.meant, _ASPECTS.get(x.role, "")) for x in code_links(project).near_misses}
    for aspect, states in (("verified", covered.verified), ("implemented", covered.implemented)):
        for level in covered.by_level:
            tally = level.verified if aspect == "verified" else level.implemented
            missing = [x for x in level.requirements if states[x] is Covered.MISSING]
            wanted = thresholds.get((level.name, aspect), 100)
            if missing and 100 * tally.covered >= wanted * tally.needed:
                yield Notice(
                    f"{level.name} meets {wanted:g}%; not {aspect}: {listing(missing)}",
                    verbose_only=True,
                )
                continue
            for identifier in missing:
                below = [x for x in covered.children[identifier] if states[x] is Covered.MISSING]
                own = _methods(project, identifier) if aspect == "verified" else []
                yield Finding(
                    f"{identifier} is not {aspect}"
                    + (f", directly or through {listing(below, most=4)}" if below else ""),
                    requirements=(identifier,),
                    locations=(project.requirements[identifier].at(),),
                    fix=_fix(aspect, own),
                    key=f"{identifier}:{aspect}",
                    follows_from=() if own else _origins(identifier, aspect, below, slips),
                    instance_of=SharedFact(f"requirements are not {aspect}"),
                )
    if untested := verified_without_tests(project):
        yield Notice(
            f"{agreeing(len(untested), 'requirement', 'counts', 'count')} as verified only by "
            f"`verified_by_extra` entries that hold no test: {listing(untested)}"
        )
    verified, implemented = covered.total.verified, covered.total.implemented
    yield Summary(
        f"{verified.covered} of {verified.needed} verified, "
        f"{implemented.covered} of {implemented.needed} implemented",
        verified.needed,
    )


def _origins(
    identifier: str, aspect: str, below: list[str], slips: Container[tuple[str | None, str]]
) -> tuple[Origin, ...]:
    """The gaps below it, or else a marker for it that is nearly right."""
    if not below and (identifier, aspect) in slips:
        return (Origin(identifier, "annotation_validity"),)
    return tuple(Origin(f"{child}:{aspect}", stands="above") for child in below)


def _methods(project: Project, identifier: str) -> list[str]:
    unknown = (f"{x} (unknown)" for x in unknown_methods(project).get(identifier, ()))
    return [*map(str, verifications(project).get(identifier, ())), *unknown]


def _fix(aspect: str, verdicts: list[str]) -> str:
    if verdicts:
        return f"Each method that it names must hold; it has {listing(verdicts)}."
    return f"Put {_MARKERS[aspect]}, for the requirement or for each child."


def _thresholds(project: Project) -> dict[tuple[str, str], float]:
    """Percentages by level and aspect."""
    keys = ("checks", "coverage_met", "thresholds")
    given = project.options("coverage_met").get("thresholds") or {}
    if not isinstance(given, dict):
        raise project.config_error(keys, "must give a percentage for each level, as `software: 80`")
    levels = {spec.type for spec in project.config.specs}
    thresholds = {}
    for level, value in given.items():
        if level not in levels:
            cause = f"is not one of this project's levels: {listing(sorted(levels))}"
            raise project.config_error((*keys, level), cause)
        values = value if isinstance(value, dict) else dict.fromkeys(_MARKERS, value)
        for aspect, text in values.items():
            if aspect not in _MARKERS:
                raise project.config_error(
                    (*keys, level, aspect), "must be `verified` or `implemented`"
                )
            thresholds[level, aspect] = project.percentage((*keys, level), text)
    return thresholds
