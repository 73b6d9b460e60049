"""How much of the code that implements a contract its review is about."""

from enum import StrEnum

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.errors import InputError
from proofaudit.project.code.links import code_links
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.components import live_contracts
from proofaudit.project.project import Project, fact

_CHECK = "interface_staleness_clean"


class Watch(StrEnum):
    FILE = "file"
    """Every byte of its files."""
    SYMBOL = "symbol"
    """The linked declarations, without comments."""
    SIGNATURE = "signature"
    """The same, without the bodies of functions."""


@fact
def watch(project: Project) -> Watch:
    chosen = str(project.options(_CHECK).get("watch") or Watch.SYMBOL).strip().lower()
    if chosen not in list(Watch):
        raise project.config_error(
            ("checks", _CHECK, "watch"), f"must be one of {', '.join(Watch)}"
        )
    return Watch(chosen)


# Implements: SW-REQ-684
def watched_digest(project: Project, link: CodeLink) -> str:
    """What a review keeps of a link. Only the code that implements a contract has a choice."""
    if watch(project) is Watch.SIGNATURE:
        return _signature_digests(project).get(link, link.digest)
    return link.digest


@fact
def _signature_digests(project: Project) -> dict[CodeLink, str]:
    from proofaudit.readers.source.signatures import read_signatures

    contracts = live_contracts(project)
    links = [x for c in contracts for x in code_links(project).of(c.id, Role.IMPLEMENTS)]
    paths = sorted({link.path for link in links})
    files = dict(read_sources(project, read_signatures, paths, "Reading signatures"))
    return {
        link: file.digest(link.start_line, link.end_line)
        for link in links
        if not isinstance(file := files[link.path], InputError) and file.lines
    }
