"""A program written against a release keeps working. `surface.json` is that of commit 875860e."""

import json
from pathlib import Path

import pytest

from tests.released.surface import surface

RELEASED = json.loads((Path(__file__).parent / "surface.json").read_text())


@pytest.fixture(scope="module")
def today():
    return surface()


def broken_parameters(then, now):
    """What a call that worked then would stumble over."""
    positional = [x.rstrip("=") for x in now if x[0] != "*"]
    by_name = {x.strip("*="): x for x in now}
    for position, old in enumerate(then):
        name = old.strip("*=")
        if name not in by_name:
            yield f"{name} is gone"
        elif old[0] != "*" and positional[position : position + 1] != [name]:
            yield f"{name} has moved"
        elif old.endswith("=") and not by_name[name].endswith("="):
            yield f"{name} has lost its default"
    known = {x.strip("*=") for x in then}
    yield from (f"{x} is new and required" for x in by_name.values() if is_demand(x, known))


def is_demand(parameter, known):
    return not parameter.endswith("=") and parameter.strip("*") not in known


def breaks(name, then, now):
    if now is None:
        yield f"{name} is gone"
        return
    for cause in broken_parameters(then.get("parameters", []), now.get("parameters", [])):
        yield f"{name}: {cause}"
    for member, value in then.get("values", {}).items():
        if now["values"].get(member) != value:
            yield f"{name}.{member} is no longer {value}"
    for member, old in then.get("members", {}).items():
        yield from breaks(f"{name}.{member}", old, now["members"].get(member))


def test_every_released_name_takes_the_same_calls(today):
    found = [x for k, v in RELEASED["python"].items() for x in breaks(k, v, today["python"].get(k))]
    assert found == []


@pytest.mark.parametrize(
    ("now", "cause"),
    [
        (["a"], "b is gone"),
        (["a", "c=", "b="], "b has moved"),
        (["a", "b"], "b has lost its default"),
        (["a", "b=", "*c"], "*c is new and required"),
    ],
)
def test_each_kind_of_break_is_seen(now, cause):
    assert list(broken_parameters(["a", "b="], now)) == [cause]


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_every_released_flag_and_choice_is_taken(today, command):
    flags = today["commands"][command]
    for flag, choices in RELEASED["commands"][command].items():
        assert flag in flags
        assert not flags[flag] or set(choices) <= set(flags[flag]), flag


def test_every_released_check_keeps_its_id_and_stage(today):
    assert RELEASED["checks"].items() <= today["checks"].items()
