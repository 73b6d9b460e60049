"""All that a check may import. The modules of this package add facts by topic."""

from proofaudit.api.definition import Check, Report, ResultOf, Skip, check
from proofaudit.model.authored import as_text, authored_fields
from proofaudit.model.config import Component, Config
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.finding import Finding, Notice, Severity, Stage, Summary, Table
from proofaudit.model.location import Location
from proofaudit.model.requirement import (
    UNRESOLVED_LINKS,
    Interface,
    Link,
    LinkKind,
    Requirement,
    Spec,
    id_order,
)
from proofaudit.model.result import CheckResult, Status
from proofaudit.model.spelling import did_you_mean, fold, listing, one_line, shorten
from proofaudit.project.comparison import side_by_side
from proofaudit.project.cycles import find_cycles
from proofaudit.project.faults import all_faults
from proofaudit.project.project import UPWARD, Project, fact
from proofaudit.project.waivers import today, waivers

__all__ = [
    "UNRESOLVED_LINKS",
    "UPWARD",
    "Check",
    "CheckResult",
    "Component",
    "Config",
    "Finding",
    "InputError",
    "Interface",
    "Link",
    "LinkKind",
    "Location",
    "Notice",
    "Project",
    "ProofError",
    "Report",
    "Requirement",
    "ResultOf",
    "Severity",
    "Skip",
    "Spec",
    "Stage",
    "Status",
    "Summary",
    "Table",
    "all_faults",
    "as_text",
    "authored_fields",
    "check",
    "did_you_mean",
    "fact",
    "find_cycles",
    "fold",
    "id_order",
    "listing",
    "one_line",
    "shorten",
    "side_by_side",
    "today",
    "waivers",
]
