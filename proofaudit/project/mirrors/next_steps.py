"""What to port next: what is unported, and needs nothing else that is."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.project.mirrors.ledger import MirrorLedger
from proofaudit.project.mirrors.rows import PortState
from proofaudit.project.mirrors.sides import PlacedPiece

# A name that more files declare, such as `toString`, says nothing of which is meant.
_MOST_NAMESAKES = 3


class NextPort(NamedTuple):
    rows: list[str]
    """Several if they need each other."""
    needed_by: int


# Implements: SW-REQ-777
def next_ports(ledger: MirrorLedger) -> list[NextPort]:
    """The most needed first. Nothing is known of a file in a language that has no grammar."""
    from proofaudit.graph.readiness import ready_groups

    open_rows = (row.placed for row in ledger.rows if row.state is PortState.UNPORTED)
    unported = {x.name: x for x in open_rows if x and x.piece.parts}
    by_step = defaultdict(list)
    for placed in ledger.old.pieces:
        if placed.piece.parts and not placed.is_value:
            by_step[placed.piece.parts[-1]].append(placed)

    def needs(placed: PlacedPiece) -> Iterator[PlacedPiece]:
        piece = placed.piece
        types = {name for name in piece.names if name[0].isupper()}
        for name in {*piece.calls, *types}.difference(piece.parts[-1:]).union(piece.parts[-2:-1]):
            every = by_step.get(name, [])
            nearby = [x for x in every if x.path == placed.path]
            yield from nearby or (every if len(every) <= _MOST_NAMESAKES else ())

    edges = ((name, x.name) for name, y in unported.items() for x in needs(y) if x.name in unported)
    return [NextPort(*group) for group in ready_groups(unported, edges)]
