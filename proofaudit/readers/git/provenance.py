"""Who git says added a file, and what it makes of their signature."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofaudit.readers.git.repository import Git

# By the letters of git's `%G?`.
_SIGNATURES = {
    "G": "has a good signature",
    "U": "has a good signature, from a key that is not known to be trusted",
    "X": "has a good signature that has expired",
    "Y": "has a good signature, from a key that has expired",
    "R": "has a signature from a key that was revoked",
    "B": "has a BAD signature",
}


class CommitSignature(NamedTuple):
    commit: str
    words: str
    """What git says, to follow "the commit"."""
    signer: str

    def __str__(self) -> str:
        signer = f" ({self.signer})" if self.signer else ""
        return f"commit {self.commit[:12]} {self.words}{signer}"


def file_creators(git: Git, folders: Sequence[str]) -> dict[str, str]:
    """`Name <address>` by path, through renames. A shallow clone knows none."""
    creators: dict[str, str] = {}
    if git.shallow or not git.head():
        return creators
    options = ("--reverse", "--diff-filter=AR", "--find-renames", "--name-status")
    for author, words in _log(git, "%aN <%aE>", *options, "--", *folders):
        while words:
            status, path = words.pop(0), words.pop(0)
            if status == "A":
                creators[path] = author
            else:
                creators[words.pop(0)] = creators.pop(path, author)
    return creators


def commit_signatures(git: Git, files: dict[str, bytes]) -> dict[str, CommitSignature]:
    """Of the last commit that changed each file, for those whose content is committed.

    Git runs gpg or ssh-keygen for this, so an audit does not ask.
    """
    if not files or not git.head():
        return {}
    folder = os.path.commonpath(list(files)).replace(os.sep, "/")
    history = reversed(list(_log(git, "%H", "--name-only", "--no-renames", "--", folder)))
    last = {path: commit for commit, paths in history for path in paths if path in files}
    blobs = git.blobs([f"{commit}:./{path}" for path, commit in last.items()])
    signatures = {commit: _signature(git, commit) for commit in set(last.values())}
    return {
        path: signatures[commit]
        for (path, commit), blob in zip(last.items(), blobs, strict=True)
        if blob and blob.replace(b"\r\n", b"\n") == files[path].replace(b"\r\n", b"\n")
    }


def _signature(git: Git, commit: str) -> CommitSignature:
    if b"\ngpgsig" not in git.run("cat-file", "commit", commit).partition(b"\n\n")[0]:
        return CommitSignature(commit, "is not signed", "")
    said = git.run("log", "-1", "--format=%G?%GS", commit).decode(errors="replace").strip()
    words = _SIGNATURES.get(said[:1], "has a signature that git cannot check here")
    return CommitSignature(commit, words, said[1:])


def _log(git: Git, head_format: str, *arguments: str) -> Iterator[tuple[str, list[str]]]:
    """Each commit's formatted head, with the words of its list of files."""
    output = git.run("log", "-z", "--relative", f"--format=%x01{head_format}", "HEAD", *arguments)
    for entry in os.fsdecode(output).split("\x01")[1:]:
        head, *words = entry.split("\0")
        yield head, [word.strip("\n") for word in words if word.strip("\n")]
