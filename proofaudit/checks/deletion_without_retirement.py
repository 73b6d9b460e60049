import shlex
from dataclasses import replace

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Notice,
    Project,
    ProofError,
    Remedy,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.checkout import refused_by_git
from proofaudit.api.formats import how_to_close
from proofaudit.api.reviews import Deletion, deletions_since

_RETIRE = "`proof req retire` or `proof req supersede`"


# Implements: SW-REQ-136
@check(stage=Stage.SPEC, severity=Severity.ERROR)
def deletion_without_retirement(project: Project) -> Report:
    """A live requirement was deleted rather than retired.

    ## Why it matters

    Deleting one of two duplicates silences the audit, and loses why the requirement existed and
    what replaced it.

    This compares the ids in the working tree with those of HEAD, and of the commit where HEAD left
    `audit.base` (`origin/HEAD` unless set; under `--since REV`, REV). A file that moved with its id
    is no deletion, and a project whose folder moved is followed. Changing an id in place, or
    dropping a path from `specs`, is one. If `audit.base` is set and not in the clone, the audit is
    incomplete.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-002.req.yaml"
    id: SYS-REQ-002
    status: approved
    ```

    ```console
    $ git init -q && git add . && git commit -qm "Add requirements"
    $ rm specs/system/requirements/SYS-REQ-002.req.yaml
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-002.req.yaml"
    id: SYS-REQ-002
    status: approved
    ```

    ```console
    $ git init -q && git add . && git commit -qm "Add requirements"
    $ proof req retire SYS-REQ-002 --by reviewer --reason "No longer needed."
    ```

    ## How to fix

    Restore the file with the command in the finding, then run `proof req retire` or `proof req
    supersede`. If the summary says that there was no base, committed deletions went unseen: set
    `audit.base` to a branch that the clone has, or run `git remote set-head origin --auto`.

    ## What it does not check

    Deletions from before the base; a requirement both added and deleted in commits since the base.
    Deleting a requirement that was already closed gets only a notice.
    """
    git = project.git
    if git is None:
        blind_spot = refused_by_git(project) or _no_base(project, "this is no git repository")
        if blind_spot and blind_spot.required:
            yield blind_spot
            yield Summary("no history could be read", 0)
            return
        cause = "git is not installed" if blind_spot else "not in a git repository"
        raise Skip(f"{cause}, so there is no base to compare with")
    head = git.head()
    if head is None:
        raise Skip("nothing is committed yet, so there is no base to compare with")
    revision, base, gap = project.config.base, None, ""
    try:
        base = git.merge_base(revision)
    except ProofError as error:
        gap = str(error)
    seen = {c: deletions_since(project, git, c) for c in dict.fromkeys([head, base or head])}
    if all(found is None for found in seen.values()):
        raise Skip("the project is not committed yet, so there is no base to compare with")
    gone = [deletion for found in seen.values() for deletion in found or ()]
    # The file is best restored from HEAD, which comes first.
    newest = {deletion.id: deletion for deletion in reversed(gone)}
    live = dict.fromkeys(deletion.id for deletion in gone if deletion.was_live)
    yield from (_finding(newest[identifier]) for identifier in live)
    if closed := sorted(newest.keys() - live):
        yield Notice(f"Deleted, but closed before: {listing(closed)}")
    if base is None:
        scope = f"in the working tree; no base to compare with ({revision})"
        advice = gap if git.shallow else "Set `audit.base`, or run `git remote set-head origin -a`"
        yield _no_base(project, gap) or Notice(
            f"Committed deletions go unseen. {advice}.", verbose_only=not git.shallow
        )
    elif seen[base] is None:
        scope = f"in the working tree; the project is not in the base ({revision})"
    else:
        scope = f"since {revision}"
    yield Summary(f"{len(live)} deleted {scope}", len(project.requirements) + len(newest))


def _no_base(project: Project, cause: str) -> BlindSpot | None:
    """None unless proof.yaml asks for a base."""
    if not project.config.audit_base:
        return None
    return BlindSpot(
        f"committed deletions went unseen: {cause}",
        locations=(Location(project.config.path, keys=("project", "audit", "base")),),
        fix=f"Audit a clone that has {project.config.audit_base}, or correct `audit.base`.",
        key="base",
    )


def _finding(deletion: Deletion) -> Finding:
    command = ("git", "restore", f"--source={deletion.commit[:12]}", "--")
    restore = f"`{shlex.join([*command, deletion.path])}`"
    what, fix = "was deleted, not retired", f"Run {restore}, then {_RETIRE}."
    place, severity = Location(deletion.path), None
    if deletion.successor:
        what = f"is gone, not retired: its file now holds {deletion.successor}"
        fix = f"Copy the new text to a file of its own, run {restore}, then {_RETIRE}."
    elif deletion.is_unlisted:
        what = "is no longer read, and was not retired: its file is outside every spec"
        fix = f"Put its folder back in `specs`; to close the requirement, run {_RETIRE}."
    elif deletion.foreign:
        fix = f"Put it back and {how_to_close(deletion.foreign)}, or waive this finding."
        # The other tools have no rule against it.
        severity = Severity.WARNING
    finding = Finding(f"{deletion.id} {what}", (deletion.id,), (place,), fix, deletion.id, severity)
    # Where the file is still there, restoring it would lose what it now holds.
    if deletion.successor or deletion.is_unlisted or deletion.foreign:
        return finding
    action = "Restore what was deleted. Then retire or supersede it."
    return replace(finding, remedy=Remedy(action, command, (deletion.path,)))
