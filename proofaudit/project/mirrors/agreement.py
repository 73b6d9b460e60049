"""Whether the two sides of a mirror give the same outputs for the same cases."""

from pathlib import Path

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.mirror import CaseFiles, Mirror
from proofaudit.model.spelling import listing
from proofaudit.project.mirrors.outputs import OutputComparer, OutputDifference
from proofaudit.project.mirrors.records import records_of
from proofaudit.project.mirrors.sides import MirrorSide, side_of
from proofaudit.project.project import Project, fact
from proofaudit.project.results.report_age import ReportAge
from proofaudit.readers.io.text import read_bytes
from proofaudit.readers.mirrors.cases import MAX_CASES_BYTES, CaseReading, RecordedCase, read_cases
from proofaudit.readers.test_reports.report_format import ReportReading

_PROGRESS_STEP = 1000


class DifferingCase(Struct, frozen=True):
    name: str
    locations: tuple[Location, ...]
    difference: OutputDifference
    outputs: tuple[str, ...]
    """Their digests."""
    was_accepted: bool
    """With other outputs than these."""


class Agreement(Struct):
    total: int = 0
    agreeing: int = 0
    accepted: list[DifferingCase] = []
    differing: list[DifferingCase] = []
    lacking: dict[str, list[str]] = {}
    """By file, the cases that only the other has."""
    void: dict[str, str] = {}
    """By file, why nothing in it counts as agreement."""
    faults: list[InputError] = []


def agreement_of(project: Project, mirror: Mirror) -> Agreement | None:
    """None if the mirror names no cases."""
    known = _agreements(project)
    if mirror.cases and mirror.name not in known:
        known[mirror.name] = _compare(project, mirror, mirror.cases)
    return known.get(mirror.name)


@fact
def _agreements(project: Project) -> dict[str, Agreement]:
    return {}


# Implements: SW-REQ-775
def _compare(project: Project, mirror: Mirror, files: CaseFiles) -> Agreement:
    records = records_of(project, mirror, "cases")
    found, readings = Agreement(faults=records.faults), []
    for path, component in ((files.old, mirror.old), (files.new, mirror.new)):
        try:
            readings.append(read_cases(path, _content(project, path)))
        except InputError as error:
            found.faults.append(error)
            continue
        if cause := _why_void(project, path, readings[-1], side_of(project, component)):
            found.void[path] = cause
    if len(readings) < 2 or not all(reading.cases for reading in readings):
        return found
    olds, news = (reading.cases for reading in readings)
    if _file(project, files.old).samefile(_file(project, files.new)):
        found.void[files.new] = f"is the same file as {files.old}"
    for path, held, other in ((files.old, olds, news), (files.new, news, olds)):
        if lacking := [name for name in other if name not in held]:
            found.lacking[path] = lacking
    found.total = len(olds.keys() | news.keys())

    comparer = OutputComparer(files)
    for done, (name, old) in enumerate(olds.items(), 1):
        if project.cache.progress and (done % _PROGRESS_STEP == 0 or done == len(olds)):
            project.cache.progress("Comparing cases", done, len(olds))
        if (new := news.get(name)) is None:
            continue
        if not (difference := _not_comparable(old, new) or comparer.first_difference(old, new)):
            found.agreeing += not found.void
            continue
        outputs, decision = (
            (comparer.digest(old), comparer.digest(new)),
            records.decisions.get(name),
        )
        places = (Location(files.new, new.line), Location(files.old, old.line))
        holds = decision is not None and decision.outputs == outputs
        case = DifferingCase(name, places, difference, outputs, bool(decision) and not holds)
        (found.accepted if holds else found.differing).append(case)
    return found


def _file(project: Project, path: str) -> Path:
    holder, own = project.holder_of(path)
    return holder.root / own


def _content(project: Project, path: str) -> bytes:
    holder, own = project.holder_of(path)
    try:
        return read_bytes(holder.root, own, MAX_CASES_BYTES)
    except InputError as error:
        raise InputError(path, error.line, error.cause) from None


def _not_comparable(old: RecordedCase, new: RecordedCase) -> OutputDifference | None:
    """Two time-outs, or two failed tests, do not show that the programs do the same."""
    if old.input_digest and new.input_digest and old.input_digest != new.input_digest:
        return OutputDifference("input", "one input", "another")
    if old.error or new.error:
        return OutputDifference("result", old.error or "succeeded", new.error or "succeeded")
    return None


def _why_void(project: Project, path: str, reading: CaseReading, side: MirrorSide) -> str:
    cases = reading.cases.values()
    if not cases:
        return "is empty"
    if all(case.exit and case.output() == "" for case in cases):
        return "holds only failures with no output"
    if not side.files:
        return f"cannot be held against the code of {side.title}, since none was found"
    if reading.code_digests:
        is_current = reading.code_digests == {side.digest}
        return "" if is_current else f"is older than the code of {side.title}"
    holder, own = project.holder_of(path)
    report = own if holder is side.home else str(holder.root / own)
    age = ReportAge(side.home, {report: reading.report or ReportReading()}, side.paths)
    changed = [file for file in side.paths if age.has_changed(file, report)]
    return f"is older than {listing(changed, most=3)}" if changed else ""
