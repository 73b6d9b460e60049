import copy
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from proofaudit.edits.yaml.edit import YamlEdit
from proofaudit.edits.yaml.text import dump
from proofaudit.model.errors import InputError
from proofaudit.readers.yaml.values import load_yaml


@pytest.mark.parametrize(
    ("before", "operation", "after"),
    [
        ("a:  # why\nb: 1\n", ("set", ("a", "k"), "v"), "a:  # why\n    k: v\nb: 1\n"),
        ("a: {}  # why\n", ("set", ("a", "k"), "v"), "a:  # why\n    k: v\n"),
        ("a:\nb: [http://x/y]\n", ("set", ("a",), "v"), "a: v\nb: [http://x/y]\n"),
        ("a: [x]\n", ("append", ("a",), "y, z"), 'a: [x, "y, z"]\n'),
        ("a: x\n", ("append", ("a",), "z"), "a:\n    - x\n    - z\n"),
        ("a:\n- x # one\n# two\nb: 1", ("append", ("a",), "z"), "a:\n- x # one\n- z\n# two\nb: 1"),
        ("a: 1", ("set", ("b",), "no"), 'a: 1\nb: "no"'),
        ("a: 1\nb: |\n  text", ("set", ("c",), "v"), "a: 1\nc: v\nb: |\n  text"),
        ("a: 1\nb: |+\n  text\n\n", ("set", ("c",), "v"), "a: 1\nc: v\nb: |+\n  text\n\n"),
        ("a: >  # why\n  old\n\nb: 1\n", ("set", ("a",), "new"), "a: new  # why\n\nb: 1\n"),
        ('{"a": "x"}\n', ("set", ("b",), "v"), '{"a": "x", b: v}\n'),
        ("a: &x [p]\nb: *x\n", ("append", ("b",), "q"), "a: &x [p]\nb:\n    - p\n    - q\n"),
        (
            "a: &x {k: p}\nb:\n  <<: *x\n",
            ("set", ("b", "k"), "q"),
            "a: &x {k: p}\nb:\n  <<: *x\n  k: q\n",
        ),
        ("a:\n  - x  # why\n  - z\n", ("remove", ("a", 0)), "a:\n  # why\n  - z\n"),
        ("a:\n  - x\nb: 1\n", ("remove", ("a", 0)), "a: []\nb: 1\n"),
        ("a: [x, z]\n", ("remove", ("a", 1)), "a: [x]\n"),
        ("a:\n  - x\n  - w # why\n", ("set", ("a",), ["w"]), "a:\n  - w # why\n"),
        ("a:\n  # why\n  - x  # so\nb: 1\n", ("remove", ("a", 0)), "# why\n# so\na: []\nb: 1\n"),
        ("a:  # why\n  - x  # so\n", ("set", ("a",), "v"), "# so\na: v  # why\n"),
        ("a:\n  # why\n  k: 'p # q'\nb: 1\n", ("remove", ("a",)), "# why\nb: 1\n"),
        ("a:\n- k: p  # why\n  m: q\n", ("remove", ("a", 0, "k")), "a:\n# why\n- m: q\n"),
        ("a: |\n  t\nb:\n  - x\n  # why\n", ("remove", ("b",)), "a: |\n  t\n# why\n"),
        ("a:\n-  # p - q\n  k: v\n", ("append", ("a",), "z"), "a:\n-  # p - q\n  k: v\n- z\n"),
        ("a:\n- |+\n  t\n\nb: 1\n", ("append", ("a",), "z"), "a:\n- |+\n  t\n\n- z\nb: 1\n"),
        ("a: [\n  x  # why\n]\n", ("append", ("a",), "z"), "a: [\n  x,  # why\n  z\n]\n"),
        ("a: [\n  x,  # p, q\n  z\n]\n", ("remove", ("a", 1)), "a: [\n  x  # p, q\n]\n"),
        ("a: [\n  x,  # why\n]\n", ("set", ("a",), "v"), "# why\na: v\n"),
        ("a: [\n  x,  # why\n]\n", ("append", ("a",), "z"), "a: [\n  x,  # why\n  z,\n]\n"),
        ("a: [\n  x,  # why\n  z\n]\n", ("remove", ("a", 0)), "a: [\n  # why\n  z\n]\n"),
        ("a: [w,\n  x, z]  # why\n", ("remove", ("a", 1)), "a: [w,\n  z]  # why\n"),
        ("a: [w,\n  x]  # why\n", ("append", ("a",), "z"), "a: [w,\n  x, z]  # why\n"),
        ("a: |  # why\n  p # q\nb: 1\n", ("remove", ("a",)), "# why\nb: 1\n"),
        ("a: !!str  # why\n  x\nb: 1\n", ("remove", ("a",)), "# why\nb: 1\n"),
        ("a: |-\n  t\nb: 1", ("remove", ("b",)), "a: |-\n  t"),
        ("a: &x p\n", ("set", ("a",), "v"), "a: &x v\n"),
        ("a: &x [p, q]\nb: *x\n", ("remove", ("b", 0)), "a: &x [p, q]\nb:\n    - q\n"),
        ("a: {k: p, m: q, z: r}\n", ("set", ("a",), {"z": "r"}), "a: {z: r}\n"),
        ("a: 'x'\n", ("set", ("a",), "it's"), "a: 'it''s'\n"),
        ("a:\n- x", ("set", ("a",), "p\nq\n"), 'a: "p\\nq\\n"'),
        ("a: !!int 5\n", ("set", ("a",), "v"), "a: v\n"),
        ("\ufeff\ufeffa: x\nb: 1\n", ("set", ("a",), "v"), "\ufeff\ufeffa: v\nb: 1\n"),
    ],
)
def test_edits_in_the_files_own_style(before, operation, after):
    for newline in ("\n", "\r\n", "\r") if "\n" in before else ("\n",):
        edit = YamlEdit(before.replace("\n", newline).encode(), "f.yaml")
        getattr(edit, operation[0])(*operation[1:])
        assert edit.content.decode() == after.replace("\n", newline)


