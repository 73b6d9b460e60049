import shlex

from proofaudit.api import (
    CheckResult,
    Finding,
    Location,
    Notice,
    Project,
    Report,
    Severity,
    SharedFact,
    Stage,
    Status,
    Summary,
    check,
    counted,
)
from proofaudit.api.since import BaseRevision, LostRecord, closed_without_record, lost_records


# Implements: SW-REQ-622
@check(stage=Stage.SPEC, severity=Severity.ERROR, needs_base=True)
def nothing_lost(project: Project, base: BaseRevision) -> Report:
    """A change leaves the audit with less to see than the base revision had.

    ## Why it matters

    A finding also goes away when its evidence does. Under `--since`, whatever `--check` or
    `--stage` selects, this reports:

    | Loss | Severity |
    |---|---|
    | A check that ran at the base no longer can, unless its items were closed. | that check's |
    | A record or an open issue under `proof/` is gone or damaged, or lacks a part. | error |
    | A live requirement has a terminal status, and no reason for it in its history. | error |

    A notice names the checks that examine fewer things than they did.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```console
    $ proof req approve SYS-REQ-001 --by approver --reason "Agreed."
    $ git init -q && git add . && git commit -qm "Approve"
    $ rm proof/approvals/SYS-REQ-001/*
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```console
    $ git init -q && git add . && git commit -qm "Start"
    $ proof req retire SYS-REQ-001 --by reviewer --reason "No longer needed."
    ```

    ## How to fix

    Put back what is gone. If the loss is meant, waive it by the requirement's or the check's id:
    `proof waive nothing_lost --scope ID`.

    ## What it does not check

    Deleted requirements (`deletion_without_retirement`), settings and waivers
    (`gate_not_loosened`), and test reports, of which the base has none.
    """
    findings = [_lost_check(project, old, new) for old, new in base.results if _is_lost(old, new)]
    findings += map(_lost_record, lost_records(base.project, project))
    for closed in closed_without_record(base.project, project):
        findings.append(
            Finding(
                f"{closed.id} is now {closed.status}, with no record of why",
                requirements=(closed.id,),
                locations=(closed.at("status"),),
                fix="Set the status back and run `proof req retire` or `proof req supersede`, or "
                "add an entry with `to` and `reason` to `lifecycle.change_history`.",
                key=f"{closed.id} closed",
                instance_of=SharedFact("requirements were closed with no record of why"),
            )
        )
    yield from findings
    fewer = [
        f"{new.id} {old.examined} → {new.examined}"
        for old, new in base.results
        if not new.unfinished and new.examined < old.examined
    ]
    if fewer:
        yield Notice(f"Fewer things were examined than at the base: {', '.join(fewer)}")
    lost = counted(len(findings), "thing") if findings else "nothing"
    yield Summary(f"{lost} lost since the base", len(base.results))


def _is_lost(old: CheckResult, new: CheckResult) -> bool:
    return new.status is Status.SKIPPED and not old.unfinished and old.examined > 0


def _lost_check(project: Project, old: CheckResult, new: CheckResult) -> Finding:
    return Finding(
        f"{new.id} ran at the base ({old.summary}), and no longer can: {new.summary}",
        locations=(Location(project.config.path),),
        fix=f"Put back what it examined, or run `proof waive nothing_lost --scope {new.id}`.",
        key=new.id,
        severity=new.weight,
    )


def _lost_record(lost: LostRecord) -> Finding:
    what = f"`{lost.part}` in the record" if lost.part else "the record"
    owner = f" of {lost.requirement}" if lost.requirement else ""
    fate = "can no longer be read" if lost.is_damaged else "is gone"
    return Finding(
        f"{what}{owner} {fate}, so what it vouched for is no longer checked",
        requirements=(lost.requirement,) if lost.requirement else (),
        locations=(Location(lost.path),),
        fix=f"Restore {shlex.quote(lost.path)} from the base, or record the decision again.",
        key=f"{lost.path} {lost.part}".strip(),
    )
