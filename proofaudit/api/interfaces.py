"""Components, the boundaries between them, and the contracts on those boundaries."""

from proofaudit.model.boundary import Boundary, Site, Use
from proofaudit.model.errors import InputError
from proofaudit.model.finding import Finding
from proofaudit.model.location import Location
from proofaudit.model.operation import Operation
from proofaudit.project.boundaries import HOW_TO_FIND_BOUNDARIES, survey
from proofaudit.project.boundary_coverage import uses
from proofaudit.project.components import call_of, components, live_contracts, parties
from proofaudit.project.control_document import Omission, document_path, omissions
from proofaudit.project.near_duplicates import comparable_contracts, near_duplicates, near_key
from proofaudit.project.provided import Verdict, catalog_for, catalogs, resolve
from proofaudit.project.staleness import Artifact, Freshness, staleness
from proofaudit.project.witnesses import has_tests, witnesses

__all__ = [
    "HOW_TO_FIND_BOUNDARIES",
    "Artifact",
    "Boundary",
    "Freshness",
    "Omission",
    "Operation",
    "Site",
    "Use",
    "Verdict",
    "call_of",
    "catalog_for",
    "catalogs",
    "comparable_contracts",
    "components",
    "document_path",
    "has_tests",
    "live_contracts",
    "near_duplicates",
    "near_key",
    "omissions",
    "parties",
    "resolve",
    "staleness",
    "survey",
    "unreadable",
    "uses",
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
