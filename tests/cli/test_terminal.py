"""What is different when a person sits at a terminal."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from proofaudit.reports.columns import columns
from proofaudit.reports.text.wrapping import wrapped

SLOW_CHECK = """
import time
from proofaudit.api import Severity, Stage, Summary, check

@check(stage=Stage.SPEC, severity=Severity.WARNING)
def slow(project):
    "Takes its time."
    time.sleep(1.6)
    yield Summary("done", 1)
"""


def at_terminal(tree, *arguments, columns=60, typed=b""):
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    process = subprocess.Popen(
        [sys.executable, "-m", "proofaudit", *arguments],
        cwd=tree.root,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"NO_COLOR": "1", "COLUMNS": str(columns)},
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 65536):
            shown += chunk
    os.close(ours)
    return process.wait(60), shown.decode()


def rows_left(shown):
    """A progress line is drawn over after a carriage return."""
    return [row.rpartition("\r")[2] for row in shown.split("\r\n")]


# Verifies: SW-REQ-813
def test_lines_fit_the_terminal_and_commands_stay_whole(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    rows = rows_left(at_terminal(tree, "audit")[1])
    assert [row for row in rows if len(row) > 60 and "proof " not in row] == []
    assert "     run: proof req supersede INT-REQ-002 --replacement INT-REQ-001 --merge" in rows
    assert "".join(rows).replace(" ", "").endswith("".join(tree.proof("audit").out.split()[-9:]))


def test_a_help_page_fits_the_terminal_and_keeps_its_examples(tree):
    rows = rows_left(at_terminal(tree, "help", "coverage_met")[1])
    assert [row for row in rows if len(row) > 60 and not row.startswith("```")] == []
    assert "      software: {verified: 95, implemented: 50}" in rows
    assert " ".join(rows).split() == tree.proof("help", "coverage_met").out.split()


def test_a_list_keeps_one_row_for_each_requirement(tree):
    tree.req("SYS-REQ-001", description="The shop shall " + "really " * 20 + "open.")
    rows = rows_left(at_terminal(tree, "req", "list")[1])
    assert re.fullmatch(r"SYS-REQ-001 +approved +The shop shall (really )+…", rows[1])
    assert len(rows[1]) <= 60
    assert "really" not in rows[2]


def test_no_command_of_a_step_is_broken():
    line = "     run: git restore --source=0123456789ab -- 'specs/a b.req.yaml'"
    assert wrapped(line, 30) == line


# Verifies: SW-REQ-817
def test_a_long_job_shows_that_it_is_working_and_leaves_nothing_behind(tree):
    tree.req("STK-REQ-001")
    tree.write("slow.py", SLOW_CHECK)
    tree.configure("plugins: [slow.py]")
    code, shown = at_terminal(tree, "audit", "--local-plugins", "--check", "slow", columns=100)
    assert code == 0
    assert re.search(r"\rChecking slow \d+/\d+, \d+ s", shown)
    assert re.search(r"\r +\r\[SPECIFICATION\] slow", shown)


@given(st.text("ab `:\n界", max_size=120), st.integers(1, 40))
def test_wrapping_changes_only_spaces(text, width):
    assert "".join(wrapped(text, width).split()) == "".join(text.split())


# Verifies: SW-REQ-814
def test_a_terminal_is_asked_for_author_and_reason_and_a_script_is_refused(tree):
    tree.req("SYS-REQ-001")
    refused = tree.process("req", "retire", "SYS-REQ-001", stdin=subprocess.DEVNULL)
    assert (refused.code, "no terminal to ask at" in refused.err) == (3, True)
    typed = b"TODO\nThe feature is gone.\n"
    code, _ = at_terminal(tree, "req", "retire", "SYS-REQ-001", "--by", "tests", typed=typed)
    written = tree.read(tree.path_of("SYS-REQ-001"))
    assert (code, "The feature is gone." in written, "TODO" in written) == (0, True, False)


# Verifies: SW-REQ-866
def test_rows_of_a_table_break_alike_between_their_columns():
    rows = [
        ("OPERATION", "ID", "SITE"),
        ("GET /a", "R-1", "a.py:1"),
        ("PUT /b", "REQ-20", "b.py:2"),
    ]
    table = "\n".join(columns(rows))
    assert wrapped(table, 15).splitlines() == [
        *("OPERATION", "    ID", "    SITE"),
        *("GET /a", "    R-1", "    a.py:1"),
        *("PUT /b", "    REQ-20", "    b.py:2"),
    ]
    assert wrapped(table, 18).splitlines()[2:4] == ["GET /a     R-1", "    a.py:1"]


def test_a_path_that_fits_below_does_not_stick_out():
    path = "src/" * 10 + "a.py:1"
    assert wrapped(f"storefront  catalogue  {path}", 60) == f"storefront  catalogue\n    {path}"
