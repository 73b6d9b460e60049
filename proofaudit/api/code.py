"""Links to code, tests and documents, coverage and test results, for checks."""

from proofaudit.model.code import BrokenEntry, CodeLink, LinkResult, Outcome, Role, StrayMarker
from proofaudit.project.code.coverage import Coverage, Covered, coverage, verified_without_tests
from proofaudit.project.code.links import CodeLinks, code_links
from proofaudit.project.code.orphans import find_orphans
from proofaudit.project.results.link_results import LinkResults, link_results

__all__ = [
    "BrokenEntry",
    "CodeLink",
    "CodeLinks",
    "Coverage",
    "Covered",
    "LinkResult",
    "LinkResults",
    "Outcome",
    "Role",
    "StrayMarker",
    "code_links",
    "coverage",
    "find_orphans",
    "link_results",
    "verified_without_tests",
]
