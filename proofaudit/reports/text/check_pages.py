"""The help pages of checks, from their docstrings."""

import re
import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from proofaudit.api import Check
from proofaudit.readers.markdown import fenced_lines
from proofaudit.reports.columns import columns


def check_list(checks: Sequence[Check]) -> str:
    lines = iter(columns([(check.id, _default(check), check.description) for check in checks]))
    parts = []
    for stage, same_stage in groupby(checks, key=lambda check: check.stage):
        parts += [stage.heading, *(f"  {next(lines)}" for _ in same_stage), ""]
    return "\n".join(
        [*parts, "`proof help CHECK` explains one; `proof --help` lists the commands."]
    )


def checks_data(checks: Sequence[Check]) -> dict[str, Any]:
    """In the shape of schemas/help.schema.json."""
    entries = [
        {
            "id": check.id,
            "stage": check.stage.value,
            "severity": check.severity.value,
            "enabled": check.enabled,
            "description": check.description,
            "help": check.help,
        }
        for check in checks
    ]
    return {"schema_version": 1, "checks": entries}


def check_page(check: Check) -> str:
    return f"# {check.id}\n\nStage: {check.stage}. Default: {_default(check)}.\n\n{check.help}"


def refilled(page: str, width: int) -> str:
    """With its paragraphs of prose broken anew. Examples, lists and tables stay as they are."""
    fenced, blocks, line = fenced_lines(page), [], 0
    for block in page.split("\n\n"):
        is_prose = line not in fenced and not re.search(r"(?m)^(?:[-*] |[#| ]|```)", block)
        fill = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False).fill
        blocks.append(fill(block) if is_prose else block)
        line += block.count("\n") + 2
    return "\n\n".join(blocks)


def checks_manual(checks: Sequence[Check]) -> str:
    """docs/checks.md."""
    parts = [
        "# Checks\n",
        "<!-- Made by `make docs` from each check's docstring. -->\n",
        "`proof help CHECK` prints the same pages. The examples run in a project with the four "
        "levels of `proof init`.\n",
        "| Check | Stage | Default | Finds |\n|---|---|---|---|",
        *(f"| [`{c.id}`](#{c.id}) | {c.stage} | {_default(c)} | {c.description} |" for c in checks),
    ]
    parts += ["\n" + _one_level_down(check_page(check)) for check in checks]
    return "\n".join(parts)


def _one_level_down(page: str) -> str:
    fenced = fenced_lines(page)
    lines = enumerate(page.split("\n"))
    return "\n".join("#" * (line[:1] == "#" and at not in fenced) + line for at, line in lines)


def _default(check: Check) -> str:
    return check.severity.value if check.enabled else "off"
