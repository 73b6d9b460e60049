"""The real test runners, each with its sample in samples/runs.

`python tests/project/results/runners.py [NAME]...` stores their reports anew.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = Path(__file__).parents[2] / "samples/runs"
PYTEST = f"{sys.executable} -m pytest --import-mode=importlib -k 'not deselected' "
PYTEST += "--continue-on-collection-errors --junitxml=report"
JEST = "JEST_JUNIT_OUTPUT_NAME=report JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true jest -i "
JEST += "--config={} --testRegex='test.c?js$' --reporters=$(dirname $(which jest))/../jest-junit"
JARS = "$(ls /usr/share/java/{junit-jupiter,junit-platform,opentest4j,apiguardian,picocli,univoc}* "
JARS += "| grep -v '[0-9].jar$' | tr '\\n' :)out"
ROBOT = f"{sys.executable} -m robot --log NONE --report NONE"

# By the name of its stored report: the sample, and a command that writes `report`.
RUNNERS = {
    "pytest.xml": ("python", PYTEST),
    "pytest-xunit1.xml": ("python", f"{PYTEST} -o junit_family=xunit1"),
    "go.json": ("go", "GOTOOLCHAIN=local GOPROXY=off go test -json ./... > report 2>&1"),
    "node.xml": ("js", "node --test --test-reporter=junit */*.cjs > report"),
    "node.tap": ("js", "node --test --test-reporter=tap */*.cjs > report"),
    "jest.xml": ("js", JEST),
    "jest-each.xml": ("jest", JEST),
    "vitest.xml": ("js", "vitest run --globals --reporter=junit --outputFile=report"),
    "mocha.xml": ("js", "mocha --reporter xunit --reporter-option output=report */*.cjs"),
    "mocha.tap": ("js", "mocha --reporter tap */*.cjs > report"),
    "junit5.xml": (
        "java",
        f"javac -d out -cp {JARS} test/shop/*.java && java -cp {JARS} "
        "org.junit.platform.console.ConsoleLauncher -p shop --reports-dir out; "
        "mv out/TEST-junit-jupiter.xml report",
    ),
    "gtest.xml": (
        "gtest",
        "g++ *.cc -lgtest -lgtest_main && ./a.out --gtest_output=xml:r.xml; mv r.xml report",
    ),
    "catch2.xml": ("catch2", "g++ *.cpp && ./a.out --reporter junit --out report"),
    "nextest.xml": ("rust", "cargo nextest run --offline; mv target/nextest/default/report ."),
    "robot.xml": ("robot", f"{ROBOT} --output r.xml tests; mv r.xml report"),
    "robot-xunit.xml": ("robot", f"{ROBOT} --xunit r.xml tests; mv r.xml report"),
    "bats.tap": ("bats", "bats --tap . > report"),
    "rspec.xml": ("rspec", "rspec --format RspecJunitFormatter --out report"),
    "phpunit.xml": ("phpunit", "phpunit --log-junit report tests"),
}
_OF_THE_MACHINE = re.compile(
    r' (?:hostname|timestamp|uuid)="[^"]*"|"Time":"[^"]*",'
    r"|(?s:<(properties|system-out|system-err)>.*?</\1>)"
    r"|(?m:^(?:\s+at |\s*❯ |\s*\S* ?\(?node:|\s+[\w.<> ]+ \(node:)[^<\n]*\n)"
)


def run(name, folder):
    """Runs it on a copy of its sample that is in `folder`, and returns the report."""
    command = ["bash", "-c", RUNNERS[name][1]]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    report = Path(folder, "report")
    assert report.exists() and report.stat().st_size, f"is its runner installed? {done.stderr}"
    return report


def store(name):
    with tempfile.TemporaryDirectory() as temporary:
        folder = os.path.realpath(temporary)
        shutil.copytree(RUNS / RUNNERS[name][0], folder, dirs_exist_ok=True)
        text = run(name, folder).read_text().replace(folder, "/project")
    text = re.sub(r"(?:(?<![\w.<>/-])|(?<=\\t))/(?!project)(?:[\w.@+-]+/){2,}", "/lib/", text)
    (RUNS / "reports" / name).write_text(_OF_THE_MACHINE.sub("", text))


if __name__ == "__main__":
    for name in sys.argv[1:] or RUNNERS:
        store(name)
