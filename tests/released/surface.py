"""The public surface of the installed proofaudit, as plain data.

Run with a release installed, it prints what `surface.json` holds.
"""

import dataclasses
import enum
import functools
import importlib
import inspect
import json
import pkgutil

import click

import proofaudit.api
from proofaudit.cli.main import proof


def public_modules():
    topics = (f"proofaudit.api.{x.name}" for x in pkgutil.iter_modules(proofaudit.api.__path__))
    citations = [f"proofaudit.citations{end}" for end in ("", ".contract", ".frames")]
    return ["proofaudit", "proofaudit.api", *topics, *citations]


def public_values(name):
    module = importlib.import_module(name)
    own = (k for k, v in vars(module).items() if getattr(v, "__module__", None) == name)
    names = getattr(module, "__all__", None) or [x for x in own if not x.startswith("_")]
    return {key: getattr(module, key) for key in sorted(names)}


def parameters(function):
    """Each as `name`, `name=` if it has a default, and with `*` in front if it needs its name."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [
        "*" * (x.kind is x.KEYWORD_ONLY)
        + x.name
        + "=" * (x.default is not x.empty or x.kind in (x.VAR_POSITIONAL, x.VAR_KEYWORD))
        for x in found
    ]


def describe(value):
    if isinstance(value, enum.EnumType):
        return {"values": {member.name: member.value for member in value}, **_members(value)}
    if isinstance(value, type):
        return {"parameters": parameters(value), **_members(value)}
    return {"parameters": parameters(value)} if inspect.isfunction(value) else {}


def _members(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    members = {name: {} for name in (*(x.name for x in fields), *getattr(kind, "_fields", ()))}
    for base in kind.__mro__:
        for name, value in vars(base).items() if base.__module__.startswith("proofaudit") else ():
            if isinstance(value, property | functools.cached_property):
                members[name] = {}
            elif inspect.isroutine(value):
                members[name] = {"parameters": parameters(getattr(kind, name))}
    return {"members": {k: v for k, v in sorted(members.items()) if not k.startswith("_")}}


def commands(command=proof, name="proof"):
    flags = {}
    for parameter in command.params:
        choices = list(getattr(parameter.type, "choices", ()))
        if isinstance(parameter, click.Argument):
            flags[f"argument {len([x for x in flags if x[0] != '-']) + 1}"] = choices
        else:
            flags |= dict.fromkeys((*parameter.opts, *parameter.secondary_opts), choices)
    found = {name: flags}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            found |= commands(command.get_command(context, inner), f"{name} {inner}")
    return found


def surface():
    from proofaudit.engine.discovery import discover

    return {
        "python": {
            f"{module}:{name}": describe(value)
            for module in public_modules()
            for name, value in public_values(module).items()
        },
        "commands": commands(),
        "checks": {check.id: check.stage for check in discover().in_order()},
    }


if __name__ == "__main__":
    parts = (
        f"{json.dumps(title)}: {{\n"
        + ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in part.items())
        + "\n}"
        for title, part in surface().items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
