"""Does what the fenced blocks of a page say.

A block with `title="PATH"` is written to PATH. In a `console` block, each `$ ` line runs in bash
and must print the lines below it, where `...` stands for any text. It must exit with 0, or with N
if it ends in `# exits N`.
"""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from proofaudit.model.errors import ProofError
from proofaudit.readers.markdown import markdown_blocks

TIME_LIMIT_SECONDS = 120

_COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")


def follow(page: str, folder: Path, environment: Mapping[str, str], prelude: str = "") -> int:
    """Counts the commands, and raises ProofError at a surprise. `prelude` runs before each."""
    ran = 0
    for block in markdown_blocks(page):
        if title := re.search(r'title="([^"]+)"', block.info):
            file = folder / title[1]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(block.text.encode())
        elif block.info == "console":
            for command, expected in _COMMAND.findall(block.text):
                folder = _run(command, expected, folder, environment, prelude)
                ran += 1
    return ran


def _run(
    command: str, expected: str, folder: Path, environment: Mapping[str, str], prelude: str
) -> Path:
    """The folder that the command ends in."""
    if not (bash := shutil.which("bash")):
        raise ProofError(f"bash is needed to run `{command}`")
    script = f'{prelude}\n{command}\nstatus=$?; printf "\\0%s" "$PWD"; exit $status'
    done = subprocess.run(
        [bash, "-c", script],
        cwd=folder,
        env={**environment, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=TIME_LIMIT_SECONDS,
    )
    output, _, end = done.stdout.decode(errors="replace").rpartition("\0")
    status = re.search(r"# exits (\d+)$", command)
    if done.returncode != (int(status[1]) if status else 0):
        raise ProofError(f"`{command}` exited with {done.returncode}:\n{output}")
    pattern = ".*".join(re.escape(part.strip("\n")) for part in expected.split("..."))
    if expected.strip() and not re.fullmatch(pattern, output.strip("\n"), re.S):
        raise ProofError(f"`{command}` printed something else:\n{output}")
    # On Windows, bash spells paths in a way of its own.
    return Path(end) if Path(end).is_dir() else folder
