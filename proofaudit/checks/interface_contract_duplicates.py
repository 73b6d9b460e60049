from collections import defaultdict

from proofaudit.api import (
    Finding,
    Interface,
    Notice,
    Project,
    Report,
    Requirement,
    Severity,
    Stage,
    Summary,
    agreeing,
    check,
    fold,
    one_line,
    side_by_side,
)
from proofaudit.api.interfaces import choice_between, how_to_choose, is_ours_to_report


# Implements: SW-REQ-002
@check(stage=Stage.SPEC, severity=Severity.WARNING, always_runs=True)
def interface_contract_duplicates(project: Project) -> Report:
    """Two live contracts describe the same caller, callee and signature.

    ## Why it matters

    Somebody updates one and leaves the other, and producer and consumer drift apart.

    Every live requirement with an `interface:` block takes part, whichever spec it is filed
    under. Caller, callee and signature are compared trimmed, with runs of whitespace as one
    space, and without case. Contracts with no caller are a bucket of their own. Different
    callers of one callee are a multi-consumer surface, and pass. The check cannot be disabled.

    ## Failing example

    ```yaml title="specs/interface/requirements/INT-REQ-015.req.yaml"
    id: INT-REQ-015
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-022.req.yaml"
    id: INT-REQ-022
    status: draft
    interface: {caller: Auth, callee: user, signature: "get  /users/{id}"}
    ```

    ## Passing example

    ```yaml title="specs/interface/requirements/INT-REQ-015.req.yaml"
    id: INT-REQ-015
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-022.req.yaml"
    id: INT-REQ-022
    status: approved
    interface: {caller: billing, callee: user, signature: "GET /users/{id}"}
    ```

    ## How to fix

    The finding says how many things cite each member and how much it says; `--verbose` sets them
    side by side. Choose the one to keep, and for each other run `proof req supersede DUP
    --replacement KEEP --merge`. The check never chooses for you.

    ## What it does not check

    Contracts that differ in spelling, such as `{id}` and `:id`
    (`interface_contract_near_duplicates`); contracts with no callee or signature, which
    `--verbose` lists (`interface_control_document`); whether the call exists
    (`interface_signature_resolves`); whether every call has a contract (`interface_coverage`);
    whether the code has changed (`interface_staleness_clean`).
    """
    groups: dict[tuple[str, ...], list[tuple[Requirement, Interface]]] = defaultdict(list)
    not_grouped: list[Notice] = []
    for requirement in (*project.live, *(x for x in project.other_items.values() if x.is_live)):
        if "interface" not in requirement.data and requirement.spec.type != "interface":
            continue
        call = requirement.interface
        if call and call.callee.strip() and call.signature.strip():
            key = tuple(map(fold, (call.caller, call.callee, call.signature)))
            groups[key].append((requirement, call))
        elif not requirement.repository:
            not_grouped.append(_why_not_grouped(requirement))

    duplicates = {
        key: group
        for key, group in groups.items()
        if len(group) > 1 and is_ours_to_report(x for x, _ in group)
    }
    for key, group in duplicates.items():
        members = [requirement for requirement, _ in group]
        ids = tuple(member.id for member in members)
        lowest = group[0][1]
        spelling = _call(*map(one_line, (lowest.caller, lowest.callee, lowest.signature)))
        yield Finding(
            f"{spelling} shared by {', '.join(ids)}",
            requirements=ids,
            locations=tuple(member.at("interface") for member in members),
            fix=how_to_choose(project, members),
            key=_call(*key),
            comparison=side_by_side(project, members),
            one_may_stay=True,
            remedy=choice_between(members),
        )
    if not_grouped:
        lacking = agreeing(len(not_grouped), "contract", "lacks", "lack")
        yield Notice(f"{lacking} a callee or signature; see --verbose")
        yield from not_grouped
    # Scripts look for these very words, so the plural stays as it was released.
    found = f"{len(duplicates)} duplicate interface contract group(s)"
    examined = sum(map(len, groups.values()))
    yield Summary(found if duplicates else "0 duplicate interface contracts", examined)


def _call(caller: str, callee: str, signature: str) -> str:
    return f"{caller or '(no caller)'}→{callee}: {signature}"


def _why_not_grouped(contract: Requirement) -> Notice:
    empty = (
        part for part in ("callee", "signature") if not contract.text("interface", part).strip()
    )
    missing = " and no ".join(empty) if contract.interface else "interface block"
    return Notice(
        f"not grouped: {contract.id} has no {missing} ({contract.path})", verbose_only=True
    )
