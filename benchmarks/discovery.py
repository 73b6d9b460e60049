"""How well and how fast `proof interface discover` finds the calls of a system.

    python benchmarks/discovery.py CHECKOUT [LABELS.csv]

The checkout needs a proof.yaml with its components. The labels have the columns `caller`, `callee`
and `operation`. Times are CPU seconds on one core, the least of five turns, with no cache. Both
sides start from the files on disk, with their libraries loaded.
"""

import csv
import gc
import sys
import time
from pathlib import Path

import proofaudit
from proofaudit.api.interfaces import survey
from proofaudit.project.contracts.code.sources import production_code
from proofaudit.readers.source.syntax import language_of, parse

TURNS = 5


def accuracy(root, labels):
    found = {
        (boundary.caller, boundary.callee, site.operation.removeprefix("event "))
        for boundary in survey(proofaudit.load(root)).boundaries
        for site in boundary.sites
        if site.operation
    }
    with open(labels, encoding="utf-8", newline="") as file:
        true = {(row["caller"], row["callee"], row["operation"]) for row in csv.DictReader(file)}
    print(
        f"{len(found & true)} of {len(true)} labelled calls found, and {len(found - true)} others"
    )
    for mark, calls in (("missed", true - found), ("other", found - true)):
        for call in sorted(calls):
            print(f"  {mark}:", *call)


def speed(root):
    paths = list(production_code(proofaudit.load(root)).owners)

    def bare():
        for path in paths:
            parse(language_of(path), (root / path).read_bytes())

    def discovery():
        survey(proofaudit.load(root, cache=False))

    gc.disable()  # As the command does.
    turns = [(seconds(bare), seconds(discovery)) for _ in range(TURNS)]
    parsing, discovering = map(min, zip(*turns, strict=True))
    print(f"{len(paths)} files: bare parse {parsing:.2f} s, discovery {discovering:.2f} s", end="")
    print(f" ({discovering / parsing:.1f} times)")


def seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


if __name__ == "__main__":
    checkout = Path(sys.argv[1])
    if len(sys.argv) > 2:
        accuracy(checkout, sys.argv[2])
    speed(checkout)
