"""Every link from a requirement to code, a test or a document, and what failed to be one."""

import functools
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from proofaudit.model.code import BrokenEntry, CodeLink, Role, StrayMarker
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.project.code.extra_links import extra_links
from proofaudit.project.code.format_links import format_links
from proofaudit.project.code.source_files import read_sources, source_scope, with_test_macros
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import others, repositories
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.readers.io.workers import Reader
from proofaudit.readers.markers.forms import LINKING_FORMS
from proofaudit.readers.markers.scan import FileMarkers, read_keyword_markers, read_markers
from proofaudit.readers.source.syntax import language_of

_STEM = re.compile(r"\D*(?=\d)|.*[-_.]|")
_FAMILY = re.compile(r"[^\W\d_]+[-_.](?=\D+$)")
_NUMBERED = re.compile(r"(?:[A-Z][A-Z0-9_]*-)+\d[\dA-Z.-]*")
_STANDARDS = re.compile(
    r"(?:AES|ANSI|BCP|BIP|CRC|CVE|CWE|DO|ECMA|EIP|ERC|FIPS|GHSA|HMAC|HTTP|IEC|IEEE|ISO|JEP|JSR|MIL"
    r"|MISRA|NIST|PEP|PKCS|RFC|RSA|SHA\d?|TLS|UTF)-"
)


@dataclass(frozen=True, slots=True)
class CodeLinks:
    by_requirement: Mapping[str, list[CodeLink]]
    """Markers in file order, then `*_extra` entries. Terminal requirements have theirs too."""
    unknown: list[StrayMarker] = field(default_factory=list)
    """Markers whose id no requirement has."""
    near_misses: list[StrayMarker] = field(default_factory=list)
    dead: list[StrayMarker] = field(default_factory=list)
    """Markers whose code never runs, such as a test that is commented out."""
    misplaced: list[StrayMarker] = field(default_factory=list)
    """Markers that would verify, if they stood in a test."""
    continued: list[StrayMarker] = field(default_factory=list)
    """Lines of the form `ID: text` that were read as the rest of the sentence above."""
    broken_entries: list[BrokenEntry] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """Each file that needed no reading, and why."""
    unreadable: list[InputError] = field(default_factory=list)
    """Files that may hold markers and could not be read."""
    scanned: list[str] = field(default_factory=list)
    elsewhere: dict[str, list[CodeLink]] = field(default_factory=dict)
    """Those with neither end in this project. `of` has them, and `all` does not."""

    def of(self, identifier: str, role: Role | None = None) -> list[CodeLink]:
        links = (*self.by_requirement.get(identifier, ()), *self.elsewhere.get(identifier, ()))
        return [link for link in links if role is None or link.role is role]

    def all(self, role: Role | None = None) -> list[CodeLink]:
        every = (link for links in self.by_requirement.values() for link in links)
        return [link for link in every if role is None or link.role is role]


def one_for_each_target(links: Iterable[CodeLink]) -> list[CodeLink]:
    """The first link to each symbol or file."""
    first: dict[tuple[str, str | None], CodeLink] = {}
    for link in links:
        first.setdefault((link.path, link.symbol), link)
    return list(first.values())


# Implements: SW-REQ-101
@fact
def code_links(project: Project) -> CodeLinks:
    scope = source_scope(project)
    links: defaultdict[str, list[CodeLink]] = defaultdict(list)
    found = CodeLinks(links, skipped=list(scope.left_out))
    judge = _id_judge(project)
    reader = read_keyword_markers if _needs_keyword(project) else read_markers
    scan = marker_reader(project, reader)
    for path, read in read_sources(project, scan, scope.paths, "Scanning code"):
        if isinstance(read, InputError):
            if _may_be_source(project, read):
                found.unreadable.append(read)
            else:
                found.skipped.append((path, read.cause))
        elif read is None:
            found.skipped.append((path, "is not text"))
        else:
            found.scanned.append(path)
            for link in _resolve(project, path, read, judge, found) if read.markers else ():
                links[link.requirement].append(link)
    for extra in (*format_links(project), *extra_links(project)):
        if isinstance(extra, BrokenEntry):
            found.broken_entries.append(extra)
        elif isinstance(extra, StrayMarker):
            (found.dead if extra.cause else found.unknown).append(extra)
        else:
            links[extra.requirement].append(extra)
    for other in others(project):
        _join(project, other, found, links)
    links.default_factory = None
    return found


def marker_reader(
    project: Project, read: Callable[..., FileMarkers | None] = read_markers
) -> Reader[FileMarkers | None]:
    """The reader, told what this project's markers may look like."""
    is_one_of_several = project.config.repositories or project.is_guest
    return with_test_macros(
        project, functools.partial(read, qualified=True) if is_one_of_several else read
    )


# Implements: SW-REQ-794
def _join(
    project: Project,
    other: OtherRepository,
    found: CodeLinks,
    own: defaultdict[str, list[CodeLink]],
) -> None:
    theirs = code_links(other.project)
    found.skipped.extend((other.path(x.path), x.cause) for x in theirs.unreadable)
    for link in theirs.all():
        identifier, entry = other.id(link.requirement), link.entry and other.place(link.entry)
        moved = replace(link, requirement=identifier, path=other.path(link.path), entry=entry)
        if identifier in project.requirements:
            own[identifier].append(moved)
        elif "#" in identifier:
            found.elsewhere.setdefault(identifier, []).append(moved)
        elif not project.is_unseen(identifier):
            meant = project.likely_id(identifier)
            stray = StrayMarker(identifier, link.role, moved.location, link.symbol, "", meant)
            found.unknown.append(stray)


