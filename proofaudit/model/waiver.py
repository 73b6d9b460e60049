"""A recorded decision to live with a finding."""

from dataclasses import dataclass
from datetime import date

from proofaudit.model.location import Location

WAIVERS_FILE = "proof.waivers.yaml"


@dataclass(frozen=True, slots=True)
class Waiver:
    check: str
    scope: str
    """`*`, a requirement id, or a finding's key or fingerprint."""
    reason: str
    location: Location
    by: str = ""
    expires: date | None = None
    """The last day on which it holds."""

    def has_expired(self, today: date) -> bool:
        return self.expires is not None and self.expires < today
