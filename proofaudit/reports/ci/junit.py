"""An audit as JUnit XML: a suite for each check, and a case for each finding."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from proofaudit.model.finding import Severity
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding
from proofaudit.project.project import Project
from proofaudit.reports import placed
from proofaudit.reports.escaping.xml_text import xml_characters, xml_document
from proofaudit.reports.verdict import label

_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
_LONGEST_NAME = 200


# Implements: SW-REQ-402
def render(result: AuditResult, project: Project) -> str:
    root = Element("testsuites", name=xml_characters(f"proof audit: {result.project}"))
    if overall := list(_on_the_whole(result, project)):
        SubElement(root, "testsuite", name="gate").extend(overall)
    causes = placed.shared_causes(result)
    for check in result.checks:
        suite = SubElement(root, "testsuite", name=xml_characters(check.id))
        suite.extend(_cases(check, result, project, causes))
        if notices := [r.text for r in placed.remarks_on(check, result) if r.kind == "notice"]:
            SubElement(suite, "system-out").text = xml_characters("\n".join(notices))
    if result.notices:
        suite = SubElement(root, "testsuite", name=placed.AUDIT)
        suite.append(_case(placed.AUDIT, "notices", "skipped", "\n".join(result.notices)))
    for element in (root, *root):
        for name, tag in _COUNTS.items():
            element.set(name, str(sum(1 for _ in element.iter(tag))))
    indent(root)
    return xml_document(tostring(root, encoding="unicode"))


def _on_the_whole(result: AuditResult, project: Project) -> Iterator[Element]:
    for place, text in placed.loosened(result, project):
        yield _case("gate", placed.clipped(text, _LONGEST_NAME), "skipped", f"{text}\n{place}")
    for remark in (remark for remark in placed.remarks(result) if remark.kind == "unchecked"):
        yield _case("gate", remark.text, "error", remark.text)


def _cases(
    check: CheckResult, result: AuditResult, project: Project, causes: Mapping[str, str]
) -> Iterator[Element]:
    if check.unfinished:
        remark = next(placed.remarks_on(check, result))
        outcome = "error" if remark.severity is Severity.ERROR else "skipped"
        yield _case(check.id, check.id, outcome, remark.text)
    elif not check.findings:
        yield _case(check.id, check.id, "system-out", check.summary)
    for finding in check.findings:
        yield _finding(finding, result.fail_level, project, causes)


def _finding(
    finding: ReportedFinding, fail_level: Severity, project: Project, causes: Mapping[str, str]
) -> Element:
    """Only what fails the audit is a failure; no other finding is a pass."""
    places = placed.places_of(finding, project)
    reason = placed.set_aside(finding)
    if not reason and finding.severity.rank < fail_level.rank:
        reason = "below the fail level"
    message = f"{label(finding)}: {finding.message}" + (f" ({reason})" if reason else "")
    fix = [f"Fix: {finding.fix}"] if finding.fix and finding.counts else []
    cause = placed.cause_line(finding, causes)
    # GitLab keeps only the first case of a name, and follows a case from run to run by it.
    name = f"{placed.clipped(finding.key, _LONGEST_NAME)} [{finding.fingerprint}]"
    text = "\n".join([message.replace("\n", " "), *map(str, places), *fix, *cause])
    outcome = "error" if finding.leaves_incomplete else "skipped" if reason else "failure"
    case = _case(finding.check, name, outcome, text)
    case.attrib |= {"file": xml_characters(places[0].path), "line": str(places[0].line)}
    return case


def _case(check: str, name: str, outcome: str, text: str) -> Element:
    case = Element(
        "testcase", classname=xml_characters(f"proof.{check}"), name=xml_characters(name)
    )
    child = SubElement(case, outcome)
    child.text = xml_characters(text)
    if outcome != "system-out":
        child.set("message", placed.clipped(child.text.partition("\n")[0]))
    return case