def _resolve(
    project: Project,
    path: str,
    read: FileMarkers,
    judge: Callable[[str, bool], tuple[bool, str | None]],
    found: CodeLinks,
) -> list[CodeLink]:
    """The links among a file's candidates. The strays among them are added to `found`."""
    links, near_misses = [], []
    for typed, line, column, form, role, obligation, evidence, in_prose, index in read.markers:
        if form in ("alone", "labelled", "continued") and _needs_keyword(project):
            continue
        symbol, first, last, digest = read.subjects[index]
        is_known = typed in project.requirements
        if "#" in typed and not is_known:
            # In `REQ-1#note`, no repository is named.
            if (first_part := typed.partition("#")[0]) in project.requirements:
                typed = first_part
            # A guest does not know the others' ids; the project that reads it does.
            is_ticket = form != "keyword" and typed.rpartition("#")[2].isdigit()
            may_be_known = project.is_guest and form in LINKING_FORMS and not is_ticket
            is_known = typed in project.items or may_be_known
        if is_known and form in LINKING_FORMS:
            place = (path, line, column, symbol, first, last, digest)
            links.append(CodeLink(typed, role, *place, obligation, evidence))
            continue
        # Its file has a fault, which is reported; the marker may well be right.
        if project.is_unseen(typed) or (in_prose and typed[0].isdigit()):
            continue
        is_ours, meant = (True, typed) if is_known else judge(typed, form == "keyword")
        if not is_ours:
            continue
        stray = functools.partial(StrayMarker, typed, role, Location(path, line), symbol)
        if form == "misplaced":
            found.misplaced.append(stray("", meant))
        elif form.startswith("dead:"):
            found.dead.append(stray(form.removeprefix("dead:"), meant))
        elif form == "continued":
            found.continued.append(stray("", meant))
        elif form == "near":
            cause = f"its comment does not start with `{role.title()}:`"
            near_misses.append((stray(cause, meant), in_prose))
        elif meant and meant.casefold() == typed.casefold():
            near_misses.append((stray("ids are case-sensitive", meant), False))
        else:
            found.unknown.append(stray("", meant))
    # "Verifies REQ-1 under load", beside a real marker for REQ-1, is only a description.
    linked = {(link.requirement, link.symbol) for link in links} if near_misses else set()
    found.near_misses.extend(
        miss
        for miss, in_prose in near_misses
        if not in_prose or (miss.meant, miss.symbol) not in linked
    )
    return links


@fact
def _needs_keyword(project: Project) -> bool:
    """Where other tools keep all items, only a keyword shows that a comment is meant for us."""
    return project.config.foreign_specs == project.config.specs


def _id_judge(project: Project) -> Callable[[str, bool], tuple[bool, str | None]]:
    """Whether an unknown word was meant as a requirement's id, and which is likeliest."""

    @functools.cache
    def stems() -> set[str]:
        prefixes = {_stem(f"{spec.prefix}1") for spec in project.config.specs if spec.prefix}
        return prefixes | set(map(_stem, project.requirements))

    @functools.cache
    def families() -> set[str]:
        return set(map(_family, project.requirements)) - {""}

    @functools.cache
    def judge(typed: str, after_keyword: bool) -> tuple[bool, str | None]:
        if "#" in typed:
            name, _, rest = typed.partition("#")
            is_named = name in repositories(project).present
            likely = project.likely_id(typed)
            is_ours = is_named and (after_keyword or not rest.isdigit())
            return is_ours or (after_keyword and bool(likely or _NUMBERED.fullmatch(rest))), likely
        stem, has_digit = _stem(typed), any(map(str.isdigit, typed))
        if stem in stems() and (stem or has_digit):
            likely = project.likely_id(typed)
            # `req1` and `sys_call` in a comment are far likelier to be variables.
            is_certain = after_keyword or not typed.islower() or (has_digit and "-" in typed)
            return is_certain or (likely or "").casefold() == typed, likely
        if after_keyword and _family(typed) in families():
            return True, project.likely_id(typed)
        if len(typed) < 4 or not (after_keyword or "-" in typed) or _STANDARDS.match(typed):
            return False, None
        likely = project.likely_id(typed)
        if after_keyword:
            return bool(likely or _NUMBERED.fullmatch(typed)), likely
        # With no keyword, only a slip in a long prefix is a sign: SYN-12 may be a ticket.
        return bool(likely) and len(stem) > 4, likely

    return judge


def _stem(identifier: str) -> str:
    """What the ids of a family share: `swreq` of SW-REQ-001, `req` of REQ-LOGIN."""
    match = _STEM.match(identifier)
    return "".join(filter(str.isalpha, match[0] if match else "")).casefold()


def _family(identifier: str) -> str:
    """The first step of an id that is a name: `BRK.` of BRK.Hold_On_Slope."""
    match = _FAMILY.match(identifier)
    return match[0] if match else ""


def _may_be_source(project: Project, error: InputError) -> bool:
    """False for a submodule, a pipe, and a large file in none of the languages with a grammar."""
    if os.path.isdir(project.root / error.path):
        return not os.access(project.root / error.path, os.R_OK | os.X_OK)
    if not os.path.isfile(project.root / error.path):
        return error.cause.startswith("cannot be read")
    return bool(language_of(error.path)) or error.cause.startswith("cannot be read")
