"""The next steps of an audit in a terminal."""

import shlex
from collections.abc import Iterator, Sequence

from msgspec import Struct

from proofaudit.model.advice import NextStep
from proofaudit.reports.escaping.plain_text import plain_line, styled
from proofaudit.reports.text.wrapping import with_names


class Invocation(Struct, frozen=True):
    """What a command needs, so that it can be pasted where this one was typed."""

    folder: str = "."
    """The way to the project."""
    audit_flags: tuple[str, ...] = ()
    """What an audit needs to see the same findings, such as `--test-report`."""

    def line(self, command: Sequence[str]) -> str:
        program, *words = command
        if program == "proof" and words[:1] == ["audit"]:
            words += self.audit_flags
        if self.folder == ".":
            return shlex.join([program, *words])
        if program in ("proof", "git"):
            return shlex.join([program, "-C", self.folder, *words])
        return f"(cd {shlex.quote(self.folder)} && {shlex.join(command)})"


def step_lines(
    steps: Sequence[NextStep], invocation: Invocation, width: int, color: bool
) -> Iterator[str]:
    for number, step in enumerate(steps, 1):
        lead = f"  {number}. Clears {len(step.clears)}: {step.action}"
        yield from map(plain_line, _with_subjects(lead, step, width))
        for index, command in enumerate(step.choices or [step.command]):
            verb = " or" if index else "see" if step.by_hand and not step.choices else "run"
            yield f"     {verb}: {styled(plain_line(invocation.line(command)), 'cyan', color)}"


def _with_subjects(lead: str, step: NextStep, width: int) -> list[str]:
    """Work by hand has no command to say which items it is for."""
    is_named = len(step.subjects) < 2 and all(name in step.action for name in step.subjects)
    if is_named or step.choices or not step.by_hand:
        return [lead]
    named = with_names(f"{lead} For", step.subjects, "", width)
    return (
        [named] if len(named) <= width else [lead, with_names("     for", step.subjects, "", width)]
    )
