"""The hook, the action and the examples, run by the tools that users run them with."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from proofaudit.readers.yaml.values import load_yaml

pytestmark = pytest.mark.tools
SHIPPED = ("pyproject.toml", "README.md", "LICENSE", "action.yml", ".pre-commit-hooks.yaml")


def run(*command, cwd, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, cwd=cwd, env=environment, **pipes)


def read_yaml(file):
    return load_yaml(file.read_text("utf-8"), file.name)


@pytest.fixture
def release(make_tree, repository):
    """A repository of what users fetch."""
    copy = make_tree("release")
    for name in ("proofaudit", "schemas"):
        junk = shutil.ignore_patterns("__pycache__")
        shutil.copytree(repository / name, copy.root / name, ignore=junk)
    for name in SHIPPED:
        shutil.copy(repository / name, copy.root)
    copy.commit()
    return copy


@pytest.fixture
def team(tree):
    """A project with one old error."""
    tree.req("STK-REQ-001")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.req("SYS-REQ-002", "STK-REQ-404")
    tree.commit()
    return tree


# Verifies: SW-REQ-404
def test_the_hook_stops_a_commit_that_only_deletes_a_file(release, team, tmp_path, monkeypatch):
    pytest.importorskip("pre_commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    hook = {"id": "proof-audit", "args": ["--since", "HEAD"]}
    source = {"repo": str(release.root), "rev": release.git("rev-parse", "HEAD"), "hooks": [hook]}
    team.write(".pre-commit-config.yaml", json.dumps({"repos": [source]}))
    run(sys.executable, "-m", "pre_commit", "install", cwd=team.root).check_returncode()
    team.git("add", "--all")
    allowed = run("git", "commit", "--message", "Add the hook", cwd=team.root)
    assert (allowed.returncode, "Passed" in allowed.stdout) == (0, True), allowed.stdout

    head = team.git("rev-parse", "HEAD")
    team.git("rm", team.path_of("STK-REQ-001"))
    stopped = run("git", "commit", "--message", "Delete", cwd=team.root)
    assert (stopped.returncode, team.git("rev-parse", "HEAD")) == (1, head)
    assert re.search(r"error: .*STK-REQ-001", stopped.stdout), stopped.stdout
    assert team.git("status", "--porcelain") == f"D  {team.path_of('STK-REQ-001')}"

    team.git("init", "--bare", tmp_path / "remote")
    team.git("remote", "add", "origin", tmp_path / "remote")
    team.git("push", "origin", "main")
    team.git("commit", "--no-verify", "--message", "Delete")
    run(sys.executable, "-m", "pre_commit", "install", "-t", "pre-push", cwd=team.root)
    pushed = run("git", "push", "origin", "main", cwd=team.root)
    assert (pushed.returncode, "STK-REQ-001" in pushed.stdout) == (1, True), pushed.stdout


class Action:
    """Runs a step of action.yml as the runner does."""

    def __init__(self, folder, workspace, temporary):
        self.definition = read_yaml(folder / "action.yml")
        self.folder, self.workspace, self.temporary = folder, workspace, temporary
        self.values = {"steps.python.outputs.python-path": sys.executable}

    def step(self, step_id, inputs=()):
        [step] = [step for step in self.definition["runs"]["steps"] if step["id"] == step_id]
        assert "${{" not in step["run"]
        assert not re.search("GITHUB_ENV|GITHUB_PATH", step["run"]), "it would reach later steps"
        given = {k: v["default"] for k, v in self.definition["inputs"].items()} | dict(inputs)
        values = self.values | {f"inputs.{name}": value for name, value in given.items()}
        variables = {name: values[text.strip("${} ")] for name, text in step["env"].items()}
        output, summary = self.temporary / "output", self.temporary / "summary"
        output.write_text("")
        summary.write_text("")
        done = run(
            *("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]),
            cwd=self.workspace,
            RUNNER_TEMP=self.temporary,
            GITHUB_ACTION_PATH=self.folder,
            GITHUB_OUTPUT=output,
            GITHUB_STEP_SUMMARY=summary,
            **variables,
        )
        for name, value in re.findall(r"(.*?)=(.*)", output.read_text()):
            self.values[f"steps.{step_id}.outputs.{name}"] = value
        self.summary = summary.read_text("utf-8")
        return done


# Verifies: SW-REQ-404
def test_the_action(release, team, tmp_path):
    action = Action(release.root, team.root, tmp_path)
    installed = action.step("install")
    assert installed.returncode == 0, installed.stdout

    files = {"sarif-file": "out/a b.sarif", "html-file": "out/proof.html"}
    failed = action.step("audit", files)
    assert (failed.returncode, action.values["steps.audit.outputs.exit-code"]) == (1, "1")
    assert f"::error file={team.path_of('SYS-REQ-002')}," in failed.stdout
    assert "STK-REQ-404" in action.summary
    assert all("STK-REQ-404" in team.read(path) for path in files.values())
    shutil.rmtree(team.root / "out")

    assert action.step("audit", {"since": "HEAD", "summary": "false"}).returncode == 0
    assert action.summary == ""
    lesser = {"arguments": "--check\n levels_connected\n", "fail-level": "info"}
    team.configure("checks: {levels_connected: {severity: info}}")
    assert action.step("audit", lesser).returncode == 2
    assert action.step("audit", {"since": "HEAD", "sarif-file": "proof.yaml/x"}).returncode == 3
    absent = action.step("audit", {"test-report": "no such.xml\n"})
    assert (absent.returncode, "no such.xml" in absent.stdout) == (3, True)

    for name in ("directory", "since", "fail-level", "test-report", "arguments"):
        assert action.step("audit", {name: '"; touch ran; $(touch ran) #'}).returncode == 3
    assert not (team.root / "ran").exists()


def test_actionlint_accepts_the_workflow(repository, team):
    actionlint = shutil.which("actionlint") or pytest.skip("actionlint is not on PATH")
    shutil.copy(repository / "action.yml", team.root)
    example = (repository / "examples/ci/github-workflow.yml").read_text("utf-8")
    # As a local action, its inputs are checked too.
    local = example.replace("uses: OWNER/proofaudit@REF", "uses: ./")
    for text, status in ((example, 0), (local, 0), (local.replace("sarif-file:", "sarif:"), 1)):
        team.write(".github/workflows/proof.yml", text)
        done = run(actionlint, cwd=team.root)
        assert done.returncode == status, done.stdout


def test_actionlint_accepts_the_workflow_for_several_repositories(repository, team):
    actionlint = shutil.which("actionlint") or pytest.skip("actionlint is not on PATH")
    shutil.copy(repository / "action.yml", team.root)
    example = (repository / "examples/ci/github-repositories.yml").read_text("utf-8")
    team.write(".github/workflows/proof.yml", example.replace("OWNER/proofaudit@REF\n", "./\n"))
    done = run(actionlint, cwd=team.root)
    assert done.returncode == 0, done.stdout


def test_the_gitlab_job(repository, team):
    job = read_yaml(repository / "examples/ci/gitlab-ci.yml")["proof"]
    script = ("bash", "-eo", "pipefail", "-c", "\n".join(job["script"]))
    base = team.git("rev-parse", "HEAD")
    team.req("SYS-REQ-003", "STK-REQ-405")
    team.commit()
    assert run(*script, cwd=team.root, CI_MERGE_REQUEST_DIFF_BASE_SHA=base).returncode == 1
    assert all("STK-REQ-405" in team.read(path) for path in job["artifacts"]["reports"].values())
    assert run(*script, cwd=team.root, CI_MERGE_REQUEST_DIFF_BASE_SHA="").returncode == 0
    merged = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": "HEAD"}
    assert run(*script, cwd=team.root, **merged).returncode == 0
