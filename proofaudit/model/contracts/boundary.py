"""Where one component uses another."""

from dataclasses import dataclass

from proofaudit.model.location import Location


@dataclass(frozen=True, slots=True)
class Site:
    location: Location
    kind: str
    """`import`, `rpc`, `http`, `event` or `trace`."""
    detail: str
    """The imported name, the service, the route, the event or the requirement."""
    operation: str | None = None
    """`package.Service/Method`, `GET /path` or `event NAME`, where it is known."""

    def __str__(self) -> str:
        if self.operation:
            return f"{'publishes' if self.kind == 'event' else 'calls'} {self.operation}"
        verb = {"import": "imports", "rpc": "makes a client of", "trace": "declared in"}[self.kind]
        return f"{verb} {self.detail}"


@dataclass(frozen=True, slots=True)
class Unfollowed:
    """A place in a component's code behind which there may be calls that were not found."""

    component: str
    location: Location
    cause: str
    detail: str = ""
    """What is known of it, such as the part of a URL that could be worked out."""
    hides_served: bool = False
    """It may hide routes or subscriptions."""

    def __str__(self) -> str:
        return self.cause + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True, slots=True)
class Boundary:
    caller: str
    callee: str
    sites: tuple[Site, ...]


@dataclass(frozen=True, slots=True)
class Use:
    """What needs one contract: an operation of a boundary or, where none is known, all of it."""

    caller: str
    callee: str
    operation: str | None
    sites: tuple[Site, ...]
    contracts: tuple[str, ...]
    """The live contracts that cover it."""

    def __str__(self) -> str:
        return f"{self.caller}→{self.callee}" + (f": {self.operation}" if self.operation else "")
