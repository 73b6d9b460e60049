"""Times whole runs of `proof audit` beside what each is compared with, and prints Markdown tables.

python benchmarks/speed.py --released PROGRAM --strictdoc PROGRAM --strictdoc-checkout CHECKOUT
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
USUAL_PARTS = ("requirements", "source", "line", "strictdoc", "tyk", "doorstop")
BARE_PARSE = """import multiprocessing, os, pathlib, tree_sitter, tree_sitter_go
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_go.language()))
def parse(file):
    parser.parse(file.read_bytes())
with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0))) as pool:
    pool.map(parse, sorted(pathlib.Path("src").rglob("*.go")), 50)
"""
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
flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
places = ((1, sys.argv[1]), (2, os.devnull))
actions = [(os.POSIX_SPAWN_OPEN, n, place, flags, 0o600) for n, place in places]
child = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ, file_actions=actions)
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

    def run(self, output: Path) -> Figures:
        self.before()
        timed = [sys.executable, "-S", "-c", STOPWATCH, output, *self.command]
        status, wall, cpu, kilobytes = map(
            float, subprocess.check_output(timed, cwd=self.root).split()
        )
        if status not in self.statuses or (status and not output.stat().st_size):
            sys.exit(f"{' '.join(self.command)} exited with {status:.0f} in {self.root}")
        return Figures(wall, cpu, kilobytes / 1024)


class Bench:
    def __init__(self, work: Path, runs: int) -> None:
        self.work = work
        self.runs = runs
        self.ratios: list[str] = []
        self.outputs: dict[str, bytes] = {}
        """The last of each case."""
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

    def cold(
        self, label: str, root: Path, statuses: Sequence[int] = (0,), proof: str = PROOF
    ) -> Case:
        """With an empty cache, which the run fills."""
        empty = remover(self.work / "cache")
        return Case(f"{label}, cold", root, (proof, "audit"), empty, statuses)

    def run(self, case: Case) -> Figures:
        figures = case.run(self.work / "output")
        self.outputs[case.label] = (self.work / "output").read_bytes()
        return figures

    def time(self, *cases: Case, runs: int | None = None) -> list[Figures]:
        """The cases take turns, since a shared machine's speed drifts."""
        rounds = [list(map(self.run, cases)) for _ in range(runs or self.runs)]
        medians = []
        for case, samples in zip(cases, zip(*rounds, strict=True), strict=True):
            wall, cpu, megabytes = map(statistics.median, zip(*samples, strict=True))
            print(
                f"| {case.label} | {len(rounds)} | {wall:.2f} | {cpu:.2f} | {megabytes:.0f} |",
                flush=True,
            )
            medians.append(Figures(wall, cpu, megabytes))
        return medians

    def compare(self, label: str, ours: Figures, other: Figures, most: float | None = None) -> None:
        wall, cpu, memory = (a / b for a, b in zip(ours, other, strict=True))
        aim = "" if most is None else f"{most:g}, {'met' if wall <= most else '**missed**'}"
        self.ratios.append(f"| {label} | {wall:.2f} | {cpu:.2f} | {memory:.2f} | {aim} |")

    def require_same_output(self, *cases: Case) -> None:
        if len({self.outputs[case.label] for case in cases}) > 1:
            sys.exit(f"These gave different reports: {'; '.join(x.label for x in cases)}")


def remover(folder: Path) -> Callable[[], object]:
    return lambda: shutil.rmtree(folder, ignore_errors=True)


def editor(file: Path) -> Callable[[], object]:
    """Adds a word that no earlier run has seen."""
    text = file.read_text("utf-8")
    return lambda: file.write_text(text.replace(" shall ", f" shall {time.time_ns()} ", 1), "utf-8")


