"""The citations in a project's requirements and documentation."""

import os
from typing import TYPE_CHECKING, NamedTuple

from proofaudit.project.project import Project, fact
from proofaudit.readers.specs.spec_files import is_requirement_path

if TYPE_CHECKING:
    from proofaudit.citations.prose.survey import CitationSurvey
    from proofaudit.citations.result import Citation, EvalResult, Span


class MovedCitation(NamedTuple):
    file: str
    line: int
    citation: "Citation"
    to: "Span"


@fact
def citation_survey(project: Project) -> "CitationSurvey":
    from proofaudit.citations.prose.parsing.cited_files import Missing
    from proofaudit.citations.prose.parsing.documents import documents_at, is_document
    from proofaudit.citations.prose.parsing.mentions import might_cite
    from proofaudit.citations.prose.survey import survey

    sources = [project.root / source for source in project.config.documentation_sources]
    folders = tuple(f"{spec.path.rstrip('/')}/" for spec in project.config.specs)
    own = [r for r in project.requirements.values() if not r.is_foreign]
    documents = {r.path for r in own} | set(
        filter(is_requirement_path, project.unreadable.values())
    )
    # Another tool's file holds many items, and matters if one of them cites something.
    foreign_items = (r for r in project.requirements.values() if r.is_foreign and r.is_normative)
    documents.update(
        r.path
        for r in foreign_items
        if any(might_cite(r.text(key).encode("utf-8", "replace")) for key in r.data)
    )
    others = (path for path in project.files if path.startswith(("docs/", *folders)))
    documents.update(path for path in others if path not in documents and is_document(path))
    documents.update(documents_at(project.root, filter(os.path.exists, sources), project.files))
    # These are in memory already, and most cite nothing.
    documents.difference_update(r.path for r in own if not might_cite(r.content))
    found = survey(project.root, sorted(documents), project.git, project.cache)
    for source, place in zip(project.config.documentation_sources, sources, strict=True):
        if not os.path.exists(place):
            found.notices.append(f"The documentation source {source} is not here, and was not read")
    # Documentation that is kept elsewhere may describe other repositories too.
    foreign = {
        r for r in found.references if r.document.startswith("../") and type(r.target) is Missing
    }
    if foreign:
        found.references = [r for r in found.references if r not in foreign]
        found.notices.append(
            f"Citations in documentation outside the project that name no file of it, and were "
            f"left out: {len(foreign)}"
        )
    return found


@fact
def citations(project: Project) -> "EvalResult":
    """Every citation with its claim and cited lines, judged with no model."""
    return _evaluate(citation_survey(project), project)


@fact
def moved_citations(project: Project) -> list[MovedCitation]:
    return [
        MovedCitation(r.document, r.mention.line, r.mention.citation, to)
        for r in citation_survey(project).references
        if (to := r.corrected) and (r.has_left or not r.source)
    ]


def unread_history(project: Project) -> str:
    """Why cited lines could not be followed through git, as in a shallow clone. Mostly empty."""
    return citation_survey(project).lacking


@fact
def citations_once_fixed(project: Project) -> "EvalResult":
    """`citations`, as if `proof cite fix` had rewritten those that moved."""
    from proofaudit.citations.prose.survey import once_fixed

    return _evaluate(once_fixed(citation_survey(project), project.cache), project)


def _evaluate(found: "CitationSurvey", project: Project) -> "EvalResult":
    from proofaudit.citations.result import EvalResult

    if not found.references:
        return EvalResult(unreadable=tuple(found.unreadable), notices=tuple(found.notices))

    from proofaudit.citations.prose.evaluation import evaluate

    return evaluate(found, project.cache)
