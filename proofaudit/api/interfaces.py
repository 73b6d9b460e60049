"""Components, the boundaries between them, and the contracts on those boundaries."""

from proofaudit.model.contracts.boundary import Boundary, Site, Unfollowed, Use
from proofaudit.model.contracts.operation import Operation
from proofaudit.model.errors import InputError
from proofaudit.model.finding import Finding
from proofaudit.model.location import Location
from proofaudit.model.reviews.review import FileReview
from proofaudit.project.changes.staleness import (
    Artifact,
    Freshness,
    Staleness,
    staleness,
)
from proofaudit.project.contracts.boundaries import HOW_TO_FIND_BOUNDARIES, Survey, survey
from proofaudit.project.contracts.boundary_coverage import uses
from proofaudit.project.contracts.catalog import Catalog, catalogs
from proofaudit.project.contracts.components import (
    Components,
    all_contracts,
    call_of,
    components,
    live_contracts,
    parties,
)
from proofaudit.project.contracts.control_document import Omission, document_path, omissions
from proofaudit.project.contracts.finders.finder import Crossing
from proofaudit.project.contracts.provided import Resolution, ResolutionState, catalog_for, resolve
from proofaudit.project.contracts.twins.comparison import choice_between, how_to_choose
from proofaudit.project.contracts.twins.near_duplicates import (
    Twins,
    comparable_contracts,
    is_ours_to_report,
    near_duplicates,
    near_key,
    twins,
)
from proofaudit.project.contracts.unused import uncalled_contracts, visible_contracts
from proofaudit.project.contracts.witnesses import has_tests, witnesses

Verdict = ResolutionState
"""Its released name."""

__all__ = [
    "HOW_TO_FIND_BOUNDARIES",
    "Artifact",
    "Boundary",
    "Catalog",
    "Components",
    "Crossing",
    "FileReview",
    "Freshness",
    "Omission",
    "Operation",
    "Resolution",
    "ResolutionState",
    "Site",
    "Staleness",
    "Survey",
    "Twins",
    "Unfollowed",
    "Use",
    "Verdict",
    "all_contracts",
    "call_of",
    "catalog_for",
    "catalogs",
    "choice_between",
    "comparable_contracts",
    "components",
    "document_path",
    "has_tests",
    "how_to_choose",
    "is_ours_to_report",
    "live_contracts",
    "near_duplicates",
    "near_key",
    "omissions",
    "parties",
    "resolve",
    "staleness",
    "survey",
    "twins",
    "uncalled_contracts",
    "unreadable",
    "uses",
    "visible_contracts",
    "witnesses",
]


def unreadable(fault: InputError, consequence: str) -> Finding:
    """A check that could not look somewhere says so with a finding, and so does not pass."""
    return Finding(
        f"{fault.path} {fault.cause} ({consequence})",
        locations=(Location(fault.path, fault.line or 1),),
        fix="Correct the file, then audit again.",
        waivable=False,
    )
