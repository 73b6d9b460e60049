"""Finds what became of each operation, and gives its changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from proofaudit.model.contracts.api_change import ApiChange
from proofaudit.model.contracts.description import ApiDescription
from proofaudit.model.contracts.operation import Operation, route
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.compatibility.offers import Offer, Offered
from proofaudit.project.compatibility.walk import ShapeWalk, change

_Address = tuple[str, str, bool, str]


class OfferComparer:
    """Compares earlier operations of a component with what it offers now."""

    def __init__(self, now: Offer) -> None:
        self._now = now
        self._by_address: defaultdict[_Address, list[Offered]] = defaultdict(list)
        self._by_identifier: dict[str, Operation] = {}
        # Each keeps its old description alive, so that no other takes its id.
        self._walks: dict[tuple[int, int], tuple[ApiDescription, ShapeWalk | None]] = {}
        for operation, offered in now.offered.items():
            self._by_identifier[operation.identifier] = operation
            for address in {*_addresses(operation), _address(operation, "")}:
                self._by_address[address].append(offered)

    def heir(self, old: Offered) -> Offered | None:
        """What answers at its address; of several, the likeliest to be the same."""
        addresses = _addresses(old.operation)
        keys = (*addresses, _address(old.operation, ""))

        def closeness(new: Offered) -> tuple[bool, ...]:
            is_there = not addresses.keys().isdisjoint(_addresses(new.operation))
            is_same_target = new.operation.target == old.operation.target
            is_same_file = new.operation.path == old.operation.path
            return is_there, bool(new.api), is_same_file, is_same_target, old.majors == new.majors

        candidates = [x for key in keys for x in self._by_address.get(key, ())]
        if not candidates and old.operation.kind != "rpc":
            # A route for any method, or a subscription with wildcards.
            found = self._now.catalog.find(old.operation)
            wider = (x for x in found if x not in self._now.offered and not old.operation.sends)
            candidates = list(map(self._now.narrowed_to, wider))
        return (
            candidates[0] if len(candidates) == 1 else max(candidates, key=closeness, default=None)
        )

    def changes(self, old: Offered) -> list[ApiChange]:
        new = self.heir(old)
        if new is None:
            return [self._loss(old.operation)]
        found = list(_address_changes(old.operation, new.operation))
        if old.api and new.api:
            found += self._shape_changes(old.api, new.api, old.shape, new.shape)
        elif old.api:
            what = "is served, but no API file describes it any more"
            found.append(change("operation-undescribed", "", what, _place(new.operation)))
        return found

    def additions(
        self, old: Iterable[Offered], new: Iterable[Offered]
    ) -> Iterator[tuple[Operation, ApiChange]]:
        heirs = {heir.operation for offered in old if (heir := self.heir(offered))}
        for operation in (x.operation for x in new if x.operation not in heirs):
            yield operation, change("operation-added", "", "operation added", _place(operation))

    def _shape_changes(
        self, old: ApiDescription, new: ApiDescription, then: int, now: int
    ) -> list[ApiChange]:
        if (key := (id(old), id(new))) not in self._walks:
            is_same = old.shapes == new.shapes
            self._walks[key] = old, None if is_same else ShapeWalk(old.shapes, new.shapes)
        walk = self._walks[key][1]
        if walk is None and then == now:
            return []
        return (walk or ShapeWalk(old.shapes, new.shapes)).changes(then, now)

    def _loss(self, old: Operation) -> ApiChange:
        if old.identifier and (moved := self._by_identifier.get(old.identifier)):
            return change("operation-moved", "", f"operation moved to {moved}", _place(moved))
        catalog = self._now.catalog
        has_others = catalog.unseen or any(x.kind == old.kind for x in catalog.operations)
        if old.in_code and has_others and (doubt := catalog.doubt(old)):
            return change("operation-undescribed", "", f"is no longer found, but {doubt}", None)
        return change("operation-removed", "", "operation removed", None)


def _address_changes(old: Operation, new: Operation) -> Iterator[ApiChange]:
    then, now = _addresses(old), _addresses(new)
    lost = [address for key, address in then.items() if key not in now]
    gained = [address for key, address in now.items() if key not in then]
    # With no server listed, nothing says where it is or was served.
    if len(lost) == len(then) and old.bases and new.bases:
        what = f"operation moved from {listing(lost)} to {listing(gained)}"
        yield change("operation-moved", "", what, _place(new))
    elif lost:
        what = f"now listed at {listing(now.values())}, and no longer at {listing(lost)}"
        yield change("base-path-changed", "", what, _place(new))
    elif gained:
        yield change("base-path-added", "", f"also served at {listing(gained)}", _place(new))


def _addresses(operation: Operation) -> dict[_Address, str]:
    return {_address(operation, base): base + operation.target for base in operation.bases or ("",)}


def _address(operation: Operation, base: str) -> _Address:
    return operation.kind, operation.method, operation.sends, route(base + operation.target)


def _place(operation: Operation) -> Location:
    return Location(operation.path, operation.line)
