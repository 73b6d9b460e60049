"""Installed as users install it: outside the checkout, with no extras."""

import json
import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.tools


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_audits_a_project(source, make_tree, repository, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    checkout = make_tree("checkout")
    for name in ("proofaudit", "schemas"):
        shutil.copytree(
            repository / name, checkout.root / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(repository / name, checkout.root)
    # What running the code leaves behind.
    checkout.write("proofaudit/cli/__pycache__/main.cpython-311.pyc", b"")
    checkout.commit()
    shipped = {
        f"proofaudit/{path}" if path.startswith("schemas/") else path
        for path in checkout.contents()
        if "/" in path and "__pycache__" not in path
    }
    run(sys.executable, "-m", "venv", tmp_path / "env").check_returncode()
    pip, proof = tmp_path / "env/bin/pip", tmp_path / "env/bin/proof"
    package = f"git+{checkout.root.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout.root).check_returncode()
        [package] = tmp_path.glob("proofaudit-*.whl")
    run(pip, "install", "--no-compile", package).check_returncode()
    shutil.rmtree(checkout.root)
    [home] = tmp_path.glob("env/lib/*/site-packages/proofaudit")
    installed = {x.relative_to(home.parent).as_posix() for x in home.rglob("*") if x.is_file()}
    assert installed == shipped

    reader = make_tree("reader")
    shutil.copytree(repository / "examples", reader.root / "examples")
    monkeypatch.setenv("PATH", str(proof.parent), prepend=os.pathsep)
    assert reader.follow((repository / "README.md").read_text("utf-8")) > 0

    project = shutil.copytree(repository / "examples/duplicate-contract", tmp_path / "shop")
    audit = run(proof, "audit", "--format", "json", "--fail-level", "warn", cwd=project)
    assert audit.returncode == 2, audit.stderr
    assert "shared by INT-REQ-015, INT-REQ-022" in json.dumps(json.loads(audit.stdout))
    assert "INT-REQ-022" in run(proof, "audit", "--format", "html", cwd=project).stdout
    assert 'pip install ".[exchange]"' in run(proof, "export", "out.xlsx", cwd=project).stderr