def test_refuses_to_change_what_an_anchor_shares():
    edit = YamlEdit(b"z: 1\na: &x draft\nb: *x\n", "f.yaml")
    with pytest.raises(InputError, match=r"f\.yaml:2: `a` cannot be changed"):
        edit.set(("a",), "retired")


TEXTS = st.sampled_from(
    ["a", "b c", "no", "1.10", "x: y", "#", "-", "é😀", "two\nlines\n", "'", "", "w " * 30 + "end"]
)
KEYS = st.sampled_from(["a", "b", "c", "d e"])
VALUES = st.recursive(
    TEXTS | st.none(),
    lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=3),
    max_leaves=8,
)
DOCUMENTS = st.dictionaries(KEYS, VALUES, min_size=2)


def in_some_style(data, generator):
    writer = YAML(typ="safe", pure=True)
    writer.representer.ignore_aliases = lambda _: True
    writer.default_flow_style = generator.choice([False, False, None, True])
    writer.default_style = generator.choice([None, None, '"', "'"])
    writer.explicit_start = generator.random() < 0.3
    writer.width = generator.choice([30, 1000])
    writer.indent(**generator.choice([{}, {"mapping": 4, "sequence": 6, "offset": 4}]))
    stream = io.StringIO()
    writer.dump(data, stream)
    text = dump(data).decode() if generator.random() < 0.3 else stream.getvalue()
    return f"# first\n{text}# last\n".replace("\n", generator.choice(["\n", "\r\n"]))


def paths(value, path=()):
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, item in items:
        yield (*path, key), value
        yield from paths(item, (*path, key))


# Verifies: SW-REQ-007
@settings(max_examples=300)
@given(DOCUMENTS, VALUES, st.integers(0, 10**6))
def test_an_edit_changes_only_what_it_meant_to(data, value, seed):
    generator = random.Random(seed)
    text = in_some_style(data, generator)
    edit = YamlEdit(text.encode(), "f.yaml")
    expected = copy.deepcopy(edit.data)
    path, parent = generator.choice(list(paths(expected)))
    operation = generator.choice(["set", "remove", "add"])
    if operation == "set":
        parent[path[-1]] = value
        edit.set(path, value)
    elif operation == "remove":
        del parent[path[-1]]
        edit.remove(path)
    elif isinstance(parent, list):
        parent.append(value)
        edit.append(path[:-1], value)
    else:
        parent["new"] = value
        edit.set((*path[:-1], "new"), value)
    result = edit.content.decode()
    assert load_yaml(result, "f.yaml") == expected
    assert result.startswith("# first")
    assert "# last" in result
    assert result.count("\r\n") == (result.count("\n") if "\r\n" in text else 0)
    if (operation == "add" and not isinstance(parent, list)) or (
        operation == "add" and len(parent) > 1
    ):
        characters = iter(result)
        assert all(character in characters for character in text)


@given(
    st.dictionaries(
        st.text(max_size=20), st.text() | st.lists(st.text(), max_size=2), min_size=1, max_size=3
    )
)
def test_any_text_is_written_so_that_it_reads_back(data):
    text = dump(data).decode()
    assert load_yaml(text, "f.yaml") == YAML(typ="safe", pure=True).load(text) == data
