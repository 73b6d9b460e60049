"""A script that reads a release's exit statuses and JSON keeps working. More keys may be added."""

import json
import shlex

import pytest

from tests.conftest import Tree
from tests.released.record import HERE, key_paths, lay, move_on

RELEASED = json.loads((HERE / "outputs.json").read_text())


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    tree = Tree(tmp_path_factory.mktemp("shop"))
    lay(tree, "shop", "written")
    move_on(tree)
    return tree


def breaks(then, now):
    """A null is let pass beside the released kind, since it may be that of an added finding."""
    for path, kinds in then.items():
        if path not in now:
            yield f"{path} is gone"
        elif kinds != ["NoneType"] and {*kinds, "NoneType"} != {*now[path], "NoneType"}:
            yield f"{path} was {'/'.join(kinds)} and is {'/'.join(now[path])}"


# Verifies: SW-REQ-735
@pytest.mark.parametrize("command", RELEASED)
def test_a_command_keeps_its_exit_status_and_keys(shop, command):
    outcome = shop.proof(*shlex.split(command))
    assert outcome.code == RELEASED[command]["status"], outcome.err
    assert list(breaks(RELEASED[command]["keys"], key_paths(outcome.out))) == []


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ('{"a": [{"b": 0.5, "new": 1}, {"b": null}]}', []),
        ('{"a": [{"c": 1}]}', [".a[].b is gone"]),
        ('{"a": [{"b": 1}, {"b": "1"}]}', [".a[].b was number and is number/str"]),
        ('{"a": [{"b": null}]}', [".a[].b was number and is NoneType"]),
    ],
)
def test_each_kind_of_break_is_seen(now, found):
    assert list(breaks(key_paths('{"a": [{"b": 1}]}'), key_paths(now))) == found


def test_every_released_command_with_json_is_recorded():
    for command, flags in json.loads((HERE / "surface.json").read_text())["commands"].items():
        if "json" in flags.get("--format", ()):
            assert any(f"proof {x}".startswith(command) and RELEASED[x]["keys"] for x in RELEASED)
