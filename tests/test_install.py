"""Installed as users install it: outside the checkout, with no extras."""

import json
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.tools


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_audits_a_project(source, make_tree, repository, tmp_path):
    checkout = make_tree("checkout")
    for name in ("proofaudit", "schemas"):
        shutil.copytree(
            repository / name, checkout.root / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(repository / name, checkout.root)
    checkout.commit()
    run(sys.executable, "-m", "venv", tmp_path / "env").check_returncode()
    pip, proof = tmp_path / "env/bin/pip", tmp_path / "env/bin/proof"
    package = f"git+{checkout.root.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout.root).check_returncode()
        [package] = tmp_path.glob("proofaudit-*.whl")
    run(pip, "install", package).check_returncode()
    shutil.rmtree(checkout.root)

    project = shutil.copytree(repository / "examples/duplicate-contract", tmp_path / "shop")
    audit = run(proof, "audit", "--format", "json", "--fail-level", "warn", cwd=project)
    assert audit.returncode == 2, audit.stderr
    assert "shared by INT-REQ-015, INT-REQ-022" in json.dumps(json.loads(audit.stdout))
    assert "INT-REQ-022" in run(proof, "audit", "--format", "html", cwd=project).stdout
    assert 'pip install ".[exchange]"' in run(proof, "export", "out.xlsx", cwd=project).stderr
