"""The settings of a repository that has no proof.yaml, or names no component in it."""

from dataclasses import replace
from pathlib import Path

from proofaudit.model.config import CONFIG_NAMES, Config, NamedRepository
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.stored.config import config_name, read_config


def config_of(folder: Path, entry: NamedRepository, cache: Cache) -> Config:
    """Its own components, with those of its entry; failing both, what `proof init` proposes."""
    if config_name(folder):
        config = read_config(folder, cache)
    else:
        config = Config(CONFIG_NAMES[0], entry.name, ())
    found = {component.name: component for component in (*config.components, *entry.components)}
    if all(component.external for component in found.values()):
        from proofaudit.project.proposals.propose import propose_components, propose_whole

        proposed = propose_components(folder).components or [propose_whole(folder, entry.name)]
        taken = {name.casefold() for x in found.values() for name in (x.name, *x.aliases)}
        for component in (x for x in proposed if x.name.casefold() not in taken):
            aliases = tuple(x for x in component.aliases if x.casefold() not in taken)
            found[component.name] = replace(component, aliases=aliases)
    return replace(config, components=tuple(found.values()))
