"""The components of proof.yaml: what they are called and which files are theirs."""

import functools
import re
from collections.abc import Callable

from proofaudit.model.config import Component
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.spelling import did_you_mean, fold, listing, one_line
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import (
    others,
    parties,
    repositories,
    require_repositories,
)
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.imports.source_tree import join, upwards

_WILDCARD = re.compile(r"[*?\[]")


class Components:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._parties = parties(project) if others(project) else None
        self.all = project.config.components
        """With those of other repositories, which have no `paths` and no `provides` here."""
        if self._parties:
            self.all = tuple(party.component for party in self._parties.all)
        self._fold = functools.cache(fold)
        self._named: dict[str, Component] = {}
        names = [(c.name, c) for c in self.all] + [(x, c) for c in self.all for x in c.aliases]
        for name, component in names:
            if (other := self._named.setdefault(fold(name), component)) is not component:
                cause = f"uses the name `{name}`, which {other.name} has as well"
                raise project.config_error(("components", component.name), cause)

    def named(self, text: str) -> Component | None:
        """By its name or an alias, in any case, or as `repository#name`."""
        party = self._parties.named(text) if self._parties and "#" in text else None
        return self._named.get(self._fold(party.name if party else text))

    def name(self, text: str) -> str:
        """The component's own name, or for a party that is no component, the text."""
        component = self.named(text)
        return component.name if component else one_line(text)

    def pair(self, caller: str, callee: str) -> tuple[str, str]:
        """A key for two parties, however they are spelled."""
        return self._fold(self.name(caller)), self._fold(self.name(callee))

    def owner(self, path: str) -> Component | None:
        """The component whose entry in `paths` is the most specific for a file or folder."""
        claims = self._claims(path)
        if len(claims) > 1 and claims[0][0] == claims[1][0] and claims[0][1] is not claims[1][1]:
            cause = f"claims {path or '.'}, and so does {claims[0][1].name}"
            raise self._project.config_error(("components", claims[1][1].name, "paths"), cause)
        return claims[0][1] if claims else None

    @functools.cached_property
    def owners(self) -> dict[str, Component]:
        """By path, for each file that has one."""
        has_paths = any(component.paths for component in self.all)
        files = self._project.files if has_paths else ()
        return {path: owner for path in files if (owner := self.owner(path))}

    @functools.cached_property
    def faults(self) -> list[InputError]:
        """An entry that matches nothing is probably a slip, and would hide boundaries."""
        places = {place for path in self.owners for place in upwards(path)}
        faults = []
        for component in self.all:
            for entry in component.paths:
                path = join(entry.lstrip("/"))
                is_glob = bool(_WILDCARD.search(path))
                if path not in places and not (is_glob and any(map(_matcher(path), self.owners))):
                    keys = ("components", component.name, "paths")
                    cause = f"names {entry}, which matches no file of the project"
                    faults.append(self._project.config_error(keys, cause))
        return faults

    def _claims(self, path: str) -> list[tuple[int, Component]]:
        plain, globs = self._entries
        claims = [(2 * len(place), c) for place in upwards(path) for c in plain.get(place, ())]
        claims += [(weight, c) for weight, c, matches in globs if matches(path)]
        return sorted(dict.fromkeys(claims), key=lambda claim: -claim[0])

    @functools.cached_property
    def _entries(
        self,
    ) -> tuple[dict[str, list[Component]], list[tuple[int, Component, Callable[[str], bool]]]]:
        plain: dict[str, list[Component]] = {}
        globs = []
        for component in self.all:
            for path in (join(entry.lstrip("/")) for entry in component.paths):
                # Also as plain text, since `app/[id]` is an ordinary folder in some frameworks.
                plain.setdefault(path, []).append(component)
                if _WILDCARD.search(path):
                    globs.append((2 * len(_WILDCARD.sub("", path)) + 1, component, _matcher(path)))
        return plain, globs


def _matcher(glob: str) -> Callable[[str], bool]:
    return glob_matcher([f"/{glob}"])


@fact
def components(project: Project) -> Components:
    return Components(project)


# Implements: SW-REQ-798
def code_named(project: Project, typed: str) -> tuple[OtherRepository | None, Component]:
    """The component that holds the code, as its own repository declares it.

    `typed` is `repository#name`, or a name that the project has, or else only one repository.
    """
    name, mark, own = typed.partition("#")
    here = None if mark else components(project).named(typed)
    if here and (here.has_code or not project.config.repositories):
        return None, here
    if not mark or name in repositories(project).missing:
        require_repositories(project)
    places = (other for other in others(project) if not mark or other.name == name)
    named = ((x, components(x.project).named(own or typed)) for x in places)
    found = [(x, part) for x, part in named if part and part.has_code]
    if len(found) > 1:
        raise ProofError(f"{typed} may be {listing(f'{x.name}#{part.name}' for x, part in found)}")
    if not found:
        known = [part.name for part in project.config.components if part.paths]
        for other in others(project):
            known += (f"{other.name}#{x.name}" for x in other.project.config.components if x.paths)
        raise ProofError(f"{typed} is not a component that has code{did_you_mean(typed, known)}")
    return found[0]
