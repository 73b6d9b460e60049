"""Measures `proof cite check` on tyk-pump: agreement with the labels, and time beside linecite.

    python benchmarks/citations.py CHECKOUT LABELS [--linecite PROGRAM] [--runs N]

CHECKOUT is a full clone of TykTechnologies/tyk-pump at 37ef9de, and is not changed. LABELS is the
citations.jsonl that was derived from its git history.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

PROOF = [sys.executable, "-m", "proofaudit", "cite"]
FOLDERS = ["docs", "specs"]


def run(command: list[str], folder: Path, cache: Path) -> str:
    environment = os.environ | {"PROOF_CACHE_DIR": str(cache)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(f"{' '.join(command[:6])} failed: {done.stderr}")
    return done.stdout


def check(folder: Path, cache: Path) -> Any:
    return json.loads(run([*PROOF, "check", *FOLDERS, "--eval-json"], folder, cache))


def report_agreement(result: Any, labels: Path) -> None:
    """A row agrees only if the drift and the new lines both do. A row not found disagrees."""
    found = {
        (c["file"], c["line"], c["resolved"], *lines(c["citation"])): c for c in result["citations"]
    }
    rows = [json.loads(line) for line in labels.read_text("utf-8").splitlines()]
    rows = [row for row in rows if row["label"] in ("unchanged", "moved")]
    agreeing: Counter[str] = Counter()
    for row in rows:
        mine = found.get((row["citing_file"], row["line"], row["resolved"], *row["range"]))
        said = (mine["drift"], lines(mine["moved_to"] or mine["citation"])) if mine else "not read"
        if said == (row["label"], row["new_range"]):
            agreeing[row["label"]] += 1
        else:
            print(f"  differs: {row['citing_file']}:{row['line']} {row['text']}: {said}")
    for label, total in Counter(row["label"] for row in rows).items():
        print(f"agreement, {label}: {agreeing[label]} of {total} ({agreeing[label] / total:.1%})")


def lines(span: Any) -> list[int]:
    return [span["start_line"], span["end_line"]]


def report_fix(checkout: Path, scratch: Path) -> None:
    clone, cache = scratch / "clone", scratch / "cache"
    run(["git", "clone", "--quiet", str(checkout), str(clone)], scratch, cache)
    for attempt in ("fix", "fix again"):
        print(f"{attempt}: {run([*PROOF, 'fix', *FOLDERS], clone, cache).splitlines()[-1]}")
    result = check(clone, cache)
    print(f"then: {dict(Counter(c['drift'] for c in result['citations']))}")
    for failure in result["failed_citations"]:
        print(f"  {failure['file']}:{failure['line']}: {failure['failure_reason']}")


def report_times(checkout: Path, scratch: Path, linecite: str | None, runs: int) -> None:
    listed = run(["git", "ls-files", "docs/*.md", "specs/*.req.yaml"], checkout, scratch)
    times: dict[str, list[tuple[float, float]]] = {}
    for index in range(runs):
        commands = {f"proof, {state}": [*PROOF, "check", *FOLDERS] for state in ("cold", "warm")}
        if linecite:
            commands["linecite"] = [linecite, "audit", *listed.splitlines()]
        for name, command in commands.items():
            wall, cpu = time.perf_counter(), cpu_seconds()
            run(command, checkout, scratch / f"cache-{index}")
            times.setdefault(name, []).append((time.perf_counter() - wall, cpu_seconds() - cpu))
    print(f"median of {runs} runs, taken in turn:")
    for name, samples in times.items():
        wall, cpu = map(statistics.median, zip(*samples, strict=True))
        print(f"  {name:<12} {wall:5.2f} s  {cpu:5.2f} s of CPU")


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--linecite", metavar="PROGRAM", help="linecite 0.1.1, installed apart")
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()
    checkout = given.checkout.resolve()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        report_agreement(check(checkout, scratch / "cache"), given.labels)
        report_fix(checkout, scratch)
        report_times(checkout, scratch, given.linecite, given.runs)


if __name__ == "__main__":
    main()
