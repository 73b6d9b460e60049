"""Whether an export still says what its sources do.

A checkout gives every file the same age, so the texts are compared, and the times only after that.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from proofaudit.model.finding import BlindSpot, Finding, Severity
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.readers.specs.drafts import key_for
from proofaudit.readers.specs.formats.sphinx_needs.export import Need
from proofaudit.readers.specs.formats.sphinx_needs.sources import Directive, NeedSources
from proofaudit.readers.specs.spec_format import SpecReading, ToolRule
from proofaudit.readers.specs.spec_tree import SpecTree

_FIX = "Build the documentation again, so that Sphinx-Needs exports what is there now."
# Functions, variants, templates and constraints are worked out by the build.
_COMPUTED = re.compile(r"\[|<<|<\{|\{[{%]|\w:\S")
_CONDITION = re.compile(r"(?<=\w)\[[^][]*\]")
_SECONDS_A_CHECKOUT = 60


def compare_export(
    tree: SpecTree, export: str, needs: Sequence[Need], sources: NeedSources, reading: SpecReading
) -> None:
    findings = reading.findings[ToolRule.EXPORT]
    reading.examined[ToolRule.EXPORT] += max(1, sum(not need.is_external for need in needs))
    unread = [(x.path, f"{x.path} {x.cause}") for x in sources.errors]
    if not sources.files:
        unread.append((export, f"the sources of {export} were not found"))
    for path, cause in unread:
        fix = "Name their folder with `sources` in its spec, and make each file readable."
        message = f"{cause}, so the export may be out of date"
        findings.append(BlindSpot(message, (), (Location(path),), fix, path, required=False))
    if not sources.files:
        return
    changes = defaultdict(list)
    for place, change, is_certain in _changes(tree, needs, sources):
        changes[place.path, is_certain].append((place, change))
    for (path, is_certain), found in changes.items():
        places, texts = zip(*found, strict=True)
        verb = "is older than" if is_certain else "may be older than"
        message = f"{export} {verb} {path}: {listing(texts, most=3)}"
        severity = None if is_certain else Severity.WARNING
        findings.append(Finding(message, (), places, _FIX, f"{verb} {path}", severity, parts=texts))
    findings += _unknown_documents(export, needs, sources)
    exported = tree.modified(export) + _SECONDS_A_CHECKOUT
    later = [
        x for x in sorted(set(map(sources.path_of, needs))) if x and tree.modified(x) > exported
    ]
    if later and not changes:
        message = f"{export} is older than {listing(later)}, though no need is seen to differ"
        places = tuple(map(Location, later))
        findings.append(Finding(message, (), places, _FIX, f"{export} age", Severity.INFO))


def is_outdated(tree: SpecTree, needs: Sequence[Need], sources: NeedSources) -> bool:
    return any(is_certain for *_, is_certain in _changes(tree, needs, sources))


def _changes(
    tree: SpecTree, needs: Sequence[Need], sources: NeedSources
) -> Iterator[tuple[Location, str, bool]]:
    kinds = {link.kind for need in needs for link in need.draft.links} | {"links"}
    # A need that another directive made, or a docstring, has none of its own to compare with.
    written = {need.draft.type for need in needs if sources.directive_of(need)}
    for need in needs:
        directive, path, name = sources.directive_of(need), sources.path_of(need), need.draft.id
        if directive and need.is_as_written:
            for key, line in _differences(need, directive, kinds):
                yield Location(directive.path, line), f"the {key} of {name} changed", True
        elif path and not directive and not tree.exists(path):
            yield Location(path), f"{name} is gone with its file", False
        elif not directive and need.is_as_written:
            file = sources.files.get(path)
            if file and not file.is_template and not any(map(may_make_needs, file.directives)):
                # One with no id of its own may only have moved.
                kin = (x for x in file.directives if x.name == need.draft.type)
                is_certain = need.draft.type in written and all("id" in x.options for x in kin)
                yield Location(path, need.line or 1), f"{name} is gone", is_certain
    documents = set(map(sources.path_of, needs))
    for name, directive in _not_exported(needs, sources):
        if directive.path in documents:
            # The build drops a need whose values it cannot work out, or that its filter rejects.
            is_computed = any(_COMPUTED.search(x) for x, _ in directive.options.values())
            may_be_dropped = (
                is_computed
                or sources.settings.is_filtered
                or sources.files[directive.path].is_template
            )
            is_certain = directive.name in written and not may_be_dropped
            yield Location(directive.path, directive.line), f"{name} is new", is_certain


def may_make_needs(directive: Directive) -> bool:
    makers = ("auto", "include", "list2need", "needimport", "needservice", "test-", "src-trace")
    return directive.name.startswith(makers)


def _not_exported(needs: Sequence[Need], sources: NeedSources) -> Iterator[tuple[str, Directive]]:
    ids, types = {need.draft.id for need in needs}, {need.draft.type for need in needs}
    for name, (directive, *_) in sources.directives.items():
        is_need = directive.name in types or directive.options.keys() & {"links", "status"}
        is_plain = re.fullmatch(r"[\w.-]+", name) and "delete" not in directive.options
        if is_need and is_plain and name not in ids and not directive.name.startswith("neede"):
            yield name, directive


def _unknown_documents(export: str, needs: Sequence[Need], sources: NeedSources) -> list[Finding]:
    """Such a file is new, or else the build leaves it out."""
    documents = set(map(sources.path_of, needs))
    lacking = {x.path: x for _, x in _not_exported(needs, sources) if x.path not in documents}
    message = f"{export} has none of the needs in {listing(lacking)}"
    fix = f"{_FIX} If the build leaves a file out, list it under `exclude` in the spec."
    places = tuple(Location(x.path, x.line) for x in lacking.values())
    key, parts = f"{export} lacks", tuple(lacking)
    return [Finding(message, (), places, fix, key, Severity.WARNING, parts=parts)] * bool(lacking)


def _differences(need: Need, directive: Directive, kinds: set[str]) -> Iterator[tuple[str, int]]:
    fields = need.draft.fields
    texts = {
        "title": (directive.title, directive.line),
        "description": (directive.content, directive.content_line),
    }
    for key, (text, line) in texts.items():
        is_given = (text or key == "description") and not re.search(r"\{[{%#]|\[\[", text)
        is_cut = key == "title" and str(fields.get(key)).endswith("...")
        if is_given and not is_cut and text.split() != str(fields.get(key) or "").split():
            yield "text" if key == "description" else key, line
    for name, (value, line) in directive.options.items():
        key = key_for(name)
        value = _CONDITION.sub("", value) if key in kinds else value
        typed = _words(value)
        if _COMPUTED.search(value):
            continue
        if key in kinds:
            # A default or another kind may add links, but never takes one away.
            linked = {link.target for link in need.draft.links if link.kind == key}
            is_copied = key == "links" or any(_COMPUTED.search(x) for x in linked)
            if typed - linked or (linked - typed and not is_copied):
                yield name, line
        elif key in fields and key not in texts and not _is_same(value, fields[key]):
            yield name, line


def _words(value: str) -> set[str]:
    return {word.strip(" \"'") for word in re.split(r"[,;|]", value)} - {""}


def _is_same(typed: str, exported: object) -> bool:
    if isinstance(exported, list):
        return _words(typed) <= set(map(str, exported))
    if exported in ("true", "false"):
        return (typed.lower() in ("", "true", "yes")) == (exported == "true")
    text, typed = " ".join(str(exported or "").split()), " ".join(typed.split())
    return text in (typed, typed.strip("\"'"), f"{typed}.0")
