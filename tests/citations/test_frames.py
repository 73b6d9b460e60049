import itertools
import operator
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.citations import frames
from proofaudit.citations.frames import (
    ChunkPosition,
    FrameError,
    LineNumber,
    Prefix,
    PrefixedChunkPosition,
    PrefixedLineNumber,
    SentenceIndex,
)

KINDS = [ChunkPosition, PrefixedChunkPosition, LineNumber, PrefixedLineNumber, SentenceIndex]
MIXES = [
    *(
        f"{one.__name__}(2) {sign} {other.__name__}(2)"
        for one, other in itertools.permutations(KINDS, 2)
        for sign in ("==", "<", "-")
    ),
    "LineNumber(2) == 2",
    "LineNumber(2) + LineNumber(1)",
    "LineNumber(PrefixedLineNumber(2))",
    "Prefix(lines=1).to_original(LineNumber(2))",
    "Prefix(lines=1).to_prefixed(PrefixedLineNumber(2))",
    "Prefix(lines=1).to_prefixed(SentenceIndex(2))",
    "Prefix(lines=1).to_original(2)",
    "LineNumber(1).select('a', PrefixedLineNumber(1))",
    "{LineNumber(1): 'a'}[PrefixedLineNumber(1)]",
]
SOUND = [
    "Prefix(lines=1).to_original(PrefixedLineNumber(3)) == LineNumber(2)",
    "Prefix(chunks=1).to_prefixed(ChunkPosition(1)) < PrefixedChunkPosition(2) + 1",
]


# Verifies: SW-REQ-322
def test_mixing_fails_at_run_time():
    for source in MIXES:
        with pytest.raises(FrameError):
            eval(source, vars(frames))
    assert all(eval(source, vars(frames)) for source in SOUND)


# Verifies: SW-REQ-322
@pytest.mark.tools
def test_mixing_fails_under_mypy(tmp_path):
    lines = ["from proofaudit.citations.frames import *", *SOUND, *MIXES]
    (tmp_path / "mixed.py").write_text("\n".join(lines) + "\n")
    options = ["--strict", "--follow-imports=silent", f"--cache-dir={tmp_path}", "--config-file="]
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", *options, tmp_path / "mixed.py"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    refused = {lines[int(n) - 1] for n in re.findall(r"mixed\.py:(\d+): error", checked.stdout)}
    assert refused == set(MIXES), checked.stderr


@given(st.integers(1, 10**6), st.integers(0, 99), st.integers(0, 99))
def test_conversions_round_trip(number, lines, chunks):
    prefix = Prefix(lines=lines, chunks=chunks)
    for position, step in ((LineNumber(number), lines), (ChunkPosition(number), chunks)):
        assert prefix.to_prefixed(position).number == number + step
        assert prefix.to_original(prefix.to_prefixed(position)) == position


def test_a_position_in_the_prefix_has_no_original():
    with pytest.raises(ValueError, match="inside the prefix"):
        Prefix.of("Title\nDate\n").to_original(PrefixedLineNumber(2))


def test_positions_count_from_one_and_are_not_indexes():
    with pytest.raises(ValueError, match="counts from 1"):
        LineNumber(0)
    with pytest.raises(TypeError):
        operator.index(LineNumber(1))


def test_selecting():
    assert LineNumber(2).select("a\x0cb\r\nc\nd", LineNumber(3)) == "c\nd"
    assert SentenceIndex(2).select("Dr. No left. He came back.") == "He came back."
    with pytest.raises(IndexError):
        LineNumber(2).select("a\nb\n", LineNumber(3))
