"""The part of an API that some operations reach, small enough to keep with a review."""

import dataclasses
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from proofaudit.model.contracts.description import ApiDescription, Endpoint, ValueShape
from proofaudit.project.compatibility.offers import Offered


def excerpt(operations: Iterable[Offered]) -> ApiDescription:
    """It has no lines and a fixed order, so it is the same however its files are laid out."""
    indexes: dict[tuple[int, int], int] = {}
    order: list[tuple[ApiDescription, int]] = []

    def index_of(api: ApiDescription | None, index: int) -> int:
        if api is None or not index:
            return 0
        if (id(api), index) not in indexes:
            order.append((api, index))
            indexes[id(api), index] = len(order)
        return indexes[id(api), index]

    endpoints = [
        Endpoint(dataclasses.replace(x.operation, line=1), index_of(x.api, x.shape))
        for x in sorted(operations, key=lambda x: (str(x.operation), x.operation.path))
    ]
    shapes = [ValueShape()]
    for api, index in order:  # It grows on the way.
        shape = api.shapes[index]
        members = {
            key: replace(member, shape=index_of(api, member.shape), at=None)
            for key, member in sorted(shape.members.items())
        }
        alternatives = tuple(index_of(api, x) for x in shape.alternatives)
        shapes.append(replace(shape, members=members, alternatives=alternatives, at=None))
    return ApiDescription(endpoints, shapes, order[0][0].version if order else "")


def unread_shapes(api: ApiDescription, starts: Iterable[int]) -> Iterator[ValueShape]:
    """Those below `starts` whose content is not known, so that a change in them cannot be seen."""
    seen = set(starts) if any(shape.unread for shape in api.shapes) else set()
    waiting = sorted(seen)
    while waiting:
        shape = api.shapes[waiting.pop()]
        # One that has its text can at least be seen to change.
        if shape.unread and not shape.constraints:
            yield shape
        below = {*shape.alternatives, *(member.shape for member in shape.members.values())} - seen
        seen |= below
        waiting += sorted(below)
