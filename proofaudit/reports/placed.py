"""What an audit has to say, each at a line of the repository, for the formats that CI reads."""

import hashlib
import json
import os
import posixpath
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding, Status
from proofaudit.model.spelling import cut, listing
from proofaudit.project.project import Project, fact
from proofaudit.reports.verdict import LOOSENS, UNSEEN

AUDIT = "audit"
"""Stands in place of a check's id for what concerns the whole audit."""
# A group's message names every member, and is repeated for each of them.
_LONGEST_TEXT = 1000
_LONGEST_CAUSE = 200


class Member(Struct, frozen=True):
    """A finding at one of its places."""

    finding: ReportedFinding
    places: tuple[Location, ...]
    index: int
    fingerprint: str
    """Unique in a report. It lasts when lines move, and when other members come or go."""
    cause_line: Sequence[str] = ()

    @property
    def place(self) -> Location:
        return self.places[self.index]


class Remark(Struct, frozen=True):
    """A crash, a skip or a notice. An error is one that leaves the audit incomplete."""

    check: str
    kind: str
    severity: Severity
    text: str


# Implements: SW-REQ-401
def places_of(finding: ReportedFinding, project: Project) -> tuple[Location, ...]:
    """From the top of the repository. A finding with no place in it stands at proof.yaml."""
    places: dict[Location, None] = {}
    for location in finding.locations:
        path = posixpath.normpath(posixpath.join(_prefix(project), location.path))
        if not os.path.isabs(path) and path.partition("/")[0] != "..":
            places[Location(path, max(location.line, 1))] = None
    return tuple(places) or (config_place(project),)


def config_place(project: Project) -> Location:
    return Location(_prefix(project) + project.config.path)


def members(result: AuditResult, project: Project) -> list[Member]:
    """Most urgent first, and each finding once before any comes again: consumers cut lists off."""
    found = []
    seen: Counter[tuple[str, ...]] = Counter()
    causes = shared_causes(result)
    for finding in result.findings:
        places, cause = places_of(finding, project), cause_line(finding, causes)
        for index, place in enumerate(places):
            identity = (finding.check, finding.key, place.path)
            seen[identity] += 1
            found.append(Member(finding, places, index, digest(*identity, seen[identity]), cause))
    return sorted(found, key=lambda x: (*urgency(x.finding), x.index > 0, bool(x.finding.follows)))


def urgency(finding: ReportedFinding) -> tuple[bool, bool, int]:
    return not finding.counts, finding.waiver is not None, -finding.severity.rank


# Implements: SW-REQ-402
def remarks(result: AuditResult) -> list[Remark]:
    found = [remark for check in result.checks for remark in remarks_on(check, result)]
    found += [Remark(AUDIT, "notice", Severity.INFO, clipped(text)) for text in result.notices]
    for stage in result.unchecked_stages:
        text = f"no check ran in the {stage} stage, so it is not cleared"
        found.append(Remark(AUDIT, "unchecked", Severity.ERROR, text))
    return sorted(found, key=lambda remark: -remark.severity.rank)


def loosened(result: AuditResult, project: Project) -> list[tuple[Location, str]]:
    """What the change loosens, each as a sentence at its place in the repository."""
    return [
        (
            Location(_prefix(project) + entry.location.path, entry.location.line),
            clipped(f"{LOOSENS}: {entry.text}"),
        )
        for entry in result.loosened
    ]


def remarks_on(check: CheckResult, result: AuditResult) -> Iterator[Remark]:
    if check.unfinished:
        is_fatal = check.unfinished is Status.CRASHED or check.id in result.named
        severity = Severity.ERROR if is_fatal else Severity.INFO
        cause = clipped(check.summary.removeprefix("crashed: "))
        yield Remark(check.id, check.status, severity, f"{check.id} {check.status}: {cause}")
    for notice in check.notices:
        if not notice.verbose_only:
            yield Remark(check.id, "notice", Severity.INFO, clipped(f"{check.id}: {notice.text}"))


def set_aside(finding: ReportedFinding) -> str:
    """Why it does not count, or nothing."""
    if waiver := finding.waiver:
        by = f" by {waiver.by}" if waiver.by else ""
        until = f" until {waiver.expires}" if waiver.expires else ""
        return clipped(f"waived{by}{until}: {waiver.reason}")
    return "known at the base revision" if finding.new is False else ""


def shared_causes(result: AuditResult) -> dict[str, str]:
    """The text of each cause that has more than one finding, by its id."""
    return {x.id: x.text for x in result.causes if len(x.findings) + len(x.followers) > 1}


def cause_line(finding: ReportedFinding, causes: Mapping[str, str]) -> list[str]:
    """Nothing for a finding that is its own cause."""
    cause = causes.get(finding.cause, finding.message)
    return [] if cause == finding.message else [f"Cause: {clipped(cause, _LONGEST_CAUSE)}"]


def sentences(member: Member) -> list[str]:
    """The message, then the waiver, or the fix and the cause."""
    finding = member.finding
    if finding.waiver:
        return [clipped(finding.message), f"({set_aside(finding)})"]
    # CI can point only at files of its own repository.
    outside = [str(place) for place in finding.locations if place.path.startswith("../")]
    lead = f"{UNSEEN.capitalize()}: " if finding.leaves_incomplete else ""
    return [
        lead + clipped(finding.message),
        *([clipped(f"Outside this project: {listing(outside, 20)}")] if outside else []),
        *([f"Fix: {clipped(finding.fix)}"] if finding.fix else []),
        *member.cause_line,
    ]


def clipped(text: str, longest: int = _LONGEST_TEXT) -> str:
    return cut(text, longest)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


@fact
def _prefix(project: Project) -> str:
    if project.git:
        return project.git.prefix
    # A CI image may hold a checkout and no git.
    for folder in (project.root, *project.root.parents):
        if os.path.lexists(folder / ".git"):
            return "".join(f"{part}/" for part in project.root.relative_to(folder).parts)
    return ""
