"""Read-only access to a git repository."""

import os
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from proofaudit.model.errors import ProofError

# Reading must not refresh the index, fetch missing objects or start a configured program.
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
}
_SETTINGS = ("core.fsmonitor=false", "core.quotePath=false", "log.showSignature=false")
# Git sets these for hooks, where they would override the folder that we name.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")


class GitError(ProofError):
    """Git failed or is not installed."""


def run_git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _INHERITED} | _ENVIRONMENT
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    try:
        done = subprocess.run(
            ["git", *settings, *arguments],
            cwd=folder,
            input=stdin,
            capture_output=True,
            env=environment,
        )
    except OSError as error:
        raise GitError(f"git could not be run: {error.strerror}") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
        raise GitError(f"git {arguments[0]} failed: {cause}")
    return done.stdout


@dataclass(frozen=True, slots=True)
class Git:
    """The repository that holds `folder`. Paths in and out are relative to `folder`.

    `git status` and a `git diff` of the working tree can run a repository's filter programs, so
    compare blobs with file contents instead.
    """

    folder: Path
    prefix: str
    """The way from the top of the repository to `folder`: empty, or ending in a slash."""
    shallow: bool

    @classmethod
    def open(cls, folder: Path) -> "Git | None":
        """None outside a repository, or where git is not installed."""
        try:
            output = run_git(folder, "rev-parse", "--is-shallow-repository", "--show-prefix")
        except GitError:
            return None
        shallow, _, prefix = os.fsdecode(output).partition("\n")
        return cls(folder, prefix.removesuffix("\n"), shallow == "true")

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return run_git(self.folder, *arguments, stdin=stdin)

    def resolve(self, revision: str) -> str | None:
        """The commit that `revision` names."""
        try:
            output = self.run("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            return None
        return output.decode().strip()

    def merge_base(self, revision: str) -> str:
        """The commit where HEAD left `revision`, or a GitError that says what to fetch."""
        commit = self.resolve(revision)
        try:
            if commit:
                return self.run("merge-base", commit, "HEAD").decode().strip()
        except GitError:
            pass
        cause = f"{revision} shares no commit with HEAD" if commit else f"{revision} is unknown"
        raise self.lacking(cause)

    def lacking(self, cause: str) -> GitError:
        """The error for history that is not here, with what to fetch."""
        if self.shallow:
            return GitError(
                f"{cause} in this shallow clone. Fetch the history: "
                "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*' "
                "(in GitHub Actions, set fetch-depth: 0)"
            )
        return GitError(f"{cause}. Check the name, or run git fetch")

    def tree(self, commit: str, *paths: str) -> dict[str, str]:
        """The blob id of each regular file of a commit, by path."""
        blobs = {}
        for entry in os.fsdecode(self.run("ls-tree", "-r", "-z", commit, "--", *paths)).split("\0"):
            if entry.startswith("100"):
                info, _, path = entry.partition("\t")
                blobs[path] = info[len("100644 blob ") :]
        return blobs

    def blobs(self, names: Sequence[str]) -> list[bytes | None]:
        """Many objects in one call, each named by id or as `COMMIT:./PATH`; None if missing."""
        askable = [name for name in names if "\n" not in name]
        request = b"".join(os.fsencode(name) + b"\n" for name in askable)
        output = self.run("cat-file", "--batch", stdin=request) if askable else b""
        found: dict[str, bytes] = {}
        position = 0
        for name in askable:
            end = output.index(b"\n", position)
            header = output[position:end].split()
            position = end + 1
            if header[-1].isdigit():
                size = int(header[-1])
                if header[-2] == b"blob":
                    found[name] = output[position : position + size]
                position += size + 1
        return [found.get(name) for name in names]
