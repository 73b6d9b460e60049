"""What operations accept and return, in one form for every API format.

An operation, a request, a set of status codes and a payload are each a shape with members. Shapes
name each other by their index in `ApiDescription.shapes`, so that types may be recursive.
Review records keep these as JSON, so a field may be added, but never renamed.
"""

from msgspec import Struct, field

from proofaudit.model.contracts.operation import Operation
from proofaudit.model.location import Location


class ShapeMember(Struct, frozen=True, omit_defaults=True):
    """A named part of a shape."""

    kind: str
    """Such as `field`, `parameter`, `status` or `media type`; the rules are named after it."""
    name: str
    shape: int
    required: bool = False
    reverses: bool = False
    """It travels the other way, as a response does."""
    only: str = ""
    """`request` or `response`, for a field that the other leaves out."""
    traits: dict[str, str] = field(default_factory=dict)
    """What both ends have to agree on, such as a JSON name."""
    covered_by: tuple[str, ...] = ()
    """The keys of wider members that stand in for it, as `2XX` does for `200`."""
    at: Location | None = None


class Bound(Struct, frozen=True, omit_defaults=True):
    value: str
    exclusive: bool = False

    def __str__(self) -> str:
        return f"{self.value} (exclusive)" if self.exclusive else self.value


class ValueShape(Struct, frozen=True, omit_defaults=True):
    """A set of values. With nothing set, it is every value."""

    type: str = ""
    name: str = ""
    """For messages, and to pair alternatives. Another name is no change."""
    nullable: bool = False
    values: tuple[str, ...] | None = None
    """An enumeration."""
    bounds: dict[str, Bound] = field(default_factory=dict)
    """By JSON Schema's keyword."""
    constraints: dict[str, str] = field(default_factory=dict)
    """Whatever else rules values out, such as a format or a pattern."""
    members: dict[str, ShapeMember] = field(default_factory=dict)
    """By what identifies each on the wire: a name in JSON, a number in protobuf."""
    alternatives: tuple[int, ...] = ()
    """If there are any, a value is one of these, or null."""
    exclusive: bool = False
    """A value that fits two alternatives is refused."""
    reserved: tuple[tuple[int, int], ...] = ()
    """Inclusive ranges of protobuf numbers."""
    reserved_names: tuple[str, ...] = ()
    unread: str = ""
    """Why its content is not known."""
    at: Location | None = None


class Endpoint(Struct, frozen=True, omit_defaults=True):
    operation: Operation
    shape: int


class ApiDescription(Struct, frozen=True, omit_defaults=True):
    """One API file, with all that it refers to."""

    endpoints: list[Endpoint] = field(default_factory=list)
    shapes: list[ValueShape] = field(default_factory=list)
    version: str = ""
    """The API's own, from `info.version`."""

    @property
    def operations(self) -> list[Operation]:
        return [endpoint.operation for endpoint in self.endpoints]
