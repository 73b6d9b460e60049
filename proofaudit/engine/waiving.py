"""Which waiver, if any, sets a finding aside."""

from proofaudit.api import Check, Finding, Project, today, waivers
from proofaudit.model.waiver import Waiver


class WaiverIndex:
    def __init__(self, project: Project, check: Check) -> None:
        self._by_scope = {
            waiver.scope: waiver
            for waiver in (waivers(project) if check.waivable else ())
            if waiver.check == check.id and not waiver.has_expired(today())
        }

    # Implements: SW-REQ-010
    def covering(self, finding: Finding, key: str, fingerprint: str) -> Waiver | None:
        for scope in (fingerprint, key, "*"):
            if scope in self._by_scope:
                return self._by_scope[scope]
        # A waiver for one requirement must not hide the fault of another.
        waived = [self._by_scope[id] for id in finding.requirements if id in self._by_scope]
        if waived and len(finding.requirements) - len(waived) <= finding.one_may_stay:
            return waived[0]
        return None
