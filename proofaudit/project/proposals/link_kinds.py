"""The link kinds that a new proof.yaml should declare."""

from proofaudit.graph.cycles import find_cycles
from proofaudit.model.requirement import Direction
from proofaudit.readers.specs.spec_format import SpecReading


def cross_references(reading: SpecReading) -> list[str]:
    """Of the kinds whose direction the format only guesses, those that take part in a cycle."""
    upward = {kind for kind, leads in reading.link_kinds.items() if leads is Direction.UP}
    links = [link for item in reading.items for link in item.links if link.kind in upward]
    cycles = [{*x.knot, *x.path} for x in find_cycles({(x.source, x.target) for x in links})]
    circular = {x.kind for x in links if any({x.source, x.target} <= ids for ids in cycles)}
    return [kind for kind in reading.unsure_kinds if kind in circular]
