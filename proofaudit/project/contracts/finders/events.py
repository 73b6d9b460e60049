"""Where one component publishes an event that another consumes."""

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.contracts.operation import topic_fits
from proofaudit.project.contracts.code.channels import channels
from proofaudit.project.contracts.code.traffic import traffic
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.project import Project
from proofaudit.readers.calls.flow.holes import is_known, shown
from proofaudit.readers.calls.traffic import ChannelUse


# Implements: SW-REQ-642
def _sweep(project: Project) -> Sweep:
    found = Sweep()
    published = [(name, x) for name, uses in channels(project).published.items() for x in uses]
    consumed = [(name, x) for name, uses in channels(project).consumed.items() for x in uses]
    for publisher, sent in published:
        name = sent.name or sent.exchange
        others = [(consumer, x) for consumer, x in consumed if consumer != publisher]
        reached = dict.fromkeys(consumer for consumer, x in others if _reaches(sent, x))
        if not is_known(name) and reached:
            name = sent.exchange
        site = Site(sent.location, "event", name, f"event {name}")
        found.crossings += (Crossing(publisher, consumer, site) for consumer in reached)
        if not is_known(name) and not sent.is_guess:
            cause = "the name of a published event cannot be worked out"
            found.unfollowed.append(Unfollowed(publisher, sent.location, cause, shown(name)))
    reaching = {crossing.site.location for crossing in found.crossings}
    found.unfollowed = [spot for spot in found.unfollowed if spot.location not in reaching]
    for consumer, taken in consumed:
        if not is_known(name := taken.name or taken.exchange):
            cause = "the name of a consumed event cannot be worked out"
            found.unfollowed.append(Unfollowed(consumer, taken.location, cause, shown(name), True))
    for name, own in traffic(project).of.items():
        found.unfollowed += (Unfollowed(name, at, why, "", True) for at, why in own.unexplained)
    return found


def _reaches(sent: ChannelUse, taken: ChannelUse) -> bool:
    if sent.exchange and taken.exchange and is_known(sent.exchange + taken.exchange):
        if sent.exchange != taken.exchange:
            return False
        if taken.name in ("", "#") or not sent.name:  # It takes all that the exchange gets.
            return True
    return (
        bool(sent.name) and is_known(sent.name + taken.name) and topic_fits(sent.name, taken.name)
    )


EVENTS = BoundaryFinder("event", _sweep)
