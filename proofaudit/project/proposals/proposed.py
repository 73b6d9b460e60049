"""A component while it is being worked out."""

import re
from dataclasses import dataclass, field

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.imports.source_tree import upwards


@dataclass(slots=True, eq=False)
class ProposedComponent:
    folders: list[str]
    """Its own, and then those of the libraries that nothing else uses."""
    because: str
    """The file that shows it to be one."""
    names: list[str] = field(default_factory=list)
    """What deployments call it. With none, it is only known to be built."""
    units: list[tuple[BuildFormat, BuildUnit]] = field(default_factory=list)
    provides: list[str] = field(default_factory=list)


def holder(path: str, by_folder: dict[str, ProposedComponent]) -> ProposedComponent | None:
    """The one whose folder is the nearest above a path."""
    return next((by_folder[folder] for folder in upwards(path) if folder in by_folder), None)


def bare_name(name: str) -> str:
    """The same for `cart`, `CartService` and `cart-api`."""
    return re.sub(r"(?<=.)(?:service|svc|server|api)$", "", re.sub(r"[\W_]", "", name.lower()))