def requirements(bench: Bench, released: str | None, strictdoc: str | None) -> None:
    made, root = trees.items(10_000), bench.plain_tree(10_000)
    file = next(f for f in sorted(root.glob("specs/software/*/*")) if " shall " in f.read_text())
    name, edit = "10,000 requirements", editor(file)
    cold = {"": bench.cold(name, root)}
    edited = {"": Case(f"{name}, one file edited", root, AUDIT, edit)}
    if released:
        cold["the release"] = bench.cold("The release, 10,000", root, proof=released)
        audit = (released, "audit")
        edited["the release"] = Case("The release, 10,000, one file edited", root, audit, edit)
    if strictdoc:
        theirs = bench.tree("strictdoc-10k", lambda root: trees.write_strictdoc(root, made))
        export = [strictdoc, "export", ".", "--formats=json"]
        clean, change = remover(theirs / "output"), editor(theirs / "part0050.sdoc")
        cold["StrictDoc"] = Case("StrictDoc, 10,000, cold", theirs, export, clean)
        edited["StrictDoc"] = Case("StrictDoc, 10,000, one file edited", theirs, export, change)
    for cases, most, runs in ((cold, 0.7, bench.runs), (edited, 0.5, 3 * bench.runs)):
        for case in cases.values() if cases is edited else ():
            bench.run(case)  # Each fills its own cache.
        ours, *others = bench.time(*cases.values(), runs=runs)
        for other, figures in zip(list(cases)[1:], others, strict=True):
            aim = most if other == "the release" else None
            bench.compare(f"{cases[''].label} ÷ {other}", ours, figures, aim)


def against_doorstop(bench: Bench, doorstop: str) -> None:
    root = bench.tree("doorstop-10k", lambda root: trees.write_doorstop(root, trees.items(10_000)))
    ours = bench.cold("10,000 requirements beside Doorstop", bench.plain_tree(10_000))
    theirs = Case("Doorstop, 10,000", root, [doorstop, "-F", "-W", "-S"])
    bench.compare("10,000 requirements, cold ÷ Doorstop", *bench.time(ours, theirs, runs=1))


def scaling(bench: Bench) -> None:
    small, large = bench.time(
        bench.cold("10,000 requirements again", bench.plain_tree(10_000)),
        bench.cold("100,000 requirements", bench.plain_tree(100_000)),
    )
    bench.compare("100,000 requirements ÷ 10,000", large, small, 12)


def source(bench: Bench, released: str | None) -> None:
    def fill(root: Path) -> None:
        made = trees.items(10_000)
        trees.write_proof(root, made, real_size=True)
        trees.write_source(root, made, 100)

    root, clone = bench.tree("real-size", fill), bench.work / "real-size-clone"
    if not clone.exists():
        subprocess.run(["git", "clone", "-q", root, clone], check=True)
        # With a remote, the report would name another base.
        subprocess.run(["git", "remote", "remove", "origin"], cwd=clone, check=True)
    cold = bench.cold("100 MB of source", root)
    parse = Case("Only parsing that source", root, [sys.executable, "-c", BARE_PARSE])
    bench.compare(f"{cold.label} ÷ only parsing", *bench.time(cold, parse, runs=1), 1.5)
    warm = Case("100 MB of source, warm", root)
    other = Case("The same in another checkout, first run", clone)
    bench.time(other, runs=1)
    cases = [warm, Case("Only reading the same bytes", root, [sys.executable, "-c", READ_ALL])]
    if released:
        bench.time(Case("The release, 100 MB, cold", root, (released, "audit")), runs=1)
        cases.append(Case("The release, 100 MB, warm", root, (released, "audit")))
    ours, reading, *old = bench.time(*cases)
    bench.compare(f"{warm.label} ÷ only reading", ours, reading, 3)
    for figures in old:
        bench.compare(f"{warm.label} ÷ the release", ours, figures)
    bench.require_same_output(cold, warm, other)


