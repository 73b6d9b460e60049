"""Fixtures: a project on disk, and the real command."""

import contextlib
import functools
import io
import json
import os
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import jsonschema
import pytest
from hypothesis import HealthCheck, settings

from proofaudit.cli.main import run
from proofaudit.edits.yaml.text import dump
from proofaudit.engine.qualify.examples import follow
from proofaudit.engine.qualify.trials import EXAMPLE_CONFIG
from proofaudit.readers.yaml.schema import load_schema

REPOSITORY = Path(__file__).parent.parent
LEVELS = {"STK": "stakeholder", "SYS": "system", "SW": "software", "INT": "interface"}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROOF_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("PROOF_DEBUG", "1")
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.delenv("NO_COLOR", raising=False)
        # Otherwise each of many short processes compiles the whole package.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "tests")
            patch.setenv(f"GIT_{role}_EMAIL", "tests@example.invalid")
        yield


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    def json(self, schema=None):
        """Standard output as JSON, validated if a schema of schemas/ is named."""
        data = json.loads(self.out)
        if schema:
            jsonschema.Draft7Validator(load_schema(schema)).validate(data)
        return data


def run_proof(*arguments, cwd="."):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.chdir(cwd), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run([str(argument) for argument in arguments])
    return Outcome(code, out.getvalue(), err.getvalue())


class Tree:
    """A project folder. It starts with a proof.yaml of four levels, and no requirements."""

    def __init__(self, root):
        self.root = root
        self.configure("")

    def write(self, path, content):
        """Text is dedented; bytes are written as they are."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
        return file

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def configure(self, more):
        """Rewrite proof.yaml with these lines added under `project:`."""
        self.write(
            "proof.yaml", EXAMPLE_CONFIG + textwrap.indent(textwrap.dedent(more), "  ") + "\n"
        )

    def path_of(self, identifier):
        level = LEVELS.get(identifier.split("-")[0], "system")
        return f"specs/{level}/requirements/{identifier}.req.yaml"

    def req(self, identifier, *satisfies, **fields):
        """An approved requirement with a description, in the level that its id suggests."""
        data = {"id": identifier, "status": "approved", "description": f"About {identifier}."}
        if satisfies:
            fields["traces"] = {"satisfies": list(satisfies), **fields.get("traces", {})}
        return self.write(self.path_of(identifier), dump(data | fields))

    def contract(
        self, identifier, caller="auth", callee="user", signature="GET /users/{id}", **fields
    ):
        call = {"caller": caller, "callee": callee, "signature": signature}
        return self.req(identifier, interface=call, **fields)

    def proof(self, *arguments):
        """The real command, in this process."""
        return run_proof(*arguments, cwd=self.root)

    def process(self, *arguments, env=None, **options):
        """The real command, in a process of its own."""
        command = [sys.executable, "-m", "proofaudit", *map(str, arguments)]
        environment = os.environ | (env or {})
        done = subprocess.run(
            command, cwd=self.root, env=environment, capture_output=True, timeout=120, **options
        )
        return Outcome(
            done.returncode,
            done.stdout.decode(errors="replace"),
            done.stderr.decode(errors="replace"),
        )

    def check(self, check_id, *arguments):
        """One check's entry in the JSON report."""
        report = self.proof("audit", "--check", check_id, "--format", "json", *arguments).json(
            "audit"
        )
        return next(check for check in report["checks"] if check["id"] == check_id)

    def messages(self, check_id, *arguments):
        result = self.check(check_id, *arguments)
        assert result["status"] in ("passed", "failed"), result["summary"]
        return [finding["message"] for finding in result["findings"]]

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, check=True)
        return done.stdout.decode().strip()

    def commit(self, message="change"):
        """Commit everything, starting a repository on `main` if there is none."""
        if not (self.root / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def contents(self):
        """Every file outside .git, for before-and-after comparisons."""
        files = (f for f in self.root.rglob("*") if f.is_file() and ".git" not in f.parts)
        return {f.relative_to(self.root).as_posix(): f.read_bytes() for f in files}

    def follow(self, markdown):
        """Do what the fenced blocks of a page say, and return how many commands ran."""
        return follow(markdown, self.root, os.environ)


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "project")


@pytest.fixture
def make_tree(tmp_path):
    """For a second project, or one in a subfolder: `make_tree("repo/product")`."""
    return lambda name: Tree(tmp_path / name)


@pytest.fixture
def proof():
    """The real command, in this process: `proof("audit", cwd=folder)`."""
    return run_proof


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def shared():
    folder = REPOSITORY.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("the public data in ../shared is not here")
    return folder


@pytest.fixture
def package_copy(repository, tmp_path):
    """A new installation to change. It leaves out the caches that other tests are writing."""
    junk = shutil.ignore_patterns("__pycache__")
    copy = functools.partial(shutil.copytree, ignore=junk, copy_function=shutil.copy)
    package = copy(repository / "proofaudit", tmp_path / "installed/proofaudit")
    copy(repository / "schemas", package / "schemas")
    return package
