"""Finds checks: built in, installed as plug-ins, or in the project's own files."""

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import module_from_spec
from types import ModuleType

from msgspec import Struct

from proofaudit.api import Check, Project, ProofError, Stage
from proofaudit.model.spelling import did_you_mean
from proofaudit.readers.io.text import is_inside

ENTRY_POINT_GROUP = "proofaudit.checks"
_BUILT_IN = "proofaudit.checks"


class Registry(Struct):
    checks: dict[str, Check] = {}
    broken: dict[str, str] = {}
    """Why each plug-in that failed to load did."""

    def get(self, check_id: str) -> Check:
        if check_id not in self.checks:
            hint = did_you_mean(check_id, self.checks) or "."
            broken = "".join(f"\n{name}: {cause}" for name, cause in self.broken.items())
            raise ProofError(f"there is no check {check_id}{hint} `proof help` lists them.{broken}")
        return self.checks[check_id]

    def in_order(self) -> list[Check]:
        stages = list(Stage)
        return sorted(self.checks.values(), key=lambda c: (stages.index(c.stage), c.waivable, c.id))

    def add(self, name: str, load: Callable[[], object]) -> None:
        try:
            found = list(_checks_in(load()))
        except (Exception, SystemExit) as error:
            self.broken[name] = f"could not be loaded: {type(error).__name__}: {error}"
            return
        if not found:
            self.broken[name] = "holds no check"
        for check in found:
            if self.checks.setdefault(check.id, check) is not check:
                self.broken[name] = f"the check id {check.id} is already taken"


# Implements: SW-REQ-005
def discover(project: Project | None = None, *, local_plugins: bool = False) -> Registry:
    registry = Registry()
    # Loaded by name as well, so that missing package metadata cannot give an empty audit.
    registry.add(_BUILT_IN, partial(importlib.import_module, _BUILT_IN))
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        if entry.value != _BUILT_IN:
            registry.add(entry.name, entry.load)
    if project and project.config.data.get("rules"):
        from proofaudit.engine.rules import rule_checks

        for rule in rule_checks(project):
            if registry.checks.setdefault(rule.id, rule) is not rule:
                raise project.config_error(("rules", rule.id), "has the name of another check")
    if project and local_plugins:
        for path in project.config.plugins:
            registry.add(path, partial(_run_file, project, path))
    return registry


def _checks_in(source: object) -> Iterator[Check]:
    if isinstance(source, Check):
        yield source
    elif isinstance(source, ModuleType):
        yield from (value for value in vars(source).values() if isinstance(value, Check))
        for module in pkgutil.iter_modules(getattr(source, "__path__", [])):
            if not module.name.startswith("_"):
                yield from _checks_in(importlib.import_module(f"{source.__name__}.{module.name}"))


def _run_file(project: Project, path: str) -> ModuleType:
    if not is_inside(project.root, path):
        raise ProofError("it lies outside the project")
    file = project.root / path
    loader = SourceFileLoader(f"proofaudit_local_{file.stem}", str(file))
    module = module_from_spec(ModuleSpec(loader.name, loader, origin=loader.path))
    module.__file__ = loader.path
    sys.modules[module.__name__] = module
    # Importing it would write a __pycache__ into the project.
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
