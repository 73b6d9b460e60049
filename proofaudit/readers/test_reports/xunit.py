"""The XML of xUnit.net."""

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.io.xml_tree import parse_xml
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    first_line,
    latest,
)

_OUTCOMES = {"Pass": Outcome.PASSED, "Skip": Outcome.SKIPPED, "NotRun": Outcome.SKIPPED}


def _read(path: str, text: str) -> ReportReading:
    found, stamps = ReportReading(), []
    for assembly in parse_xml(text, path).iter("assembly"):
        started = f"{assembly.get('run-date')}T{assembly.get('run-time')}"
        stamps.append(assembly.get("finish-rtf") or started)
        failed = 0
        # An error is the failed cleanup of a class, a collection or the assembly.
        for test in (*assembly.iter("test"), *assembly.iter("error")):
            names = test.get("method") or test.get("name", ""), test.get("type", "")
            if test.tag == "error":
                names = ("", names[0]) if "class" in names[1] else (names[0] or names[1], "")
            outcome = _OUTCOMES.get(test.get("result", ""), Outcome.FAILED)
            message = first_line(test.findtext("failure/message") or test.findtext("reason"))
            row = len(found.cases)
            found.cases.append(ReportedCase(*names, (), "", outcome, message, path, row))
            failed += outcome is Outcome.FAILED
        counts = (assembly.get(key, "") for key in ("failed", "errors"))
        found.unshown += max(0, sum(int(x[:9]) for x in counts if x.isdecimal()) - failed)
    found.ran_by = latest(stamps)
    return found


XUNIT = ReportFormat("xUnit.net XML", _read, roots=("assemblies", "assembly"))
