"""Places in a project's files."""

from dataclasses import dataclass, field

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Location:
    """A line of a file. `path` is relative to the project root, with forward slashes.

    A place in a requirement file may be given by `keys`; the runner works out its line.
    """

    path: str
    line: int = 1
    keys: KeyPath = field(default=(), compare=False)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"
