"""Puts each check's failing and passing example to the real command."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from proofaudit.api import Check, ProofError
from proofaudit.engine.qualify.examples import TIME_LIMIT_SECONDS, follow
from proofaudit.readers.io.cache import Progress

EXAMPLE_CONFIG = """\
project:
  name: sample
  specs:
    - {path: specs/stakeholder, prefix: STK-REQ, type: stakeholder}
    - {path: specs/system, prefix: SYS-REQ, type: system, parent_spec: specs/stakeholder}
    - {path: specs/software, prefix: SW-REQ, type: software, parent_spec: specs/system}
    - {path: specs/interface, prefix: INT-REQ, type: interface, parent_spec: specs/system}
"""
EXAMPLES = {"Failing example": "failed", "Passing example": "passed"}

_PROOF = (sys.executable, "-P", "-m", "proofaudit")


@dataclass(frozen=True, slots=True)
class Trial:
    example: str
    expected: str
    status: str
    """The check's status, or `not run`."""
    exit_code: int | None
    said: str
    """Its first finding, its summary, or why it could not be run."""

    @property
    def holds(self) -> bool:
        return self.status == self.expected and (self.exit_code == 0) == (self.status == "passed")


def sections(check: Check) -> dict[str, str]:
    """The parts of its help page, by heading."""
    parts = re.split(r"(?m)^## (.*)$", check.help)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


# Implements: SW-REQ-763
def run_trials(checks: Sequence[Check], progress: Progress) -> dict[str, list[Trial]]:
    work = [(check, example) for check in checks for example in EXAMPLES]
    trials: dict[str, list[Trial]] = {check.id: [] for check in checks}
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        results = pool.map(lambda job: _trial(*job), work)
        for done, ((check, _), trial) in enumerate(zip(work, results, strict=True), 1):
            trials[check.id].append(trial)
            progress("Running examples", done, len(work))
    finally:
        pool.shutdown(cancel_futures=True)
    return trials


def _trial(check: Check, example: str) -> Trial:
    expected = EXAMPLES[example]
    if not (page := sections(check).get(example)):
        return Trial(example, expected, "not run", None, "its help page has no such example")
    with tempfile.TemporaryDirectory(prefix="proof-qualify-", ignore_cleanup_errors=True) as name:
        try:
            return Trial(example, expected, *_audit(check, page, Path(name).resolve()))
        except (ProofError, OSError, subprocess.TimeoutExpired) as error:
            return Trial(example, expected, "not run", None, str(error))


def _audit(check: Check, page: str, scratch: Path) -> tuple[str, int, str]:
    root, environment = scratch / "project", _environment(scratch)
    root.mkdir()
    (root / "proof.yaml").write_text(EXAMPLE_CONFIG, "utf-8")
    follow(page, root, environment, f'proof() {{ {shlex.join(_PROOF)} "$@"; }}')
    since = ["--since=HEAD"] if check.needs_base else []
    done = subprocess.run(
        [*_PROOF, "audit", f"--check={check.id}", "--fail-level=info", "--format=json", *since],
        cwd=root,
        env=environment,
        capture_output=True,
        timeout=TIME_LIMIT_SECONDS,
    )
    try:
        (result,) = (x for x in json.loads(done.stdout)["checks"] if x["id"] == check.id)
    except ValueError:
        raise ProofError(done.stderr.decode(errors="replace") or "it gave no report") from None
    said = result["findings"][0]["message"] if result["findings"] else result["summary"]
    return result["status"], done.returncode, said


def _environment(scratch: Path) -> dict[str, str]:
    """This installation, apart from the user's settings, repository and cache."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "PROOF_"))}
    author = {"NAME": "proof qualify", "EMAIL": "qualify@example.invalid"}
    return kept | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "PROOF_CACHE_DIR": str(scratch / "cache"),
        "GIT_CEILING_DIRECTORIES": str(scratch),
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        **{f"GIT_{who}_{k}": v for who in ("AUTHOR", "COMMITTER") for k, v in author.items()},
    }
