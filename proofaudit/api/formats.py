"""What the tools of other formats demand of their own projects."""

from proofaudit.api.definition import Report, Skip
from proofaudit.model.finding import Summary
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import counted
from proofaudit.project.project import Project
from proofaudit.readers.specs.spec_format import ToolRule, spec_format

__all__ = ["ToolRule", "how_to_close", "report_on"]


def report_on(project: Project, rule: ToolRule, noun: str, absent: str) -> Report:
    """A check's whole report. `noun` is what it examines, and `absent` says why there is none."""
    examined = sum(reading.examined[rule] for reading in project.readings)
    if not examined:
        raise Skip(absent)
    findings = [finding for reading in project.readings for finding in reading.findings[rule]]
    yield from findings
    found = counted(len(findings), "finding") if findings else "nothing wrong"
    yield Summary(f"{found} in {counted(examined, noun)}", examined)


def how_to_close(item: Requirement) -> str:
    """What to do in its own file, as in "set `active: false`"."""
    return spec_format(item.spec.format).closing
