"""What is different when a person sits at a terminal."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from proofaudit.reports.text.wrapping import wrapped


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
    # A progress line is drawn over after a carriage return.
    return process.wait(60), [row.rpartition("\r")[2] for row in shown.decode().split("\r\n")]


# Verifies: SW-REQ-813
def test_lines_fit_the_terminal_and_commands_stay_whole(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    _, rows = at_terminal(tree, "audit")
    assert [row for row in rows if len(row) > 60 and "proof " not in row] == []
    assert "     run: proof req supersede INT-REQ-002 --replacement INT-REQ-001 --merge" in rows
    assert "".join(rows).replace(" ", "").endswith("".join(tree.proof("audit").out.split()[-9:]))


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
