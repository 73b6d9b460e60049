"""Holds nodes to their document's grammar, so that a slip in a field's name hides nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.location import Location
from proofaudit.model.spelling import did_you_mean
from proofaudit.readers.specs.formats.strictdoc.nodes import GrammarField, SdocFile, SdocNode
from proofaudit.readers.specs.formats.strictdoc.sdoc import parse_sdoc
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, joined

_DEFAULT_FIELDS = "MID UID LEVEL STATUS TAGS TITLE STATEMENT RATIONALE COMMENT"
_CHOICE = re.compile(r"(Single|Multiple)Choice\((.*)\)")


class SdocGrammar(Struct, frozen=True):
    elements: Mapping[str, Mapping[str, GrammarField]] = {}
    """Empty where it is not known."""

    def lists(self, tag: str) -> set[str]:
        fields = self.elements.get(tag, {})
        return {name for name, x in fields.items() if x.type.startswith(("Multiple", "Tag"))}


def grammar_of(
    tree: SpecTree, path: str, file: SdocFile, aliases: Mapping[str, str], faults: list[Fault]
) -> SdocGrammar:
    if not file.imported_grammar:
        default = {"REQUIREMENT": dict.fromkeys(_DEFAULT_FIELDS.split(), GrammarField())}
        return SdocGrammar(file.elements or (default if path.endswith(".sdoc") else {}))
    line, name = file.imported_grammar
    source = aliases.get(name) or joined(folder_of(path), name)
    # An alias may be defined in a way that only running the configuration shows.
    if not source.endswith(".sgra"):
        return SdocGrammar()
    imported = tree.parse(parse_sdoc, [source])[source]
    if isinstance(imported, InputError):
        cause = f"imports the grammar {name}, which {imported.cause}"
        faults.append(Fault(cause, (Location(path, line),)))
        return SdocGrammar()
    found = (Fault(cause, (Location(source, line),)) for line, cause in imported.faults)
    faults += [fault for fault in found if fault not in faults]
    return SdocGrammar({} if imported.faults else imported.elements)


def check_nodes(nodes: Sequence[SdocNode], grammar: SdocGrammar) -> Iterator[tuple[int, str]]:
    for node in nodes:
        if not (grammar.elements and node.is_normative):
            continue
        fields = grammar.elements.get(node.tag)
        if fields is None and node.tag == "COMPOSITE_REQUIREMENT":
            fields = grammar.elements.get("REQUIREMENT")
        if fields is None:
            hint = did_you_mean(node.tag, grammar.elements)
            yield node.line, f"the document's grammar has no element {node.tag}{hint}"
            continue
        for name, value, line in node.fields:
            if name not in fields and name != "MID":
                yield line, f"a {node.tag} has no field {name}{did_you_mean(name, fields)}"
            elif name in fields and not _is_allowed(value, fields[name].type):
                yield line, f"{name} must be a {fields[name].type}"
        for name, declared in fields.items():
            if declared.is_required and name != "MID" and not node.value(name):
                yield node.line, f"a {node.tag} must have a {name}"


def _is_allowed(value: str, kind: str) -> bool:
    choice = _CHOICE.fullmatch(kind)
    if choice is None:
        return True
    allowed = {option.strip().strip('"') for option in choice[2].split(",")} | {"TBD", "TBC"}
    chosen = value.split(",") if choice[1] == "Multiple" else [value]
    return all(x.strip().strip('"') in allowed for x in chosen)
