"""A traceability graph auditor. `load()` reads a project and `audit()` checks it."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofaudit.engine.audit import audit
    from proofaudit.model.errors import ProofError
    from proofaudit.model.result import AuditResult
    from proofaudit.project.load import load
    from proofaudit.project.project import Project

__version__ = "0.1.0"
__all__ = ["AuditResult", "Project", "ProofError", "__version__", "audit", "load"]

# Loaded on first use, so that `proof --help` and `proofaudit.citations` do not pay for them.
_HOMES = {
    "audit": "engine.audit",
    "load": "project.load",
    "AuditResult": "model.result",
    "Project": "project.project",
    "ProofError": "model.errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'proofaudit' has no attribute {name!r}")
    return getattr(importlib.import_module(f"proofaudit.{_HOMES[name]}"), name)
