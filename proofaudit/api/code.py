"""Links to code, tests and documents, coverage and test results, for checks."""

from proofaudit.model.code import (
    BrokenEntry,
    CodeLink,
    LinkResult,
    Outcome,
    ReportedCase,
    Role,
    StrayMarker,
)
from proofaudit.model.outline import Symbol
from proofaudit.project.code.coverage import (
    Coverage,
    Covered,
    Group,
    Tally,
    coverage,
    verified_without_tests,
)
from proofaudit.project.code.links import CodeLinks, code_links
from proofaudit.project.code.orphans import Orphans, find_orphans
from proofaudit.project.results.link_results import LinkResults, VoidPass, link_results

__all__ = [
    "BrokenEntry",
    "CodeLink",
    "CodeLinks",
    "Coverage",
    "Covered",
    "Group",
    "LinkResult",
    "LinkResults",
    "Orphans",
    "Outcome",
    "ReportedCase",
    "Role",
    "StrayMarker",
    "Symbol",
    "Tally",
    "VoidPass",
    "code_links",
    "coverage",
    "find_orphans",
    "link_results",
    "verified_without_tests",
]
