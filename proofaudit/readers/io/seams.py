"""Finds the members of a seam, so that adding one means adding a file."""

import functools
import importlib
import pkgutil
from typing import TypeVar

T = TypeVar("T")


# Implements: SW-REQ-865
def members(package: str, kind: type[T]) -> list[T]:
    """Each `kind` that stands at the top level of a module of `package`, by module name."""
    return [value for value in _values(package) if isinstance(value, kind)]


def module_names(package: str) -> list[str]:
    folders = importlib.import_module(package).__path__
    return [module.name for module in pkgutil.iter_modules(folders)]


@functools.cache
def _values(package: str) -> list[object]:
    modules = (importlib.import_module(f"{package}.{name}") for name in module_names(package))
    return list({id(x): x for module in modules for x in vars(module).values()}.values())
