"""Runs a program on each file of a folder, and writes down what it does. No audit comes here."""

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from proofaudit.model.errors import ProofError
from proofaudit.readers.io.cache import Progress
from proofaudit.readers.io.text import MIB
from proofaudit.readers.mirrors.cases import FORMAT_VERSION, parse_json

MAX_OUTPUT_BYTES = 16 * MIB

_LOOK_EVERY_SECONDS = 0.1
# No JSON string holds one.
_LINE_BREAK = re.compile(r"[\r\n][\r\n\t ]*")


class CapturedCase(NamedTuple):
    name: str
    line: str
    """Its object, without the closing brace."""
    exit: int
    unfinished: str
    complaint: str
    """The last line of its standard error."""


@dataclass(slots=True)
class Capture:
    command: Sequence[str]
    seconds: float
    as_text: bool
    _is_cancelled: bool = False

    # Implements: SW-REQ-773
    def run(self, inputs: dict[str, Path], jobs: int, progress: Progress) -> list[CapturedCase]:
        if not shutil.which(self.command[0]):
            raise ProofError(f"{self.command[0]} is not a program that can be run")
        cases = []
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for case in pool.map(self._case, inputs, inputs.values()):
                    cases.append(case)
                    progress("Capturing", len(cases), len(inputs))
            finally:
                self._is_cancelled = True
                pool.shutdown(cancel_futures=True)
        return cases

    def _case(self, name: str, file: Path) -> CapturedCase:
        # Files, unlike pipes, do not stay open for as long as a child of the program lives.
        with (
            file.open("rb") as given,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            status, unfinished = self._execute(given, out, err)
            out.seek(0)
            output = "" if unfinished else out.read().decode(errors="surrogateescape")
            err.seek(max(0, err.seek(0, os.SEEK_END) - 300))
            complaint = err.read().decode(errors="replace").strip().rpartition("\n")[2]
        rest = {"exit": status, "input_digest": hashlib.sha256(file.read_bytes()).hexdigest()[:16]}
        rest |= {"unfinished": unfinished} if unfinished else {}
        head = f'{{"case": {json.dumps(name)}, "output": {self._as_json(output)}'
        return CapturedCase(
            name, f"{head}, {json.dumps(rest)[1:-1]}", status, unfinished, complaint
        )

    def _execute(self, given: IO[bytes], out: IO[bytes], err: IO[bytes]) -> tuple[int, str]:
        process = subprocess.Popen(
            self.command, stdin=given, stdout=out, stderr=err, start_new_session=True
        )
        left, cause = self.seconds, ""
        while process.returncode is None and not cause:
            with suppress(subprocess.TimeoutExpired):
                process.wait(min(left, _LOOK_EVERY_SECONDS))
            left -= _LOOK_EVERY_SECONDS
            if max(os.fstat(x.fileno()).st_size for x in (out, err)) > MAX_OUTPUT_BYTES:
                cause = f"printed more than the limit of {MAX_OUTPUT_BYTES // MIB} MiB"
            elif process.returncode is None and (left <= 0 or self._is_cancelled):
                cause = f"timed out after {self.seconds:g} s"
        if process.returncode is None:
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        return process.wait(), cause

    def _as_json(self, output: str) -> str:
        """An object or an array is kept as data, with its numbers as they were printed."""
        data = output.removeprefix("\ufeff")
        if not self.as_text and data.lstrip()[:1] in ("{", "["):
            with suppress(ValueError):
                # In a file of cases it lies one level deeper.
                if len(parse_json(f"[{data}]")) == 1:
                    return _LINE_BREAK.sub(" ", data.encode().decode().strip())
        return json.dumps(output)


def refuse_to_replace_other_file(output: Path) -> None:
    """Before the run, which may take hours."""
    if output.is_file():
        with output.open("rb") as file:
            start = file.read(MIB).replace(b"\0", b"")
        if start.strip() and not (b'"case"' in start and b'"output"' in start):
            raise ProofError(f"{output} is no file of cases, so a capture will not replace it")


def input_files(folder: Path, output: Path) -> dict[str, Path]:
    """By case name, which is the path below the folder. Hidden files are left out."""

    def fail(error: OSError) -> None:
        raise error

    found, written = {}, output.resolve()
    for top, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (Path(top, name) for name in names if not name.startswith(".")):
            if not file.is_file():
                raise ProofError(f"{file} is not a regular file")
            if file.resolve() != written:
                found[file.relative_to(folder).as_posix()] = file
    if not found:
        raise ProofError(f"{folder} holds no input files")
    return dict(sorted(found.items()))


def cases_bytes(cases: Sequence[CapturedCase], code_digest: str | None) -> bytes:
    """The first case also carries what holds for all, so that a new capture changes few lines."""
    stamp = {"format_version": FORMAT_VERSION} | (
        {"code_digest": code_digest} if code_digest else {}
    )
    first = f"{cases[0].line}, {json.dumps(stamp)[1:]}\n"
    return "".join([first, *(f"{case.line}}}\n" for case in cases[1:])]).encode()
