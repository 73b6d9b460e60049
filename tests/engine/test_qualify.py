"""`proof qualify` tells a sound installation from a broken one."""

import pytest

from proofaudit import __version__

CHECK = "--check=links_resolve"


# Verifies: SW-REQ-763
def test_the_report_names_the_installation_and_each_result(tree):
    outcome = tree.proof("qualify", "--check=deletion_without_retirement", "-o", "report.md")
    report = tree.read("report.md")
    assert (outcome.code, report.count("| holds |")) == (0, 2)
    for part in (__version__, "networkx", "**What it does not check.**", "Left out of this run"):
        assert part in report


@pytest.mark.parametrize(
    ("file", "old", "new", "holding"),
    [
        ("checks/links_resolve.py", "in project.trace.dangling:", "in ():", [False, True]),
        ("checks/links_resolve.py", "in project.trace.dangling:", "in 1 / 0:", [False, False]),
        ("model/result.py", "return ExitCode.ERRORS", "return ExitCode.PASSED", [False, True]),
    ],
)
def test_a_broken_installation_fails(tree, package_copy, file, old, new, holding):
    (package_copy / file).write_text(
        (package_copy / file).read_text("utf-8").replace(old, new), "utf-8"
    )
    outcome = tree.process(
        "qualify", CHECK, "--format=json", env={"PYTHONPATH": str(package_copy.parent)}
    )
    (check,) = outcome.json("qualify")["checks"]
    assert (outcome.code, [result["holds"] for result in check["results"]]) == (1, holding)
