"""StrictDoc: documents in SDoc or Markdown, and `@relation` markers in source files."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import partial

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Spec
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.specs.drafts import as_requirement, note_unreadable
from proofaudit.readers.specs.formats.strictdoc.comments import add_comment_nodes
from proofaudit.readers.specs.formats.strictdoc.grammar import check_nodes, grammar_of
from proofaudit.readers.specs.formats.strictdoc.markdown import parse_markdown
from proofaudit.readers.specs.formats.strictdoc.nodes import SdocFile, SdocNode, as_draft
from proofaudit.readers.specs.formats.strictdoc.relations import references
from proofaudit.readers.specs.formats.strictdoc.sdoc import parse_sdoc
from proofaudit.readers.specs.formats.strictdoc.settings import CONFIGS, read_settings
from proofaudit.readers.specs.spec_format import SpecFormat, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, joined, outermost

_DOCUMENTS = (".sdoc", ".md", ".markdown")


def parse_document(path: str, content: bytes) -> SdocFile:
    """A cacheable reader."""
    return (parse_sdoc if path.endswith(".sdoc") else parse_markdown)(path, content)


# Implements: SW-REQ-700
def read(tree: SpecTree, specs: Sequence[Spec]) -> SpecReading:
    reading = SpecReading()
    settings = {spec: read_settings(tree, spec, reading.faults) for spec in specs}
    owners = {
        path: spec
        for path, spec in tree.owners(specs).items()
        if path.endswith(_DOCUMENTS) and settings[spec].has_document(path)
    }
    files = _read_with_includes(tree, owners, reading)
    documents = {path for path, file in files.items() if file.nodes}
    in_comments = add_comment_nodes(tree, files, owners, settings, reading)
    nodes = [(path, node) for path, file in files.items() for node in file.nodes]
    named = {relation.value for _, node in nodes for relation in node.relations}
    ids = {node.value("MID"): node.id(named) for _, node in nodes if node.value("MID")}
    known = {node.id(named) for _, node in nodes} | ids.keys()
    for path, file in files.items():
        grammar = grammar_of(tree, path, file, settings[owners[path]].grammars, reading.faults)
        problems = file.faults or check_nodes(file.nodes, grammar)
        reading.faults += (Fault(cause, (Location(path, line),)) for line, cause in problems)
        reading.faults += _nameless(path, [x for x in file.nodes if not x.id(named)], known)
        for node in file.nodes:
            # A section or a passage is an item only where a link needs it to be.
            if node.id(named) and (node.is_normative or node.relations or node.id(named) in named):
                draft = as_draft(node, node.id(named), grammar.lists(node.tag))
                item = as_requirement(draft, path, owners[path], reading, lambda x: ids.get(x) or x)
                reading.items.append(item)
    reading.documents = documents
    holders = [(path, node, node.id(named), settings[owners[path]]) for path, node in nodes]
    no_items = known - {item.id for item in reading.items} - ids.keys()
    written = partial(references, tree, holders, list(settings.values()), ids, no_items)
    reading.references = lambda: (*written(), *in_comments)
    return reading


def recognise(tree: SpecTree) -> Iterator[Spec]:
    """The folders that hold its configuration, or else its documents."""
    paths = (x for x in tree.paths if x.endswith(".sdoc") or posixpath.basename(x) in CONFIGS)
    for folder in outermost(folder_of(path) for path in paths if not is_test_path(path)):
        yield Spec(folder, "", "", format="strictdoc")


def _read_with_includes(
    tree: SpecTree, owners: dict[str, Spec], reading: SpecReading
) -> dict[str, SdocFile]:
    """An included document is read once, and joins `owners`."""
    files = {}
    pending = list(owners)
    while pending:
        parsed, pending = tree.parse(parse_document, pending), []
        for path, file in parsed.items():
            if isinstance(file, InputError):
                note_unreadable(reading, file)
                continue
            files[path] = file
            for line, name in file.includes:
                included = joined(folder_of(path), name)
                if not tree.exists(included):
                    cause = f"includes {name}, which is not in the project"
                    reading.faults.append(Fault(cause, (Location(path, line),)))
                elif included not in owners:
                    owners[included] = owners[path]
                    pending.append(included)
    return files


def _nameless(path: str, nodes: list[SdocNode], known: set[str]) -> Iterator[Fault]:
    if places := tuple(Location(path, node.line) for node in nodes if node.is_normative):
        cause = "holds nodes with no UID, which no check sees"
        yield Fault(cause, places, "Give each one a UID.", severity=Severity.INFO)
    for relation in (relation for node in nodes for relation in node.relations):
        if relation.type != "File" and relation.value not in known:
            cause = f"a node with no UID names {relation.value}, and there is no such node"
            yield Fault(cause, (Location(path, relation.line),), "Correct or remove the relation.")


FORMAT = SpecFormat(
    "StrictDoc", read, recognise, "set `STATUS: Deleted`", endings=(*_DOCUMENTS, ".sgra", *CONFIGS)
)