def long_line(bench: Bench) -> None:
    def case(label: str, end: str) -> Case:
        def fill(root: Path) -> None:
            code, prose = "f(1,'a');" * 8 + end, "some.words, 1:2 " * 5 + end
            trees.write_proof(root, trees.items(10))
            trees.write(root / "a.js", "// Implements: SW-000001\n" + code * (5_000_000 // 72))
            trees.write(root / "docs/a.md", "See a.js:1 and " + prose * (5_000_000 // 80))

        return bench.cold(label, bench.tree(f"lines-{len(end)}", fill), (0, 1))

    cases = case("A 5 MB line in code and one in prose", ""), case("The same in short lines", "\n")
    bench.compare("5 MB lines ÷ the same in short lines", *bench.time(*cases), 1.1)


def real_project(bench: Bench, root: Path, released: str | None) -> None:
    cold, warm = (
        bench.cold("tyk-pump", root, (1, 2, 3)),
        Case("tyk-pump, warm", root, statuses=(1, 2, 3)),
    )
    bench.time(cold)
    cases = [warm]
    if released:
        cases.append(
            Case("The release, tyk-pump, warm", root, (released, "audit"), statuses=(1, 2, 3))
        )
        bench.run(cases[1])
    ours, *old = bench.time(*cases)
    for figures in old:
        bench.compare(f"{warm.label} ÷ the release", ours, figures)
    bench.require_same_output(cold, warm)


def awkward(bench: Bench) -> None:
    for name, made in trees.awkward_shapes():
        root = bench.tree(name, lambda root, made=made: trees.write_proof(root, made))
        bench.time(bench.cold(name.capitalize(), root, (0, 1)), runs=1)


def in_place(bench: Bench, checkout: Path, strictdoc: str) -> None:
    """StrictDoc's own repository as it is, and then its documents without the source they name."""
    for name in ("repository", "documents"):
        root = bench.work / f"strictdoc-{name}"
        if not root.exists():
            for part in (".",) if name == "repository" else ("docs", "spec"):
                shutil.copytree(checkout / part, root / part, symlinks=True)
            if name == "repository":
                # A copy has new time stamps, which a checkout has not.
                subprocess.run(["git", "update-index", "-q", "--refresh"], cwd=root)
            subprocess.run([PROOF, "init", "--no-components"], cwd=root, capture_output=True)
        # Outside the project, where an audit would read it.
        output = bench.work / "strictdoc-output"
        export = [strictdoc, "export", ".", "--formats=json", f"--output-dir={output}"]
        # With no source, the File relations lead nowhere, which fails the audit.
        ours, theirs = bench.time(
            bench.cold(f"StrictDoc's {name}", root, (0, 1)),
            Case(f"StrictDoc on its {name}, cold", root, export, remover(output)),
        )
        bench.compare(f"StrictDoc's {name}, cold ÷ StrictDoc", ours, theirs, 0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--released", help="the `proof` command of an earlier version")
    parser.add_argument("--strictdoc", default=shutil.which("strictdoc"), help="its command")
    parser.add_argument("--strictdoc-checkout", type=Path, help="StrictDoc's own repository")
    parser.add_argument("--doorstop", help="its command")
    parser.add_argument("--tyk-pump", type=Path, help="a full checkout")
    parser.add_argument("--runs", type=int, default=3, help="report the median of this many")
    parser.add_argument("--work", type=Path, help="keep the generated trees here, and reuse them")
    parser.add_argument("--only", nargs="+", choices=[*USUAL_PARTS, "scaling", "shapes"])
    options = parser.parse_args()
    released, strictdoc = options.released, options.strictdoc
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((options.work or Path(scratch)).absolute(), options.runs)
        bench.work.mkdir(parents=True, exist_ok=True)
        parts = {
            "requirements": lambda: requirements(bench, released, strictdoc),
            "source": lambda: source(bench, released),
            "line": lambda: long_line(bench),
            "strictdoc": lambda: (
                strictdoc and (x := options.strictdoc_checkout) and in_place(bench, x, strictdoc)
            ),
            "tyk": lambda: options.tyk_pump and real_project(bench, options.tyk_pump, released),
            "doorstop": lambda: options.doorstop and against_doorstop(bench, options.doorstop),
            "scaling": lambda: scaling(bench),
            "shapes": lambda: awkward(bench),
        }
        small = bench.tree("small", lambda root: trees.write_proof(root, trees.items(10)))
        for proof in filter(None, (PROOF, released)):
            bench.run(bench.cold("Compiling the program", small, proof=proof))
        cores = len(os.sched_getaffinity(0))
        print(f"Python {platform.python_version()}, {platform.machine()}, {cores} cores\n")
        print("| Case | Runs | Wall (s) | CPU (s) | Peak (MB) |\n|---|--:|--:|--:|--:|")
        bench.time(Case("`proof --help`", small, [PROOF, "--help"]))
        bench.time(bench.cold("10 requirements", small), Case("10 requirements, warm", small))
        for name in options.only or USUAL_PARTS:
            parts[name]()
    print("\n| Ratio | Wall | CPU | Memory | Aim for wall, at most |\n|---|--:|--:|--:|---|")
    print("\n".join(bench.ratios))


if __name__ == "__main__":
    main()
