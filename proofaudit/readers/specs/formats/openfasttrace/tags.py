"""Coverage tags in source files."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofaudit.model.code import Role
from proofaudit.model.requirement import Direction, Spec
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.source.syntax import language_of
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft
from proofaudit.readers.specs.formats.openfasttrace.ids import ID, NAME, TYPE
from proofaudit.readers.specs.spec_format import CodeReference
from proofaudit.readers.specs.spec_tree import SpecTree, is_example

_TAG = re.compile(
    rf"\[\s*+(?P<type>{TYPE})(?:~(?P<name>{NAME})?~(?P<revision>[0-9]{{1,9}}))?\s*+->\s*+"
    rf"(?P<covers>{ID}(?:\s*+,\s*+{ID})*+)\s*+(?:>>\s*+(?P<needs>{TYPE}(?:\s*+,\s*+{TYPE})*+)\s*+)?\]"
)


# What OpenFastTrace reads, besides the languages that have a grammar here.
_SUFFIXES = (
    "adb ads bash bat c# c++ cfg clj conf ejs feature fxml groovy h++ htm html inc ini json kts"
    " lua m"
    " mm pl plantuml pls pm proto pu puml r robot scala sh sql sv swift tf tfvars toml v xhtml xml"
    " yaml yml zsh"
)
_SAMPLES = re.compile(r"^\.|(?:^|/)(?:test/resources|testdata|fixtures)/")


class CoverageTag(NamedTuple):
    path: str
    line: int
    column: int
    type: str
    id: str
    """Empty if nothing can name it."""
    covers: str
    needs: tuple[str, ...]

    @property
    def may_be_sample(self) -> bool:
        """It stands where a trace seldom looks, as in test data or a hidden folder."""
        return is_example(self.path) or bool(_SAMPLES.search(self.path))

    @property
    def role(self) -> Role | None:
        if "test" in self.type.lower():
            return Role.VERIFIES
        return Role.IMPLEMENTS if self.type.lower() in ("impl", "src", "code") else None

    def reference(self, item: str) -> CodeReference:
        role = self.role or (Role.DOCUMENTS if self.type in ("doc", "uman", "oman") else None)
        return CodeReference(item, self.path, self.line, "nearest", role=role, column=self.column)

    def draft(self) -> ItemDraft:
        draft = ItemDraft(self.id, self.line, self.type)
        draft.put("description", f"Covers {self.covers}.", self.line)
        draft.put("needs", list(self.needs), self.line)
        draft.links.append(DraftLink(self.covers, "covers", "a tag", self.line, Direction.UP))
        return draft


def find_tags(tree: SpecTree, specs: Sequence[Spec]) -> Iterator[CoverageTag]:
    is_excluded = glob_matcher([glob for spec in specs for glob in spec.exclude])
    suffixes = tuple(f".{suffix}" for suffix in _SUFFIXES.split())
    known = (x for x in tree.paths if x.lower().endswith(suffixes) or language_of(x))
    paths = (x for x in known if tree.is_source(x) and not is_excluded(x))
    for path, text in tree.holding("~", paths):
        for number, line in enumerate(text.split("\n"), 1) if _TAG.search(text) else ():
            for tag in _TAG.finditer(line):
                needs = tuple(re.findall(TYPE, tag["needs"] or ""))
                for covers in re.findall(ID, tag["covers"]):
                    name = tag["name"] or (covers.split("~")[1] if needs else "")
                    own = f"{tag['type']}~{name}~{tag['revision'] or 0}" if name else ""
                    yield CoverageTag(path, number, tag.start(), tag["type"], own, covers, needs)
