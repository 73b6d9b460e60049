"""Figures for docs/mirrors.md.

python benchmarks/mirrors.py cases [COUNT...]
    Time and peak memory of `proof audit --check mirror_agrees`, by the number of cases.
python benchmarks/mirrors.py pairs OLD NEW LABELS
    Pairs the code in two folders by name alone, and holds the pairs against a file of labels.

A line of labels has a row of the old side and, after tabs, each of its counterparts. Paths are
from the two folders. Only functions and methods count; a row with no line has no counterpart.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROOF = (sys.executable, "-m", "proofaudit", "--no-cache")
CONFIG = """project:
  specs: [{path: specs, prefix: SW-REQ, type: software}]
  components: {old: {paths: [old]}, new: {paths: [new]}}
  mirrors:
    m:
      old: old
      new: new
      cases: {old: old.jsonl, new: new.jsonl, ignore_paths: ["items.*.id"], tolerance: 0.001}
"""
FAULT_EVERY = 1000


def write_project(root: Path) -> None:
    (root / "specs/requirements").mkdir(parents=True)
    (root / "specs/requirements/SW-REQ-001.req.yaml").write_text("id: SW-REQ-001\nstatus: draft\n")
    (root / "proof.yaml").write_text(CONFIG)


def write_cases(root: Path, side: str, count: int) -> None:
    """The new side has another order, other ids, prices a little off, and a few faults."""
    (root / side).mkdir()
    (root / side / "quote.py").write_text("def quote(): pass\n")
    order, is_new = list(range(count)), side == "new"
    random.Random(side).shuffle(order)
    with (root / f"{side}.jsonl").open("w") as file:
        for number in order:
            price = number / 7 + is_new * (1 if number % FAULT_EVERY == 0 else 1e-6)
            items = [{"id": f"{side}-{number}-{x}", "kilos": number % 9 + x} for x in range(3)]
            output = {"price": price, "label": f"<p>Parcel {number}</p>\n" * 3, "items": items}
            print(json.dumps({"case": f"parcel-{number}", "output": output}), file=file)


def cases(counts: list[int]) -> None:
    print("cases\tMB a file\tCPU s\tpeak MB")
    for count in counts:
        with tempfile.TemporaryDirectory() as folder:
            write_project(root := Path(folder))
            for side in ("old", "new"):
                write_cases(root, side, count)
            command = [*PROOF, "audit", "--check", "mirror_agrees"]
            with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as run:
                said = run.stdout.read() if run.stdout else ""
                usage = os.wait4(run.pid, 0)[2]
            agreeing = count - len(range(0, count, FAULT_EVERY))
            if f"m: {agreeing} of {count} case" not in said:
                sys.exit(f"expected {agreeing} cases to agree:\n{said[:2000]}")
            size, seconds = (root / "old.jsonl").stat().st_size, usage.ru_utime + usage.ru_stime
            print(f"{count}\t{size / 1e6:.0f}\t{seconds:.1f}\t{usage.ru_maxrss / 1024:.0f}")


def pairs(old: Path, new: Path, labels: Path) -> None:
    lines = (x.split("\t") for x in labels.read_text().splitlines() if x and x[0] != "#")
    wanted = {f"old/{row}": {f"new/{x}" for x in mirrors} for row, *mirrors in lines}
    with tempfile.TemporaryDirectory() as folder:
        write_project(root := Path(folder))
        shutil.copytree(old, root / "old")
        shutil.copytree(new, root / "new")
        command = [*PROOF, "mirror", "status", "--format", "json"]
        status = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=True).stdout
    rows = (x for x in json.loads(status)["rows"] if x["kind"] in ("function", "method"))
    found = {row["old"]: set(row["new"]) for row in rows}
    paired = [row for row, mirrors in found.items() if mirrors]
    wrong = [row for row in paired if not found[row] <= wanted.get(row, set())]
    missed = [row for row in wanted if not found.get(row)]
    for title, names in (("wrong", wrong), ("missed", missed)):
        for name in names:
            print(title, name, *sorted(found.get(name, ())))
    right = len(paired) - len(wrong)
    print(f"{len(found)} functions, {len(wanted)} with a counterpart")
    print(f"{right} paired rightly ({right / len(wanted):.1%}), {len(wrong)} wrongly")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    commands = parser.add_subparsers(required=True)
    of_cases, of_pairs = commands.add_parser("cases"), commands.add_parser("pairs")
    of_cases.add_argument(
        "counts", type=int, nargs="*", default=[1, 25_000, 50_000, 100_000, 200_000]
    )
    of_cases.set_defaults(run=cases)
    for name in ("old", "new", "labels"):
        of_pairs.add_argument(name, type=Path)
    of_pairs.set_defaults(run=pairs)
    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)


if __name__ == "__main__":
    main()
