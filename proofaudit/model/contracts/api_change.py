"""One difference between two versions of an operation."""

from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.location import Location


class Compatibility(StrEnum):
    """From worst to best."""

    BREAKING = "breaking"
    UNDECIDED = "undecided"
    """The two descriptions do not settle whether a consumer breaks."""
    COMPATIBLE = "compatible"

    @property
    def rank(self) -> int:
        return list(Compatibility).index(self)


@dataclass(frozen=True, slots=True)
class ApiChange:
    rule: str
    verdict: Compatibility
    """For a consumer that was written against the old version."""
    converse: Compatibility
    """For a consumer of the new version that meets the old one."""
    where: str
    """The way to it, such as `response 200 items[].price`. Empty for the operation itself."""
    what: str
    at: Location | None = None

    def __str__(self) -> str:
        return f"{self.where}: {self.what}" if self.where else self.what
