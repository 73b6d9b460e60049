"""Which components of several repositories are one party."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from msgspec import Struct

from proofaudit.model.config import Component
from proofaudit.model.spelling import fold
from proofaudit.project.repositories.member import HOME, OtherRepository


class Party(Struct, eq=False):
    name: str
    """As the home project calls it, or else the first repository that has it."""
    declared: list[tuple[str, Component]]
    """By repository. The first is the real one, and the others only stand for it."""
    aliases: list[str] = []

    @property
    def repository(self) -> str:
        return self.declared[0][0]

    @property
    def provider(self) -> tuple[str, Component]:
        """Whose API files count: those at home, which may be kept apart from the code; else the
        real one's; else an `external` component's copy.
        """
        own = (x for x in self.declared if x[0] == HOME and not x[1].external)
        return next((x for x in (*own, *self.declared) if x[1].provides), self.declared[0])

    @property
    def component(self) -> Component:
        """As the home project sees it: with no paths but those at home, and no other's files."""
        own = dict(self.declared).get(HOME) or Component(self.name)
        provides = own.provides if self.provider[0] == HOME else ()
        return replace(own, aliases=tuple(self.aliases), provides=provides)


class Parties:
    """Components of one name are one party, unless each has code of its own. The later of those
    is then called `repository#name`.
    """

    # Implements: SW-REQ-793
    def __init__(
        self, title: str, own: Sequence[Component], others: Collection[OtherRepository]
    ) -> None:
        self.all: list[Party] = []
        self._named: dict[str, Party] = {}
        self._within: dict[tuple[str, str], Party] = {}
        declared = {HOME: own} | {x.name: x.project.config.components for x in others}
        declared = _with_repository_names(declared, title, others)
        for component in declared[HOME]:
            self._join(Party(component.name, []), HOME, component)
        theirs = [(x.name, _as_meant(x, c, declared)) for x in others for c in declared[x.name]]
        # The real one goes first, so that it gives the name and is never taken for its namesake.
        for repository, component in sorted(theirs, key=lambda x: _weight(*x), reverse=True):
            self._join(self._party_for(repository, component), repository, component)

    def named(self, text: str, repository: str = HOME) -> Party | None:
        """What a name means there. It may be `repository#name`."""
        key = fold(text)
        other, _, name = text.strip().partition("#")
        own = self._within.get((repository, key))
        return own or self._named.get(key) or self._within.get((other, fold(name)))

    def name(self, other: OtherRepository, text: str) -> str:
        """What the home project calls a component of another repository."""
        repository, mark, name = text.strip().partition("#")
        if mark and repository in other.names:
            party = self._within.get((other.names[repository], fold(name)))
        else:
            party = self.named(text, other.name)
        return party.name if party else text

    def _party_for(self, repository: str, component: Component) -> Party:
        for party in filter(None, map(self._named.get, _spellings(component))):
            is_declared = repository in dict(party.declared)
            is_rival = component.has_code and party.declared[0][1].has_code
            if not (is_declared or is_rival):
                return party
        is_taken = fold(component.name) in self._named
        return Party(f"{repository}#{component.name}" if is_taken else component.name, [])

    def _join(self, party: Party, repository: str, component: Component) -> None:
        if not party.declared:
            self.all.append(party)
            self._named[fold(party.name)] = party
        party.declared.append((repository, component))
        party.declared.sort(key=lambda x: _weight(*x), reverse=True)
        for name in (component.name, *component.aliases):
            self._within.setdefault((repository, fold(name)), party)
            is_free = fold(name) not in self._named
            if is_free or (repository == HOME and name != party.name):
                party.aliases.append(name)
            self._named.setdefault(fold(name), party)


def names_of(repository: str, title: str, others: Collection[OtherRepository]) -> list[str]:
    """All that a repository is called. `title` is the home project's own name."""
    given = (x for other in others for x, meant in other.names.items() if meant == repository)
    return list(dict.fromkeys((repository or title, *given)))


# Implements: SW-REQ-860
def _with_repository_names(
    declared: Mapping[str, Sequence[Component]], title: str, others: Collection[OtherRepository]
) -> dict[str, Sequence[Component]]:
    """From outside, a repository's name stands for its one service, whatever that is called."""
    found = dict(declared)
    taken = {x for own in declared.values() for c in own if not c.external for x in _spellings(c)}
    for repository, own in declared.items() if others else ():
        real = [x for x in own if not x.external]
        serving = [x for x in real if x.provides] or real
        if len(serving) == 1:
            used = taken.union(*map(_spellings, own))
            free = {fold(x): x for x in names_of(repository, title, others) if fold(x) not in used}
            named = replace(serving[0], aliases=(*serving[0].aliases, *free.values()))
            found[repository] = [named if x is serving[0] else x for x in own]
            taken.update(free)
    return found


def _as_meant(
    other: OtherRepository, component: Component, declared: Mapping[str, Sequence[Component]]
) -> Component:
    """Code that is named after another repository and a component in it is a client of that."""
    named = other.names.get(component.name, other.name)
    real = (x.name for x in declared.get(named, ()) if not x.external)
    is_client = named != other.name and component.name in real
    return replace(component, external=True) if is_client else component


def _spellings(component: Component) -> list[str]:
    return [fold(name) for name in (component.name, *component.aliases)]


def _weight(repository: str, component: Component) -> tuple[bool, ...]:
    """The greatest is the real one. Of equals, the nearest is."""
    is_own = not component.external
    is_eponymous = is_own and fold(repository) in _spellings(component)
    return is_own, component.has_code, is_eponymous, is_own and bool(component.provides)
