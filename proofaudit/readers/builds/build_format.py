"""What a kind of build file is, and what it gives."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class BuildUnit:
    """The folder of a build file, as a thing that is built."""

    name: str = ""
    """What other build files call it."""
    needs: tuple[str, ...] = ()
    """Names of other units."""
    needs_paths: tuple[str, ...] = ()
    """The build files of other units."""
    copies: tuple[str, ...] = ()
    """Files and folders that an image takes in, from the folder that it is built in."""


@dataclass(frozen=True, slots=True)
class BuildFormat:
    """A module of `formats` that holds one of these is read."""

    file_name: str
    """A regular expression."""
    sources: tuple[str, ...]
    """The endings of the files that it builds; none stands for any source."""
    read: Callable[[str, str], BuildUnit | None]
    """Takes the text and the path. None for a file that only gathers or tests others."""
