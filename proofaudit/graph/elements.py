"""The nodes and edges of the trace graph."""

from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement


class NodeType(StrEnum):
    """The nodes that are no items. An item's type is its own, such as `requirement`."""

    CODE = "code"
    TEST = "test"
    DOCUMENT = "document"
    COMPONENT = "component"
    OPERATION = "operation"


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    type: str
    item: Requirement | None = None

    @classmethod
    def outside(cls, kind: NodeType, name: str) -> "Node":
        """Its id starts with its type, so that no name can be taken for an item's."""
        return cls(f"{kind}:{name}", kind)


@dataclass(frozen=True, slots=True)
class Edge:
    source: Node
    target: Node
    kind: str
    location: Location
    """Where it was written."""


@dataclass(frozen=True, slots=True)
class Step:
    """One line of a tree of items."""

    id: str
    via: str | None
    """None for a starting point."""
    depth: int
    is_repeat: bool
    """Reached before by another way, and not followed again."""
