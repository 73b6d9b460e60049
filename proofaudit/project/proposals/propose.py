"""Joins what deployments and build files say into the `components` of a new proof.yaml."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from proofaudit.model.config import Component
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import fold
from proofaudit.project.proposals.api_files import add_api_files
from proofaudit.project.proposals.from_builds import add_builds
from proofaudit.project.proposals.from_services import from_services
from proofaudit.project.proposals.proposed import ProposedComponent, bare_name
from proofaudit.project.proposals.repository import BareRepository, is_shipped


@dataclass(frozen=True, slots=True)
class ComponentProposal:
    components: dict[Component, str]
    """Each with the file that shows it to be one."""
    faults: tuple[InputError, ...] = ()


# Implements: SW-REQ-661
def propose_components(root: Path) -> ComponentProposal:
    """None for a repository of one part, which has no boundaries."""
    repository = BareRepository(root)
    found, on_trial = from_services(repository)
    add_builds(found, repository, on_trial)
    proposed = sorted(dict.fromkeys(found.values()), key=lambda x: x.folders[0])
    # An image of one folder of a package, with the rest of that package, is still one part.
    is_one_package = len(proposed) == 2 and "" in found and not proposed[1].units
    if len(proposed) < 2 or is_one_package:
        return ComponentProposal({}, _distinct(repository.faults))
    add_api_files(found, repository)
    names = _names(proposed, root.name)
    claims = Counter(x for each in proposed for x in {*map(fold, (names[each], *each.names))})
    components = {}
    for each in sorted(proposed, key=names.__getitem__):
        others = {fold(x): x for x in each.names if claims[fold(x)] == 1}
        others.pop(fold(names[each]), None)
        paths = tuple(folder or "." for folder in each.folders)
        provides = tuple(dict.fromkeys(each.provides))
        components[Component(names[each], paths, tuple(others.values()), provides)] = each.because
    return ComponentProposal(components, _distinct(repository.faults))


def propose_whole(root: Path, name: str) -> Component:
    """A repository of one part, as a component among those of other repositories."""
    whole = ProposedComponent([""], "", [name])
    add_api_files({"": whole}, BareRepository(root))
    return Component(name, (".",), (), tuple(dict.fromkeys(whole.provides)))


def _distinct(faults: list[InputError]) -> tuple[InputError, ...]:
    return tuple({fault.path: fault for fault in faults if is_shipped(fault.path)}.values())


def _names(proposed: list[ProposedComponent], root_name: str) -> dict[ProposedComponent, str]:
    """What it is deployed as; or else its folder, with the whole path where that is not enough."""
    wanted = {}
    for each in proposed:
        folder = posixpath.basename(each.folders[0]) or root_name
        deployed = sorted(each.names, key=lambda name: bare_name(name) != bare_name(folder))
        wanted[each] = deployed[0] if deployed else _slug(folder)
    counts = Counter(map(fold, wanted.values()))
    names: dict[ProposedComponent, str] = {}
    for each, name in wanted.items():
        name = name if counts[fold(name)] == 1 else _slug(each.folders[0] or root_name)
        while fold(name) in map(fold, names.values()):
            name += "-2"
        names[each] = name
    return names


def _slug(text: str) -> str:
    words = re.findall(r"\w+", re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "-", text))
    return "-".join(words).lower() or "component"
