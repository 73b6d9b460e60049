"""Whoever gets a value from a public name can import its type from a public module."""

import functools
import inspect
import sys
import typing
from unittest.mock import MagicMock

from proofaudit import api
from tests.released.surface import public_modules, public_values

PUBLIC = {(m, k): v for m in public_modules() for k, v in public_values(m).items()}
# For names imported only under TYPE_CHECKING.
UNIMPORTED = {name: value for (_, name), value in PUBLIC.items()}
# docs/python.md names these as internal.
INTERNAL = ("SpecReading", "ReviewedInterface", "Workspace")
# Its classes are generic in its type stubs alone.
NETWORKX = {"nx": MagicMock()}


def is_ours(value):
    return isinstance(value, type) and value.__module__.startswith("proofaudit.")


def hints(value):
    imported = vars(sys.modules[value.__module__])
    return typing.get_type_hints(value, localns=UNIMPORTED | imported | NETWORKX)


def annotations_of(value):
    """What a function returns; what the public fields, properties and methods of a class give."""
    if is_ours(value):
        members = {k: v for x in value.__mro__[::-1] if is_ours(x) for k, v in vars(x).items()}
        yield from (v for k, v in hints(value).items() if k[0] != "_")
        yield from (x for k, v in members.items() if k[0] != "_" for x in annotations_of(v))
    elif isinstance(value, property):
        yield from annotations_of(value.fget)
    elif isinstance(value, functools.cached_property):
        yield from annotations_of(value.func)
    elif inspect.isfunction(function := inspect.unwrap(value)):
        yield from (hints(x).get("return") for x in typing.get_overloads(function) or [function])


def classes_in(annotation):
    if is_ours(kind := typing.get_origin(annotation) or annotation):
        yield kind
    for inner in annotation if isinstance(annotation, list) else typing.get_args(annotation):
        yield from classes_in(inner)


def unexported(public):
    """Each class that is reached from `public` and is not in it, with the module it came by."""
    pending = [(module, value) for (module, _), value in public.items()]
    known = {value for value in public.values() if is_ours(value)}
    for module, value in pending:
        for kind in (x for annotation in annotations_of(value) for x in classes_in(annotation)):
            if kind not in known and kind.__name__ not in INTERNAL:
                known.add(kind)
                pending.append((module, kind))
                yield f"{module} should export {kind.__module__}.{kind.__name__}"


# Verifies: SW-REQ-737
def test_every_type_that_a_public_name_gives_is_public():
    assert "\n".join(unexported(PUBLIC)) == ""


def test_types_are_found_behind_facts_fields_and_properties():
    found = {x.rpartition(".")[2] for x in unexported({("api", "waivers"): api.waivers})}
    assert "Waiver" in found
    found = {x.rpartition(".")[2] for x in unexported({("api", "Project"): api.Project})}
    assert {"Requirement", "Interface", "TraceGraph"} <= found
