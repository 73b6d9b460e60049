"""Times `proof dossier` on seeded projects, and watches its progress on a terminal.

python benchmarks/dossier.py [--requirements 1000 10000]
"""

import argparse
import os
import pty
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pypdfium2
import trees


def measure(root: Path, out: Path) -> tuple[float, float, float]:
    """CPU seconds, peak megabytes, and the most seconds in which the terminal showed nothing."""
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "proofaudit", "dossier", "--no-cache", "-o", str(out)]
    moments, said = [time.monotonic()], b""
    process = subprocess.Popen(command, cwd=root, stdout=terminal, stderr=terminal)
    os.close(terminal)
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            moments.append(time.monotonic())
            said += chunk
    _, _, usage = os.wait4(process.pid, 0)
    if not (out / "manifest.json").exists():
        sys.exit(said.decode())
    silence = max(later - earlier for earlier, later in pairwise(moments))
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, silence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requirements", type=int, nargs="+", default=[1_000, 10_000])
    print("| Requirements | Pages | PDF | CPU | CPU for each | Memory | Longest silence |")
    print("|---" * 7 + "|")
    for count in parser.parse_args().requirements:
        with tempfile.TemporaryDirectory() as folder:
            root, pdf = Path(folder, "project"), Path(folder, "out", "dossier.pdf")
            trees.write_proof(root, trees.items(count))
            trees.commit(root)
            cpu, megabytes, silence = measure(root, pdf.parent)
            print(
                f"| {count:,} | {len(pypdfium2.PdfDocument(pdf)):,} "
                f"| {pdf.stat().st_size / 1e6:.1f} MB | {cpu:.1f} s | {1000 * cpu / count:.1f} ms "
                f"| {megabytes:,.0f} MB | {silence:.1f} s |",
                flush=True,
            )


if __name__ == "__main__":
    main()
