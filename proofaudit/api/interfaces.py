"""Components, the boundaries between them, and the contracts on those boundaries."""

from proofaudit.model.boundary import Boundary, Site, Use
from proofaudit.model.operation import Operation
from proofaudit.project.boundaries import survey
from proofaudit.project.boundary_coverage import uses
from proofaudit.project.components import call_of, components, live_contracts, parties
from proofaudit.project.control_document import document_path, omissions
from proofaudit.project.near_duplicates import comparable_contracts, near_duplicates
from proofaudit.project.provided import Verdict, catalog_for, catalogs, resolve

__all__ = [
    "Boundary",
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
    "live_contracts",
    "near_duplicates",
    "omissions",
    "parties",
    "resolve",
    "survey",
    "uses",
]
