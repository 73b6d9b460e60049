"""Checks that citations are correct. Knows nothing of requirements.

Names load on first use, so that importing one part does not pay for the others.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofaudit.citations.result import (
        CheckedCitation,
        Citation,
        Drift,
        EvalResult,
        FailedCitation,
        FailureType,
        Rates,
        Shift,
        Span,
        SuggestedAction,
        Support,
    )

_EXPORTS = {
    "result": "CheckedCitation Citation Drift EvalResult FailedCitation FailureType Rates Shift "
    "Span SuggestedAction Support",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

__all__ = [
    "CheckedCitation",
    "Citation",
    "Drift",
    "EvalResult",
    "FailedCitation",
    "FailureType",
    "Rates",
    "Shift",
    "Span",
    "SuggestedAction",
    "Support",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
