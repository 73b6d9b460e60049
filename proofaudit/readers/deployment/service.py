"""A service as one file declares it."""

from dataclasses import dataclass

from proofaudit.model.errors import InputError
from proofaudit.model.location import Location


@dataclass(frozen=True, slots=True)
class EnvironmentVariable:
    name: str
    value: str
    """A part that nothing in the repository sets stays as `${NAME}`."""
    location: Location


@dataclass(frozen=True, slots=True)
class ServicePort:
    number: int
    location: Location
    published: int | None = None
    """The port of `localhost` that leads to it."""


@dataclass(frozen=True, slots=True)
class DeployedService:
    name: str
    location: Location
    hosts: tuple[str, ...] = ()
    image: str = ""
    folder: str | None = None
    """What it is built from. The project's root is the empty text."""
    dockerfile: str | None = None
    ports: tuple[ServicePort, ...] = ()
    environment: tuple[EnvironmentVariable, ...] = ()
    provides: tuple[str, ...] = ()
    """The paths of its API files."""


@dataclass(frozen=True, slots=True)
class Deployment:
    services: tuple[DeployedService, ...]
    faults: tuple[InputError, ...]
    """Files that are broken."""
    unread: tuple[InputError, ...]
    """Files that are sound, but only mean something once another program has filled them in."""
