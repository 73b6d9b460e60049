"""Records what a release writes and prints: `python -m tests.released.record ITS_PYTHON`.

`samples/shop` is the input. The files that the release writes there go to `samples/written`, what
a killed edit leaves to `samples/interrupted`, and its exit statuses and JSON keys to
`outputs.json`. They stand for what users have, so record them with no other version.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.conftest import Tree

HERE = Path(__file__).parent
SIGNED = "--by reviewer --reason 'Read it.'"
WRITES = [
    "req new --spec specs/software --description 'A price shall have a currency.' --parent SYS-1",
    f"trace review SYS-1 SW-1 INT-1 {SIGNED}",
    f"req approve SW-1 {SIGNED}",
    f"req approve INT-1 {SIGNED}",
    f"waive interface_contract_duplicates --scope INT-2 --role lead --expires 2999-01-01 {SIGNED}",
    "import sheet.csv --into imported --column Owner=component --status Odd=review",
    "cite check docs -o prose.json --format json",
    "cite eval answers.jsonl -o answers.json --format json",
]
KILLED = "req new --spec specs/software --description 'A price shall be shown.' --parent SYS-1"
DIE_BEFORE_COMMITTING = """\
import os, runpy
os.unlink = lambda path: os._exit(9)
runpy.run_module("proofaudit", run_name="__main__")
"""
WITH_JSON = [
    "audit",
    "audit --since HEAD~1 --check links_resolve --check suspect_clean",
    "audit --check links_resolve",
    "audit --check suspect_clean",
    "audit --check suspect_clean --fail-level warn",
    "validate",
    "workflow check --stage spec",
    "req list",
    "req show SW-1",
    "req show SYS-1",
    "req show INT-1",
    "trace matrix",
    "trace coverage",
    "trace impact SYS-1",
    "trace impact store/prices.py",
    "trace suspect",
    "interface list",
    "interface show INT-1",
    "interface discover",
    "cite check docs",
    "cite eval answers.jsonl",
    "cite eval better.jsonl",
    "cite compare better.jsonl answers.json",
    "cite compare answers.json better.jsonl",
    "cite sample answers.json --size 20",
    "diff HEAD~2 HEAD",
    "import sheet.csv --into again --dry-run",
]
READS = [
    *(f"{command} --format json" for command in WITH_JSON),
    "audit --format sarif",
    "audit --format gitlab",
    "cite check docs --eval-json",
    "cite eval answers.jsonl --eval-json",
    "cite fix docs --dry-run",
    "workflow status",
    "graph",
    "recover",
    "help links_resolve",
    "audit --check no_such_check",
    "audit --no-such-flag",
    "audit --since no-such-commit",
    "req show SW-99",
    "cite eval no-such-file",
    "init",
]


def sample(name):
    """Its files by path. The suffix keeps formatters and test runners off the files."""
    folder = HERE / "samples" / name
    files = folder.rglob("*.frozen")
    return {x.relative_to(folder).with_suffix("").as_posix(): x.read_bytes() for x in files}


def lay(tree, *names):
    for name in names:
        for path, content in sample(name).items():
            tree.write(path, content)
        tree.commit()


def move_on(tree):
    """A later commit, so that reviews are suspect and citations have moved."""
    tree.write(
        "store/prices.py", "import math\n" + tree.read("store/prices.py").replace("100", "99")
    )
    for path in ("specs/system/SYS-1.req.yaml", "specs/interface/INT-1.req.yaml"):
        tree.write(path, tree.read(path).replace("a price", "the net price"))
    tree.commit()


def key_paths(output):
    """The kinds of value under each key path, as `{".checks[].id": ["str"]}`."""
    found = {}

    def walk(value, path):
        kind = type(value).__name__
        found.setdefault(path, set()).add("number" if kind in ("int", "float") else kind)
        if isinstance(value, dict):
            for key, inner in value.items():
                walk(inner, f"{path}.{key}")
        elif isinstance(value, list):
            for inner in value:
                walk(inner, f"{path}[]")

    if output.startswith(("{\n", "[\n", '{"', "[{")):
        walk(json.loads(output), "")
    return {path: sorted(kinds) for path, kinds in found.items()}


def record(python, tree):
    def run(command, start=("-m", "proofaudit")):
        words = [python, *start, *shlex.split(command)]
        done = subprocess.run(words, cwd=tree.root, stdout=subprocess.PIPE, text=True)
        return {"status": done.returncode, "keys": key_paths(done.stdout)}

    def keep(name, before):
        for path, content in tree.contents().items() - before.items():
            file = HERE / "samples" / name / f"{path}.frozen"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    lay(tree, "shop")
    for command in WRITES:
        assert run(command)["status"] < 3 or command.startswith("cite"), command
    keep("written", sample("shop"))
    tree.commit()
    move_on(tree)
    rows = (f"{json.dumps(command)}: {json.dumps(run(command))}" for command in READS)
    (HERE / "outputs.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
    before = tree.contents()
    assert run(KILLED, ("-c", DIE_BEFORE_COMMITTING))["status"] == 9
    keep("interrupted", before)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(sys.argv[1], Tree(Path(scratch)))
