"""Gives items in our own format the types and the links that proof.yaml declares."""

from dataclasses import replace

from proofaudit.model.fault import Fault
from proofaudit.model.requirement import Link, Requirement
from proofaudit.model.rules.vocabulary import Vocabulary
from proofaudit.model.spelling import did_you_mean


# Implements: SW-REQ-760
def with_declared(item: Requirement, vocabulary: Vocabulary, faults: list[Fault]) -> Requirement:
    """Until a project declares types, `type:` is a field like any other."""
    links = list(item.links)
    for kind in vocabulary.link_kinds:
        value = item.get("traces", kind) or []
        for index, target in enumerate(value if isinstance(value, list) else [value]):
            keys = ("traces", kind.value, index)
            if isinstance(target, str) and target.strip():
                links.append(Link(item.id, target.strip(), kind, item.path, keys))
            elif target:
                cause = f"`traces.{kind}` must be a list of ids"
                faults.append(Fault(cause, (item.at(*keys),), requirement=item.id))
    item_type = item.spec.item_type
    if vocabulary.item_types and (typed := item.text("type").strip()):
        known = ["requirement", "contract", *vocabulary.item_types]
        if typed in known:
            item_type = typed
        else:
            cause = f"the type {typed} is not in `item_types`{did_you_mean(typed, known)}"
            faults.append(Fault(cause, (item.at("type"),), requirement=item.id))
    return replace(item, links=tuple(links), item_type=item_type)
