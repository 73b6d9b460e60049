"""Times the HTML report in Chromium: opening it, and each key of a search.

python benchmarks/page.py [--requirements 10000] [--project CHECKOUT]
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import trees
from playwright.sync_api import CDPSession, Page, sync_playwright

QUERIES = ("sw-005999", "sensor retry queue", "nothing has this")
OPENINGS = 5

# Reading a height makes the browser lay the new rows out before the clock is read.
TYPE = """text => {
    const box = document.querySelector("input[type=search]");
    const start = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input"));
    document.body.offsetHeight;
    return performance.now() - start;
}"""
OPENED = """() => {
    document.body.offsetHeight;
    return performance.now();
}"""


def cpu_seconds(session: CDPSession) -> float:
    """Of the page's main thread. Unlike the clock, it stands still while other programs run."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))


def measure(page: Page, report: Path) -> None:
    openings = []
    for _ in range(OPENINGS):
        page.goto("about:blank")
        page.goto(f"{report.as_uri()}#/requirements")
        openings.append(page.evaluate(OPENED))
    listed = page.locator(".matches").inner_text()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    before = cpu_seconds(session)
    keys = [page.evaluate(TYPE, q[:n]) for q in QUERIES for n in range(1, len(q) + 1)]
    cpu = 1000 * (cpu_seconds(session) - before) / len(keys)
    print(f"| {listed} | {report.stat().st_size / 1e6:.2f} MB", end=" ")
    print(f"| {statistics.median(openings):.0f} ms", end=" ")
    print(f"| {statistics.median(keys):.0f} ms | {max(keys):.0f} ms | {cpu:.0f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requirements", type=int, default=10_000)
    parser.add_argument("--project", type=Path, help="measure this project too")
    options = parser.parse_args()
    executable = shutil.which("chromium") or sys.exit("There is no chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        generated = Path(folder, "project")
        trees.write_proof(generated, trees.items(options.requirements))
        page = driver.chromium.launch(executable_path=executable).new_page()
        print("| Project | Page | Opens in | A key, median | A key, slowest | A key, mean CPU |")
        print("|---" * 6 + "|")
        for number, root in enumerate(filter(None, (options.project, generated))):
            report = Path(folder, f"{number}.html")
            audit = ["audit", "-C", str(root), "--format", "html", "-o", str(report)]
            done = subprocess.run([sys.executable, "-m", "proofaudit", *audit], capture_output=True)
            if not report.exists():
                sys.exit(done.stderr.decode())
            measure(page, report)


if __name__ == "__main__":
    main()
