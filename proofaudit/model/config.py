"""What proof.yaml says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from proofaudit.model.finding import Severity
from proofaudit.model.mirror import Mirror
from proofaudit.model.requirement import OWN_FORMAT, Spec
from proofaudit.model.rules.vocabulary import Vocabulary

CONFIG_NAMES = ("proof.yaml", "reqproof.yaml", "proof.yml", "reqproof.yml")
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Component:
    name: str
    paths: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    provides: tuple[str, ...] = ()
    external: bool = False

    @property
    def has_code(self) -> bool:
        return bool(self.paths) and not self.external


@dataclass(frozen=True, slots=True)
class NamedRepository:
    """An entry of `repositories`."""

    name: str
    path: str
    ref: str | None = None
    components: tuple[Component, ...] = ()
    """For one that does not declare them itself. Their paths start in that repository."""


@dataclass(frozen=True, slots=True)
class CheckSettings:
    enabled: bool | None = None
    severity: Severity | None = None
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Config:
    path: str
    name: str
    specs: tuple[Spec, ...]
    checks: Mapping[str, CheckSettings] = field(default_factory=dict)
    components: tuple[Component, ...] = ()
    audit_fail_level: Severity = Severity.ERROR
    workflow_fail_level: Severity = Severity.ERROR
    audit_base: str | None = None
    id_pattern: str | None = None
    include: tuple[str, ...] = ()
    """Globs that limit which source files are scanned; none means all."""
    exclude: tuple[str, ...] = ()
    documentation_sources: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Everything under `project:`."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    mirrors: tuple[Mirror, ...] = ()
    repositories: tuple[NamedRepository, ...] = ()

    @property
    def foreign_specs(self) -> tuple[Spec, ...]:
        """Those in another tool's format."""
        return tuple(spec for spec in self.specs if spec.format != OWN_FORMAT)

    @property
    def base(self) -> str:
        """The revision that changes are measured from."""
        return self.audit_base or "origin/HEAD"
