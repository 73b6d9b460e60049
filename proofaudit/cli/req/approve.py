"""`proof req approve` and `proof req verify`."""

import os

import click

from proofaudit.cli.common import console, options
from proofaudit.edits import signoffs
from proofaudit.edits.lifecycle import Signature
from proofaudit.model.errors import ProofError
from proofaudit.model.reviews.signoff import VerificationMethod
from proofaudit.model.spelling import listing, normal_path
from proofaudit.project.project import Project

_RECORDED = [method.value for method in VerificationMethod if method is not VerificationMethod.TEST]


@click.command()
@click.argument(
    "identifiers", metavar="ID...", nargs=-1, required=True, shell_complete=options.complete_ids
)
@options.reason_option
@options.by_option
@options.recorded_option("--role", "In which role, such as safety.", required=False)
@options.edit_options
@options.project_options
def approve(
    identifiers: tuple[str, ...], reason: str, by: str, role: str | None, dry_run: bool
) -> None:
    """Approve requirements as they now stand. A later edit makes every approval stale.

    --by is a claim, not a signature. Sign the commit to vouch for it.
    """
    signature = Signature(by, reason)
    with options.editing(dry_run) as (project, plan):
        done = signoffs.approve(project, plan, identifiers, signature, (role or "").strip())
    for identifier in dict.fromkeys(identifiers):
        if identifier not in done:
            console.say(f"{identifier} is already approved by {by} as it stands.")
        elif lacking := done[identifier]:
            has = "would have" if dry_run else "has"
            console.say(
                f"{identifier} {has} this approval. It still needs {' and '.join(lacking)}."
            )
        else:
            console.say(f"{identifier} {'would be' if dry_run else 'is now'} approved.")


@click.command()
@click.argument("identifier", metavar="ID", shell_complete=options.complete_ids)
@click.option(
    "--method",
    type=click.Choice(_RECORDED, case_sensitive=False),
    help="Needed only where the requirement names several.",
)
@click.option(
    "--verdict",
    required=True,
    type=click.Choice(["pass", "passed", "fail", "failed"], case_sensitive=False),
    metavar="[pass|fail]",
    help="Whether the requirement is met.",
)
@click.option(
    "--evidence",
    required=True,
    multiple=True,
    type=click.Path(),
    help="A file of the project on which the verdict rests. May repeat.",
)
@options.reason_option
@options.by_option
@options.edit_options
@options.project_options
def verify(
    identifier: str,
    method: str | None,
    verdict: str,
    evidence: tuple[str, ...],
    reason: str,
    by: str,
    dry_run: bool,
) -> None:
    """Record the verdict of an inspection, an analysis or a demonstration.

    It goes stale when the requirement or the evidence changes.
    """
    passed = verdict.startswith("pass")
    with options.editing(dry_run) as (project, plan):
        paths = [_in_project(project, typed) for typed in evidence]
        used = signoffs.record_verdict(
            project,
            plan,
            identifier,
            Signature(by, reason),
            method=VerificationMethod(method) if method else None,
            passed=passed,
            evidence=paths,
        )
    recorded = "Would record" if dry_run else "Recorded"
    console.say(f"{recorded} that {identifier} {'passed' if passed else 'failed'} its {used}.")
    if empty := [path for path in paths if not (project.root / path).stat().st_size]:
        console.notice(f"this evidence is empty: {listing(empty)}")
    if ignored := project.git and project.git.ignored(paths):
        console.notice(f"git ignores {listing(ignored)}, so in a fresh clone the verdict is stale")


def _in_project(project: Project, typed: str) -> str:
    """From the working folder, or else from the project's root."""
    for folder in (options.start_folder(), project.root):
        if os.path.lexists(path := os.path.join(folder, typed)):
            return normal_path(os.path.relpath(os.path.realpath(path), project.root))
    raise ProofError(f"there is no file {typed}")
