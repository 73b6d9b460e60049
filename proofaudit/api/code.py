"""Links to code, tests and documents, for checks."""

from proofaudit.model.code import BrokenEntry, CodeLink, Role, StrayMarker
from proofaudit.project.code_links import CodeLinks, code_links

__all__ = ["BrokenEntry", "CodeLink", "CodeLinks", "Role", "StrayMarker", "code_links"]
