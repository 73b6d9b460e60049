"""Seeded projects for the speed benchmarks, the same in each tool's format.

Three levels (10%, 30% and 60%), one parent each, and 400 characters of text.
"""

import random
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

LEVELS = (("STK", "stakeholder", 0.1), ("SYS", "system", 0.3), ("SW", "software", 0.6))
WORDS = (
    "the system shall record report every request within limit before after store message "
    "operator value sensor session account retry queue when unless reject accept signal state"
)
CONFIG = """\
project:
    name: benchmark
    specs:
        - {path: specs/stakeholder, prefix: STK, type: stakeholder}
        - {path: specs/system, prefix: SYS, type: system, parent_spec: specs/stakeholder}
        - {path: specs/software, prefix: SW, type: software, parent_spec: specs/system}
"""


@dataclass(frozen=True)
class Item:
    id: str
    level: str
    parents: tuple[str, ...]
    text: str
    more: str = ""
    """Further YAML, for proofaudit only."""


def prose(generator: random.Random, length: int) -> str:
    return " ".join(generator.choices(WORDS.split(), k=length // 4))[: length - 1].strip() + "."


def items(count: int, seed: int = 1) -> list[Item]:
    generator = random.Random(seed)
    made: list[Item] = []
    above: list[str] = []
    for prefix, level, share in LEVELS:
        ids = [f"{prefix}-{number:06}" for number in range(1, round(count * share) + 1)]
        for index, identifier in enumerate(ids):
            parents = (above[index % len(above)],) if above else ()
            made.append(Item(identifier, level, parents, prose(generator, 400)))
        above = ids
    return made


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def commit(root: Path) -> None:
    identity = ("-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid")
    for step in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "tree")):
        subprocess.run(["git", *identity, "-c", "gc.auto=0", *step], cwd=root, check=True)


def write_proof(root: Path, made: list[Item], *, real_size: bool = False) -> None:
    generator = random.Random(2)
    write(root / "proof.yaml", CONFIG)
    for item in made:
        text = f"id: {item.id}\nstatus: approved\ndescription: {item.text}\n{item.more}"
        if item.parents:
            text += "traces:\n    satisfies:\n" + "".join(f"        - {p}\n" for p in item.parents)
        elif item.level == "stakeholder":
            text += (
                "stakeholder:\n    acceptance_criteria:\n        - {id: AC-1, text: It works.}\n"
            )
        if real_size:
            text += _history(generator)
        write(root / f"specs/{item.level}/requirements/{item.id}.req.yaml", text)


def _history(generator: random.Random) -> str:
    """What brings a file to the 4 KB of those in public projects."""
    text = f"rationale: {prose(generator, 400)}\ncomponent: core\ntags: [a, b]\n"
    text += f"verification:\n    review:\n        comment: {prose(generator, 200)}\n"
    text += "lifecycle:\n    change_history:\n"
    for _ in range(8):
        text += (
            '        - date: "2026-01-01T00:00:00Z"\n'
            "          from: review\n          to: approved\n"
            f"          reason: {prose(generator, 235)}\n          changed_by: reviewer\n"
        )
    return text


def write_source(root: Path, made: list[Item], megabytes: int) -> None:
    """Go files of 20 KB, half of them tests, in which every fifth function has a marker."""
    generator = random.Random(3)
    ids = [item.id for item in made if item.level == "software"]
    for number in range(megabytes * 50):
        is_test = number % 2
        text, index = f"package p{number // 100}\n", 0
        while len(text) < 20_000:
            if index % 5 == 0:
                text += f"\n// {'Verifies' if is_test else 'Implements'}: {generator.choice(ids)}"
            name = f"{'Test' if is_test else 'Run'}N{number}x{index}"
            text += f"\n// {name} {prose(generator, 60)}\nfunc {name}(t *T) {{\n"
            for step in range(5):
                text += f'\tif v := t.Step({step}, "{prose(generator, 30)}"); v != nil {{\n'
                text += "\t\tt.Fail(v)\n\t}\n"
            text += "}\n"
            index += 1
        write(root / f"src/p{number // 100}/f{number}{'_test' * is_test}.go", text)


def write_doorstop(root: Path, made: list[Item]) -> None:
    parent = ""
    for prefix, level, _ in LEVELS:
        settings = f"settings:\n  digits: 6\n  prefix: {prefix}\n  sep: '-'\n{parent}"
        write(root / level / ".doorstop.yml", settings)
        parent = f"  parent: {prefix}\n"
        for number, item in enumerate((item for item in made if item.level == level), 1):
            links = "".join(f"\n- {target}: null" for target in item.parents) or " []"
            write(
                root / level / f"{item.id}.yml",
                f"active: true\nderived: false\nheader: ''\nlevel: 1.{number}\nlinks:{links}\n"
                f"normative: true\nref: ''\nreviewed: null\ntext: |\n  {item.text}\n",
            )


def write_strictdoc(root: Path, made: list[Item]) -> None:
    for number, group in groupby(enumerate(made), key=lambda pair: pair[0] // 100):
        text = f"[DOCUMENT]\nTITLE: Part {number}\n"
        for _, item in group:
            text += f"\n[REQUIREMENT]\nUID: {item.id}\nSTATEMENT: {item.text}\n"
            text += "".join(f"RELATIONS:\n- TYPE: Parent\n  VALUE: {p}\n" for p in item.parents)
        write(root / f"part{number:04}.sdoc", text)


def awkward_shapes() -> Iterator[tuple[str, list[Item]]]:
    """Each at half and at full size, to show how the time grows."""
    top = Item("STK-0", "stakeholder", (), "Top.")
    call = "interface: {caller: a, callee: b, signature: GET /c}\n"

    def system(number: int, *parents: str, more: str = "") -> Item:
        return Item(f"SYS-{number}", "system", parents, "Text.", more)

    for size in (5_000, 10_000):
        chain = [system(n, f"SYS-{n - 1}" if n else top.id) for n in range(size)]
        yield f"a chain {size:,} deep", [top, *chain]
    for size in (5_000, 10_000):
        yield f"a parent of {size:,}", [top, *(system(n, top.id) for n in range(size))]
    for size in (2_500, 5_000):
        twins = [system(n, top.id, more=call) for n in range(size)]
        yield f"a group of {size:,} duplicates", [top, *twins]
    for size in (212, 300):
        knot = [
            system(n, top.id, *(f"SYS-{m}" for m in range(size) if m != n)) for n in range(size)
        ]
        yield f"a knot of {size * (size - 1):,} links", [top, *knot]
