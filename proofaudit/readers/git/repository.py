"""Read-only access to a git repository."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import one_line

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
# A user's configuration must not change what git answers.
_SETTINGS = (
    "color.ui=false",
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "core.quotePath=false",
    "diff.ignoreSubmodules=none",
    f"diff.orderFile={os.devnull}",
    "diff.relative=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.decorate=false",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
    "submodule.recurse=false",
)
_INHERITED = (
    # Git sets these for hooks, where they would override the folder that we name.
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"),
    *("GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_DIFF_OPTS"),
)
SUBMODULE_MODE = "160000"
FETCH_FILES = "Fetch the files first: git fetch --refetch --no-filter"


class GitError(ProofError):
    """Git failed or is not installed."""


class GitMissingError(GitError):
    """There is no git program to run."""


def run_git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    environment = {k: v for k, v in os.environ.items() if k not in _INHERITED} | _ENVIRONMENT
    if arguments[0] == "check-ignore":
        del environment["GIT_LITERAL_PATHSPECS"]  # It refuses to run with that.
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
        if not shutil.which("git"):
            raise GitMissingError("git is not installed") from None
        raise GitError(f"git could not be run: {error.strerror}") from None
    if done.returncode:
        raise GitError(_cause(arguments[0], done.returncode, done.stderr.decode(errors="replace")))
    return done.stdout


def _cause(command: str, status: int, said: str) -> str:
    """In one line, without git's hints."""
    if trust := re.search(r"git config .*safe\.directory .*", said):
        return (
            f"git refuses the repository, as another user owns it. If you trust it, run: {trust[0]}"
        )
    if "promisor remote" in said or "lazy fetching disabled" in said:
        return f"this partial clone lacks files of an earlier commit. {FETCH_FILES}"
    if status < 0:
        return f"git {command} was stopped: {signal.strsignal(-status)}"
    first = re.search(r"(?m)^(?:fatal|error): (.*)", said)
    return (
        f"git {command} failed: {first[1] if first else one_line(said) or f'exit status {status}'}"
    )


# Implements: SW-REQ-620
def git_refusal(folder: Path) -> GitError | None:
    """Why git will not read the repository around `folder`, unless it is not installed."""
    error = why_unread(folder)
    return None if isinstance(error, GitMissingError) else error


def why_unread(folder: Path) -> GitError | None:
    """None if git reads the repository around `folder`, or there is none."""
    ceilings = os.environ.get("GIT_CEILING_DIRECTORIES", "").split(os.pathsep)
    for place in (folder, *takewhile(lambda above: str(above) not in ceilings, folder.parents)):
        marker = place / ".git"
        # An empty folder of that name is no repository; a closed one may be.
        if os.path.lexists(marker) and not is_empty_folder(marker):
            try:
                run_git(folder, "rev-parse", "--show-prefix")
            except GitError as error:
                is_unseen = "not a git repository (or any" in str(error)
                return GitError(f"git finds {marker} damaged") if is_unseen else error
            return None
        if os.path.ismount(place):
            break  # Git looks no further either.
    return None


def is_empty_folder(path: Path) -> bool:
    try:
        return not os.listdir(path)
    except OSError:
        return False


def is_null_commit(revision: str) -> bool:
    """Whether it is the hash that CI gives for "before" on a first push."""
    return revision in ("0" * 40, "0" * 64)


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
        """None outside a repository, or where git will not read it: `git_refusal` tells which."""
        try:
            output = run_git(folder, "rev-parse", "--is-shallow-repository", "--show-prefix")
        except GitError:
            return None
        shallow, _, prefix = os.fsdecode(output).partition("\n")
        return cls(folder, prefix.removesuffix("\n"), shallow == "true")

    @classmethod
    def of_submodule(cls, folder: Path) -> "Git | None":
        """None unless `folder` is the top of a repository of its own."""
        git = cls.open(folder) if os.path.lexists(folder / ".git") else None
        return git if git and not git.prefix else None

    @property
    def top(self) -> "Git":
        """The same repository, seen from its top folder."""
        depth = self.prefix.count("/")
        return Git(self.folder.parents[depth - 1], "", self.shallow) if depth else self

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        return run_git(self.folder, *arguments, stdin=stdin)

    def resolve(self, revision: str) -> str | None:
        """The commit that `revision` names."""
        try:
            output = self.run("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            return None
        return output.decode().strip()

    def head(self) -> str | None:
        """None before the first commit. A GitError if the commit cannot be read."""
        if commit := self.resolve("HEAD"):
            return commit
        try:
            named = self.run("rev-parse", "--verify", "HEAD").decode().strip()
        except GitError:
            self.run("symbolic-ref", "HEAD")  # Fails if the branch is damaged, not if it is unborn.
            return None
        raise GitError(f"the commit {named[:12]} at HEAD cannot be read; run git fsck")

    def merge_base(self, revision: str) -> str:
        """The commit where HEAD left `revision`, or a GitError that says what to fetch."""
        if is_null_commit(revision):
            raise GitError("the all-zero hash of a first push names no commit to compare with")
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
        entries = self.ls_tree(commit, "--", *paths)
        return {path: info[2] for path, info in entries if info[0].startswith("100")}

    def ls_tree(self, *arguments: str) -> Iterator[tuple[str, list[str]]]:
        """Each path with its mode, its kind, its id and, after `-l`, its size."""
        for entry in os.fsdecode(self.run("ls-tree", "-r", "-z", *arguments)).split("\0")[:-1]:
            info, _, path = entry.partition("\t")
            yield path, info.split()

    def is_submodule(self, path: str) -> bool:
        try:
            entry = self.run("ls-files", "--stage", "--", path)
        except GitError:
            return False  # It lies outside the repository.
        return entry.startswith(SUBMODULE_MODE.encode())

    def ignored(self, paths: Iterable[str]) -> list[str]:
        """Those that are untracked and ignored. None may lie behind a link or in a submodule."""
        request = b"".join(os.fsencode(f"./{path}") + b"\0" for path in paths)
        try:
            output = self.run("check-ignore", "-z", "--stdin", stdin=request) if request else b""
        except GitError:
            return []  # That is how it says "none".
        return [path.removeprefix("./") for path in os.fsdecode(output).split("\0")[:-1]]

    def lacks(self, objects: Iterable[str]) -> set[str]:
        """Those of the ids that are not in this clone. Asking for one by name may be fatal."""
        here = self.run(
            "cat-file", "--batch-check=%(objectname)", "--batch-all-objects", "--unordered"
        )
        return set(objects).difference(here.decode().split())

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
