"""Changes to APIs, and the consumers that they break."""

from proofaudit.model.contracts.api_change import ApiChange, Compatibility
from proofaudit.project.changes.api_changes import ApiChanges, OperationChange, api_changes
from proofaudit.project.changes.consumers import Consumer

__all__ = ["ApiChange", "ApiChanges", "Compatibility", "Consumer", "OperationChange", "api_changes"]
