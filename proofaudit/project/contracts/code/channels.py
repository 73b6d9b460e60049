"""The events that each component publishes and consumes, by its code and its AsyncAPI files."""

from collections import defaultdict
from dataclasses import dataclass, replace

from proofaudit.model.location import Location
from proofaudit.project.contracts.catalog import catalogs
from proofaudit.project.contracts.code.traffic import traffic
from proofaudit.project.project import Project, fact
from proofaudit.readers.calls.flow.holes import is_known
from proofaudit.readers.calls.traffic import ChannelUse


@dataclass(frozen=True, slots=True)
class Channels:
    """By component."""

    published: dict[str, list[ChannelUse]]
    consumed: dict[str, list[ChannelUse]]
    """A queue also stands as each routing key that is bound to it."""


@fact
def channels(project: Project) -> Channels:
    found = Channels(defaultdict(list), defaultdict(list))
    code = traffic(project).of
    bindings = [(name, binding) for name, own in code.items() for binding in own.bindings]
    published = {x.name for own in code.values() for x in own.published if is_known(x.name)}
    for name, own in code.items():
        found.published[name] += own.published
        # A guess needs a publisher, and would only repeat a topic that is known by its name.
        sure = [x for x in own.consumed if not x.is_guess]
        guessed = [x for x in own.consumed if x.is_guess and x.name in published]
        for queue in sure if any(x.name and is_known(x.name) for x in sure) else sure + guessed:
            # A queue that the broker names is known only to the code that binds it.
            is_named = queue.name and is_known(queue.name)
            bound = [
                replace(binding, location=queue.location)
                for binder, binding in bindings
                if (binding.queue == queue.name if is_named else binder == name)
            ]
            found.consumed[name] += [*bound, queue] if is_named or not bound else bound
    for name, catalog in catalogs(project).items():
        for event in (x for x in catalog.operations if x.kind == "event"):
            uses = found.published if event.sends else found.consumed
            uses[name].append(ChannelUse(event.target, Location(event.path, event.line)))
    return found
