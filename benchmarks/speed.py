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


@dataclass(frozen=True)
class Figures:
    wall: float
    cpu: float
    megabytes: float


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

    def time(
        self,
        label: str,
        command: Sequence[str],
        root: Path,
        before: Callable[[], object] = lambda: None,
        runs: int | None = None,
        statuses: Sequence[int] = (0,),
    ) -> Figures:
        samples = []
        for _ in range(runs or self.runs):
            before()
            reading = subprocess.check_output(
                [sys.executable, "-S", "-c", STOPWATCH, *command], cwd=root
            )
            status, *figures = map(float, reading.split())
            if status not in statuses:
                sys.exit(f"{' '.join(command)} exited with {status:.0f} in {root}")
            samples.append(figures)
        wall, cpu, kilobytes = map(statistics.median, zip(*samples, strict=True))
        if label:
            print(f"| {label} | {wall:.2f} | {cpu:.2f} | {kilobytes / 1024:.0f} |", flush=True)
        return Figures(wall, cpu, kilobytes / 1024)

    def cold(
        self, label: str, root: Path, statuses: Sequence[int] = (0,), runs: int | None = None
    ) -> Figures:
        """With an empty cache, which the run fills."""
        cache = self.work / "cache"
        return self.time(
            label, AUDIT, root, lambda: shutil.rmtree(cache, ignore_errors=True), runs, statuses
        )

    def target(self, case: str, ratio: float, bound: float, *, at_least: bool) -> None:
        met = ratio >= bound if at_least else ratio <= bound
        self.verdicts.append(
            (case, f"{'at least' if at_least else 'at most'} {bound:g}", f"{ratio:.2f}", met)
        )


def editor(file: Path) -> Callable[[], object]:
    """Changes a word to one that no earlier run has seen."""
    text = file.read_text("utf-8")
    return lambda: file.write_text(text.replace(" shall ", f" shall {time.time_ns()} ", 1), "utf-8")


def against_peers(bench: Bench, doorstop: str | None, strictdoc: str | None) -> None:
    made = trees.items(10_000)
    root = bench.tree("proof-10k", lambda root: trees.write_proof(root, made))
    cold = bench.cold("10,000 requirements, cold", root)
    edit = editor(
        next(f for f in sorted(root.glob("specs/software/*/*")) if " shall " in f.read_text())
    )
    warm = bench.time("10,000 requirements, one file edited", AUDIT, root, edit)
    peers = []
    if doorstop:
        root = bench.tree("doorstop-10k", lambda root: trees.write_doorstop(root, made))
        peers.append(bench.time("Doorstop, 10,000", [doorstop, "-F", "-W", "-S"], root, runs=1))
    if strictdoc:
        root = bench.tree("strictdoc-10k", lambda root: trees.write_strictdoc(root, made))
        command = [strictdoc, "export", ".", "--formats=json"]
        peer = bench.time(
            "StrictDoc, 10,000, cold",
            command,
            root,
            lambda: shutil.rmtree(root / "output", ignore_errors=True),
            1,
        )
        peers.append(peer)
        peer_warm = bench.time(
            "StrictDoc, 10,000, one file edited", command, root, editor(root / "part0050.sdoc")
        )
        bench.target(
            "Cold memory, ours ÷ StrictDoc's", cold.megabytes / peer.megabytes, 1, at_least=False
        )
        bench.target(
            "One file edited, StrictDoc's time ÷ ours", peer_warm.wall / warm.wall, 2, at_least=True
        )
    if peers:
        bench.target(
            "Cold time, the faster peer's ÷ ours",
            min(p.wall for p in peers) / cold.wall,
            10,
            at_least=True,
        )


def scaling(bench: Bench) -> None:
    def cold(count: int, label: str) -> Figures:
        root = bench.tree(
            f"proof-{count // 1000}k", lambda root: trees.write_proof(root, trees.items(count))
        )
        return bench.cold(label, root)

    small, large = (
        cold(10_000, "10,000 requirements, cold, again"),
        cold(100_000, "100,000 requirements, cold"),
    )
    bench.target("Time, 100,000 ÷ 10,000", large.wall / small.wall, 12, at_least=False)
    bench.target("Memory, 100,000 ÷ 10,000", large.megabytes / small.megabytes, 12, at_least=False)


def real_size(bench: Bench) -> None:
    def fill(root: Path) -> None:
        made = trees.items(10_000)
        trees.write_proof(root, made, real_size=True)
        trees.write_source(root, made, 100)

    root = bench.tree("real-size", fill)
    bench.cold("10,000 files of 4 KB and 100 MB of source, cold", root, runs=1)
    bench.time("The same, warm", AUDIT, root)
    bench.time("Only reading the same bytes", [sys.executable, "-c", READ_ALL], root)


def real_project(bench: Bench, root: Path) -> None:
    bench.cold("tyk-pump, cold", root, (1, 2))
    warm = bench.time("tyk-pump, warm", AUDIT, root, runs=3 * bench.runs, statuses=(1, 2))
    floor = bench.time(
        "Only importing the four libraries",
        [sys.executable, "-c", IMPORTS],
        root,
        runs=3 * bench.runs,
    )
    bench.target("tyk-pump warm ÷ the imports", warm.wall / floor.wall, 2, at_least=False)


def awkward(bench: Bench) -> None:
    for name, made in trees.awkward_shapes():
        root = bench.tree(name, lambda root, made=made: trees.write_proof(root, made))
        bench.cold(f"{name.capitalize()}, cold", root, (0, 1), runs=1)
    for megabytes in (2.5, 5):

        def fill(root: Path, size: int = int(megabytes * 1e6)) -> None:
            trees.write_proof(root, trees.items(10))
            trees.write(root / "a.js", "// Implements: SW-000001\n" + "f(1,'a');" * (size // 9))
            trees.write(root / "docs/a.md", "See a.js:1 and " + "some.words, 1:2 " * (size // 16))

        root = bench.tree(f"line-{megabytes}", fill)
        bench.cold(f"A {megabytes} MB line in code and one in prose, cold", root, (0, 1), runs=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--doorstop", default=shutil.which("doorstop"), help="its command")
    parser.add_argument("--strictdoc", default=shutil.which("strictdoc"), help="its command")
    parser.add_argument("--tyk-pump", type=Path, help="a full checkout")
    parser.add_argument("--runs", type=int, default=3, help="report the median of this many")
    parser.add_argument("--work", type=Path, help="keep the generated trees here, and reuse them")
    parser.add_argument("--only", nargs="+", choices=["peers", "scaling", "size", "tyk", "shapes"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((options.work or Path(scratch)).absolute(), options.runs)
        parts = {
            "peers": lambda: against_peers(bench, options.doorstop, options.strictdoc),
            "scaling": lambda: scaling(bench),
            "size": lambda: real_size(bench),
            "tyk": lambda: options.tyk_pump and real_project(bench, options.tyk_pump),
            "shapes": lambda: awkward(bench),
        }
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Case | Wall (s) | CPU (s) | Peak (MB) |\n|---|--:|--:|--:|")
        for name in options.only or parts:
            parts[name]()
        bench.time("`proof --help`", [PROOF, "--help"], Path(scratch))
    print("\n| Ratio | Target | Measured | Met |\n|---|---|--:|---|")
    for case, target, measured, met in bench.verdicts:
        print(f"| {case} | {target} | {measured} | {'yes' if met else '**no**'} |")


if __name__ == "__main__":
    main()
