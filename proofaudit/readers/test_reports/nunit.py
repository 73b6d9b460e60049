"""The XML of NUnit 2 and of NUnit 3 and later."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.io.xml_tree import parse_xml
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    failed_together,
    first_line,
    latest,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_OUTCOMES = {
    **dict.fromkeys(("Passed", "Success", "Warning"), Outcome.PASSED),
    **dict.fromkeys(("Skipped", "Ignored", "Inconclusive"), Outcome.SKIPPED),
}


def _read(path: str, text: str) -> ReportReading:
    run = parse_xml(text, path)
    found = ReportReading(list(_cases(path, run)), ran_by=latest([run.get("end-time")]))
    if run.get("label") == "Cancelled":
        found.cut_short = "its run was cancelled"
    has_failed = run.get("result", "").startswith("Failed")
    found.unshown = int(has_failed and all(x.outcome is not Outcome.FAILED for x in found.cases))
    return found


def _cases(path: str, parent: "Element") -> Iterator[ReportedCase]:
    for child in parent:
        if child.tag == "test-case":
            yield _case(path, child, child.get("methodname") or _full_name(child))
        elif child.tag in ("test-suite", "results"):
            cases, own = list(_cases(path, child)), _case(path, child, "")
            has_own_fault = child.get("site") in ("SetUp", "TearDown") or not any(
                case.outcome is Outcome.FAILED for case in cases
            )
            # A suite's failure from `Parent` is told by that parent.
            is_failed = child.tag == "test-suite" and own.outcome is Outcome.FAILED
            if is_failed and has_own_fault and child.get("site") != "Parent":
                cases = failed_together(cases, own.message) or [
                    _case(path, child, _full_name(child))
                ]
            yield from cases


def _case(path: str, element: "Element", name: str) -> ReportedCase:
    result = element.get("result") or ("Success" if element.get("success") == "True" else "")
    is_left_out = not result and element.get("success") is None
    outcome = Outcome.SKIPPED if is_left_out else _OUTCOMES.get(result, Outcome.FAILED)
    message = first_line(element.findtext("failure/message") or element.findtext("reason/message"))
    # Rows of data share their method's name, and are no tries of one case.
    row = int(outcome is Outcome.SKIPPED)
    return ReportedCase(name, element.get("classname", ""), (), "", outcome, message, path, row)


def _full_name(element: "Element") -> str:
    return element.get("fullname") or element.get("name", "")


NUNIT = ReportFormat("NUnit XML", _read, roots=("test-run", "test-results", "test-suite"))
