"""Visual Studio's TRX, which `dotnet test --logger trx` writes."""

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.io.xml_tree import parse_xml
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    first_line,
    latest,
)

_OUTCOMES = {
    **dict.fromkeys(("Passed", "Warning"), Outcome.PASSED),
    **dict.fromkeys(("NotExecuted", "Inconclusive", "Pending"), Outcome.SKIPPED),
    **dict.fromkeys(("InProgress", "Completed", "PassedButRunAborted"), Outcome.NO_RESULT),
}
_UNFINISHED = ("Aborted", "Timeout", "InProgress", "Disconnected")


def _read(path: str, text: str) -> ReportReading:
    run = parse_xml(text, path)
    found = ReportReading(ran_by=latest(times.get("finish") for times in run.iter("Times")))
    methods = {
        test.get("id"): method.attrib
        for test in run.iter("UnitTest")
        for method in test.iter("TestMethod")
    }
    for result in run.iter("UnitTestResult"):
        method = methods.get(result.get("testId"), {})
        # The name of a result may be any display name; that of its definition is the method's.
        name = method.get("name") or result.get("testName", "")
        classname = method.get("className", "").partition(",")[0]
        # The format leaves out its default, which is Error.
        outcome = _OUTCOMES.get(result.get("outcome", ""), Outcome.FAILED)
        message = first_line(result.findtext("Output/ErrorInfo/Message"))
        row = len(found.cases)
        found.cases.append(ReportedCase(name, classname, (), "", outcome, message, path, row))
    failed = sum(case.outcome is Outcome.FAILED for case in found.cases)
    for summary in run.iter("ResultSummary"):
        notes = " ".join(x.findtext("Text", "") for x in summary.iter("RunInfo"))
        if summary.get("outcome") in _UNFINISHED or "test run was aborted" in notes:
            found.cut_short = "its run was aborted"
        counts = (x.get(key, "") for x in summary.iter("Counters") for key in ("failed", "error"))
        claimed = sum(int(count[:9]) for count in counts if count.isdecimal())
        has_failed = summary.get("outcome") in ("Failed", "Error") and not found.cut_short
        found.unshown = max(0, claimed - failed, has_failed - failed)
    return found


TRX = ReportFormat("TRX", _read, roots=("TestRun",))
