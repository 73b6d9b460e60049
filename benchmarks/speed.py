"""Times a whole `proof audit` beside Doorstop and StrictDoc, and prints Markdown tables.

python benchmarks/speed.py --doorstop PATH --strictdoc PATH --tyk-pump CHECKOUT
"""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import trees

PROOF = str(Path(sys.executable).with_name("proof"))
AUDIT = (PROOF, "audit")
IMPORTS = "import networkx, click, ruamel.yaml, jsonschema"
READ_ALL = """import os
for top in ("specs", "src"):
    for folder, _, names in os.walk(top):
        for name in names:
            with open(os.path.join(folder, name), "rb") as file:
                file.read()
"""
# A child starts with its parent's peak memory, so a small process in between takes the reading.
STOPWATCH = """import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_WRONLY, 0) for n in (1, 2)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, use = os.wait4(child, 0)
wall = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), wall, use.ru_utime + use.ru_stime, use.ru_maxrss)
"""


class Figures(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


@dataclass(frozen=True)
class Case:
    label: str
    root: Path
    command: Sequence[str] = AUDIT
    before: Callable[[], object] = lambda: None
    statuses: Sequence[int] = (0,)

    def run(self) -> Figures:
        self.before()
        timed = [sys.executable, "-S", "-c", STOPWATCH, *self.command]
        status, wall, cpu, kilobytes = map(
            float, subprocess.check_output(timed, cwd=self.root).split()
        )
        if status not in self.statuses:
            sys.exit(f"{' '.join(self.command)} exited with {status:.0f} in {self.root}")
        return Figures(wall, cpu, kilobytes / 1024)


class Bench:
    def __init__(self, work: Path, runs: int) -> None:
        self.work = work
        self.runs = runs
        self.verdicts: list[tuple[str, str, str, bool]] = []
        os.environ["PROOF_CACHE_DIR"] = str(work / "cache")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    def tree(self, name: str, fill: Callable[[Path], object]) -> Path:
        root = self.work / name
        if not (root / ".git").exists():
            fill(root)
            trees.commit(root)
        return root

    def plain_tree(self, count: int) -> Path:
        return self.tree(
            f"proof-{count // 1000}k", lambda root: trees.write_proof(root, trees.items(count))
        )

    def cold(self, label: str, root: Path, statuses: Sequence[int] = (0,)) -> Case:
        """With an empty cache, which the run fills."""
        return Case(f"{label}, cold", root, AUDIT, remover(self.work / "cache"), statuses)

    def time(self, *cases: Case, runs: int | None = None) -> list[Figures]:
        """The cases take turns, since a shared machine's speed drifts."""
        rounds = [[case.run() for case in cases] for _ in range(runs or self.runs)]
        medians = []
        for case, samples in zip(cases, zip(*rounds, strict=True), strict=True):
            wall, cpu, megabytes = map(statistics.median, zip(*samples, strict=True))
            print(
                f"| {case.label} | {len(rounds)} | {wall:.2f} | {cpu:.2f} | {megabytes:.0f} |",
                flush=True,
            )
            medians.append(Figures(wall, cpu, megabytes))
        return medians

    def at_least(self, bound: float, case: str, ratio: float) -> None:
        self.verdicts.append((case, f"at least {bound:g}", f"{ratio:.2f}", ratio >= bound))

    def at_most(self, bound: float, case: str, ratio: float) -> None:
        self.verdicts.append((case, f"at most {bound:g}", f"{ratio:.2f}", ratio <= bound))


def remover(folder: Path) -> Callable[[], object]:
    return lambda: shutil.rmtree(folder, ignore_errors=True)


def editor(file: Path) -> Callable[[], object]:
    """Adds a word that no earlier run has seen."""
    text = file.read_text("utf-8")
    return lambda: file.write_text(text.replace(" shall ", f" shall {time.time_ns()} ", 1), "utf-8")


def against_peers(bench: Bench, doorstop: str | None, strictdoc: str | None) -> None:
    made, root = trees.items(10_000), bench.plain_tree(10_000)
    file = next(f for f in sorted(root.glob("specs/software/*/*")) if " shall " in f.read_text())
    cold = [bench.cold("10,000 requirements", root)]
    edited = [Case("10,000 requirements, one file edited", root, AUDIT, editor(file))]
    if strictdoc:
        root = bench.tree("strictdoc-10k", lambda root: trees.write_strictdoc(root, made))
        export = [strictdoc, "export", ".", "--formats=json"]
        cold.append(Case("StrictDoc, 10,000, cold", root, export, remover(root / "output")))
        edited.append(
            Case("StrictDoc, 10,000, one file edited", root, export, editor(root / "part0050.sdoc"))
        )
    ours, *peers = bench.time(*cold)
    warm = bench.time(*edited, runs=3 * bench.runs)
    if strictdoc:
        bench.at_most(1, "Cold memory, ours ÷ StrictDoc's", ours.megabytes / peers[0].megabytes)
        bench.at_least(2, "One file edited, StrictDoc's time ÷ ours", warm[1].wall / warm[0].wall)
    if doorstop:
        root = bench.tree("doorstop-10k", lambda root: trees.write_doorstop(root, made))
        peers += bench.time(Case("Doorstop, 10,000", root, [doorstop, "-F", "-W", "-S"]), runs=1)
    if peers:
        bench.at_least(
            10, "Cold time, the faster peer's ÷ ours", min(p.wall for p in peers) / ours.wall
        )


def scaling(bench: Bench) -> None:
    small, large = bench.time(
        bench.cold("10,000 requirements again", bench.plain_tree(10_000)),
        bench.cold("100,000 requirements", bench.plain_tree(100_000)),
    )
    bench.at_most(12, "Time, 100,000 ÷ 10,000", large.wall / small.wall)
    bench.at_most(12, "Memory, 100,000 ÷ 10,000", large.megabytes / small.megabytes)


def real_size(bench: Bench) -> None:
    def fill(root: Path) -> None:
        made = trees.items(10_000)
        trees.write_proof(root, made, real_size=True)
        trees.write_source(root, made, 100)

    root = bench.tree("real-size", fill)
    bench.time(bench.cold("10,000 files of 4 KB and 100 MB of source", root), runs=1)
    bench.time(
        Case("The same, warm", root),
        Case("Only reading the same bytes", root, [sys.executable, "-c", READ_ALL]),
    )


def real_project(bench: Bench, root: Path) -> None:
    bench.time(bench.cold("tyk-pump", root, (1, 2)))
    warm, floor = bench.time(
        Case("tyk-pump, warm", root, statuses=(1, 2)),
        Case("Only importing the four libraries", root, [sys.executable, "-c", IMPORTS]),
        runs=3 * bench.runs,
    )
    bench.at_most(2, "tyk-pump warm ÷ the imports", warm.wall / floor.wall)


def awkward(bench: Bench) -> None:
    for name, made in trees.awkward_shapes():
        root = bench.tree(name, lambda root, made=made: trees.write_proof(root, made))
        bench.time(bench.cold(name.capitalize(), root, (0, 1)), runs=1)
    for megabytes in (2.5, 5):

        def fill(root: Path, size: int = int(megabytes * 1e6)) -> None:
            trees.write_proof(root, trees.items(10))
            trees.write(root / "a.js", "// Implements: SW-000001\n" + "f(1,'a');" * (size // 9))
            trees.write(root / "docs/a.md", "See a.js:1 and " + "some.words, 1:2 " * (size // 16))

        root = bench.tree(f"line-{megabytes}", fill)
        bench.time(
            bench.cold(f"A {megabytes} MB line in code and one in prose", root, (0, 1)), runs=1
        )


def in_place(bench: Bench, checkout: Path, strictdoc: str) -> None:
    """StrictDoc's own repository as it is, and then its documents without the source they name."""
    for name in ("repository", "documents"):
        root = bench.work / f"strictdoc-{name}"
        if not root.exists():
            for part in (".",) if name == "repository" else ("docs", "spec"):
                shutil.copytree(checkout / part, root / part, symlinks=True)
            subprocess.run([PROOF, "init", "--no-components"], cwd=root, capture_output=True)
        export = [strictdoc, "export", ".", "--formats=json"]
        # With no source, the File relations lead nowhere, which fails the audit.
        ours, theirs = bench.time(
            bench.cold(f"StrictDoc's {name}", root, (0, 1)),
            Case(f"StrictDoc on its {name}, cold", root, export, remover(root / "output")),
        )
        bench.at_least(5, f"StrictDoc's {name}, its time ÷ ours", theirs.wall / ours.wall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--doorstop", default=shutil.which("doorstop"), help="its command")
    parser.add_argument("--strictdoc", default=shutil.which("strictdoc"), help="its command")
    parser.add_argument("--tyk-pump", type=Path, help="a full checkout")
    parser.add_argument("--strictdoc-checkout", type=Path, help="StrictDoc's own repository")
    parser.add_argument("--runs", type=int, default=3, help="report the median of this many")
    parser.add_argument("--work", type=Path, help="keep the generated trees here, and reuse them")
    parser.add_argument(
        "--only", nargs="+", choices=["peers", "scaling", "size", "tyk", "shapes", "own"]
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((options.work or Path(scratch)).absolute(), options.runs)
        parts = {
            "peers": lambda: against_peers(bench, options.doorstop, options.strictdoc),
            "scaling": lambda: scaling(bench),
            "size": lambda: real_size(bench),
            "tyk": lambda: options.tyk_pump and real_project(bench, options.tyk_pump),
            "own": lambda: (
                (x := options.strictdoc_checkout) and in_place(bench, x, options.strictdoc)
            ),
            "shapes": lambda: awkward(bench),
        }
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Case | Runs | Wall (s) | CPU (s) | Peak (MB) |\n|---|--:|--:|--:|--:|")
        for name in options.only or parts:
            parts[name]()
        bench.time(Case("`proof --help`", Path(scratch), [PROOF, "--help"]))
    print("\n| Ratio | Target | Measured | Met |\n|---|---|--:|---|")
    for case, target, measured, met in bench.verdicts:
        print(f"| {case} | {target} | {measured} | {'yes' if met else '**no**'} |")


if __name__ == "__main__":
    main()
