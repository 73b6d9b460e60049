"""The ledgers of rewrites, and how their cases compare."""

from proofaudit.api.definition import Skip
from proofaudit.model.mirror import CaseFiles, Mirror
from proofaudit.project.mirrors.agreement import Agreement, DifferingCase, agreement_of
from proofaudit.project.mirrors.ledger import MirrorLedger, ledgers
from proofaudit.project.mirrors.outputs import OutputDifference
from proofaudit.project.mirrors.rows import (
    Counterpart,
    LedgerRow,
    PortProgress,
    PortState,
    progress_of,
)
from proofaudit.project.mirrors.sides import PlacedPiece
from proofaudit.project.project import Project
from proofaudit.readers.mirrors.decisions import MirrorDecision, ReviewedCode
from proofaudit.readers.mirrors.pieces import Piece

__all__ = [
    "Agreement",
    "CaseFiles",
    "Counterpart",
    "DifferingCase",
    "LedgerRow",
    "Mirror",
    "MirrorDecision",
    "MirrorLedger",
    "OutputDifference",
    "Piece",
    "PlacedPiece",
    "PortProgress",
    "PortState",
    "ReviewedCode",
    "agreement_of",
    "ledgers",
    "progress_of",
    "require_mirrors",
]


def require_mirrors(project: Project) -> None:
    if not project.config.mirrors:
        raise Skip("no rewrite is declared under `mirrors`")
