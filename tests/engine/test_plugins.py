import re
import subprocess
import sys

import pytest

PLUGIN = """\
from proofaudit.api import Finding, Severity, Stage, check

@check(stage=Stage.SPEC, severity=Severity.WARNING)
def {name}(project):
    yield Finding("seen")
    {then}
"""


@pytest.fixture
def project(tree):
    tree.req("STK-REQ-001")
    tree.configure("plugins: own.py")
    return tree


# Verifies: SW-REQ-005
def test_a_local_file_runs_only_on_request(project):
    project.write("own.py", PLUGIN.format(name="own", then="pass"))
    before = project.contents()
    out = project.proof("audit").out
    assert "seen" not in out
    assert "only with --local-plugins: own.py" in out
    assert project.messages("own", "--local-plugins") == ["seen"]
    assert project.contents() == before


# Verifies: SW-REQ-004
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (PLUGIN.format(name="own", then="1 / 0"), "ZeroDivisionError"),
        (PLUGIN.format(name="own", then="raise SystemExit(0)"), "SystemExit"),
        (PLUGIN.format(name="own", then="yield 'text'"), "a check yields Finding"),
        (PLUGIN.format(name="validate_passes", then="pass"), "already taken"),
        ("import nowhere", "could not be loaded"),
        ("x = 1", "holds no check"),
    ],
)
def test_a_crash_is_reported_and_the_other_checks_run(project, source, cause):
    project.write("own.py", source)
    outcome = project.proof("audit", "--local-plugins", "--format", "json")
    checks = outcome.json("audit")["checks"]
    [crashed] = [check for check in checks if check["status"] == "crashed"]
    assert outcome.code == 3
    assert cause in crashed["summary"]
    assert {"id": "quality_clean", "status": "passed"}.items() <= next(
        c for c in checks if c["id"] == "quality_clean"
    ).items()


@pytest.mark.tools
def test_the_documented_package_installs_and_runs(tree, make_tree, repository, tmp_path):
    package = make_tree("package")
    page = (repository / "docs/writing-a-check.md").read_text("utf-8")
    package.follow(re.sub("```console", "```sh", page))
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--target",
        tmp_path / "site",
        package.root,
    ]
    subprocess.run(install, check=True)
    tree.contract("INT-REQ-001")
    outcome = tree.process("audit", env={"PYTHONPATH": str(tmp_path / "site")})
    assert outcome.code == 1
    assert "INT-REQ-001 has no owner" in outcome.out
