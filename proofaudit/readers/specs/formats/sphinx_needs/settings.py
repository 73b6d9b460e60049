"""What a Sphinx project's configuration says of the links that an export cannot resolve."""

import posixpath
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.readers.io.toml import load_toml
from proofaudit.readers.specs.formats.sphinx_needs.export import read_export
from proofaudit.readers.specs.python_settings import python_settings
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, joined

_NAMES = (
    "needs_external_needs",
    "needs_extra_links",
    "needs_links",
    "needs_from_toml",
    "needs_builder_filter",
)


@dataclass(slots=True)
class NeedsSettings:
    external: set[str] = field(default_factory=set)
    unseen_prefixes: tuple[str, ...] = ()
    """Of the external needs that lie elsewhere, such as at a URL."""
    may_be_dead: set[str] = field(default_factory=set)
    is_filtered: bool = False
    """The export leaves out some needs by design."""

    def is_external(self, identifier: str) -> bool:
        return not self.external.isdisjoint((identifier, identifier.rpartition(".")[0]))

    def may_be_external(self, identifier: str) -> bool:
        return identifier.upper().startswith(self.unseen_prefixes)


def sphinx_folders(tree: SpecTree) -> list[str]:
    return [folder_of(path) for path in tree.paths if posixpath.basename(path) == "conf.py"]


def read_settings(tree: SpecTree, folder: str) -> NeedsSettings:
    """What cannot be read allows nothing, so each link that it might have excused is reported."""
    found, values = NeedsSettings(), {}
    with suppress(InputError):
        config = joined(folder, "conf.py")
        given, computed = python_settings(tree.text(config), config, _NAMES)
        values = {name.removeprefix("needs_"): value for name, value in given.items()}
        found.unseen_prefixes = ("",) if "needs_external_needs" in computed else ()
        if "from_toml" in values:
            path = joined(folder, str(values["from_toml"]))
            section = load_toml(tree.text(path), path).get("needs")
            values |= section if isinstance(section, dict) else {}
    for source in _entries(values.get("external_needs")):
        prefix = str(source.get("id_prefix", "")).upper()
        try:
            needs = read_export(tree, joined(folder, str(source.get("json_path"))))
            found.external.update(prefix + need.draft.id for need in needs)
        except InputError:
            found.unseen_prefixes += (prefix,)
    kinds = (*_entries(values.get("extra_links")), *_entries(values.get("links")))
    found.may_be_dead = {str(x.get("option")) for x in kinds if x.get("allow_dead_links")}
    found.is_filtered = "builder_filter" in values
    return found


def _entries(value: Any) -> list[dict[str, Any]]:
    if isinstance(value, dict):
        return [{"option": name, **x} for name, x in value.items() if isinstance(x, dict)]
    return [x for x in value if isinstance(x, dict)] if isinstance(value, list) else []
