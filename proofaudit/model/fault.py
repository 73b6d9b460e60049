"""Problems with the files themselves, kept as data so that one never hides another."""

from dataclasses import dataclass

from proofaudit.model.errors import InputError
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location


@dataclass(frozen=True, slots=True)
class Fault:
    cause: str
    locations: tuple[Location, ...]
    fix: str = "Correct the file, then run `proof validate`."
    requirement: str | None = None
    severity: Severity = Severity.ERROR

    @classmethod
    def of(cls, error: InputError) -> "Fault":
        return cls(error.cause, (Location(error.path, error.line or 1),))
