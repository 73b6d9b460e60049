"""A project's waivers, from proof.waivers.yaml and from `audit_ignore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime

from proofaudit.model.errors import InputError
from proofaudit.model.waiver import Waiver
from proofaudit.project.project import Project, fact
from proofaudit.readers.stored.waivers import parse_date, read_waivers

_DAY: ContextVar[date | None] = ContextVar("day", default=None)


def today() -> date:
    """In UTC, so that a laptop and CI agree on what has expired."""
    return _DAY.get() or datetime.now(UTC).date()


@contextmanager
def as_of(day: date) -> Iterator[None]:
    """Makes `day` today while the block runs."""
    token = _DAY.set(day)
    try:
        yield
    finally:
        _DAY.reset(token)


@fact
def waiver_file(project: Project) -> tuple[list[Waiver], list[InputError]]:
    return read_waivers(project.root)


@fact
def waivers(project: Project) -> list[Waiver]:
    found = list(waiver_file(project)[0])
    for requirement in project.requirements.values():
        for index, entry in enumerate(requirement.data.get("audit_ignore") or ()):
            if isinstance(entry, dict):
                check, reason = entry.get("check"), entry.get("reason")
                if isinstance(check, str) and isinstance(reason, str) and reason.strip():
                    location = project.locate(requirement.at("audit_ignore", index))
                    # A day that does not exist must not mean "for ever".
                    typed = entry.get("expires")
                    expires = (parse_date(str(typed)) or date.min) if typed else None
                    found.append(
                        Waiver(
                            check.strip(), requirement.id, reason.strip(), location, expires=expires
                        )
                    )
    return found
