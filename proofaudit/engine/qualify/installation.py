"""What is installed, in enough detail to tell it from any other installation."""

import hashlib
import platform
import re
import subprocess
from contextlib import suppress
from importlib import metadata, resources
from pathlib import Path


def installation(version: str) -> dict[str, str]:
    return {
        "proofaudit": version,
        "proofaudit files (SHA-256)": digest_of_files(),
        "platform": platform.platform(),
        "Python": f"{platform.python_implementation()} {platform.python_version()}",
        "git": _git_version(),
    }


def libraries() -> dict[str, str]:
    """The version of each that proofaudit always needs."""
    found = {}
    with suppress(metadata.PackageNotFoundError):
        for line in metadata.requires("proofaudit") or ():
            if "extra" not in line.partition(";")[2]:
                name = re.split(r"[^\w.-]", line)[0]
                found[name] = "not installed"
                with suppress(metadata.PackageNotFoundError):
                    found[name] = metadata.version(name)
    return found


def digest_of_files() -> str:
    """Builds between two releases have the same version number."""
    package, schemas = (Path(str(resources.files(x))) for x in ("proofaudit", "proofaudit.schemas"))
    files = {
        f"{prefix}{file.relative_to(folder).as_posix()}": file
        for prefix, folder in (("", package), ("schemas/", schemas))
        for file in folder.rglob("*")
        if file.is_file() and "__pycache__" not in file.relative_to(folder).parts
    }
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name].read_bytes()).digest())
    return digest.hexdigest()


def _git_version() -> str:
    try:
        said = subprocess.run(["git", "--version"], capture_output=True, text=True).stdout
    except OSError:
        return "not installed"
    return said.strip().removeprefix("git version ")
