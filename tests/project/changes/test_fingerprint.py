import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from proofaudit.model.reviews.difference import field_changes, field_diff, line_diff
from proofaudit.model.reviews.fingerprint import fingerprint
from proofaudit.readers.specs.requirement_file import parse_requirement


def of(text):
    return fingerprint(parse_requirement("x.req.yaml", text.encode())[0])


# Verifies: SW-REQ-130
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("a: x\nb: y\n", "b: 'y'  # note\r\na: \"x\"\r\n"),
        ("a: one two three", "a: >\n  one two\n  three\n"),
        ("a: |\n  one\n  two three\n", "a: |-\n  one two\n  three\n"),
        ("a: [{x: 1, y: 2}]", "a:\n- y: '2'\n  x: 1\n  z:"),
        ("a: x", "\ufeffa: x\ntags: []\nrationale: ''\nb: {c: ~}"),
        ("traces: {satisfies: [A, B]}", "traces: {satisfies: [B, A, A]}"),
        ("custom: x", "custom: [x]"),
        ("a: caf\u00e9", "a: cafe\u0301"),
        ("a: &n x\nb: *n", "a: x\nb: x"),
        ("status: draft", "status: approved\nhistory: {created_by: x}\ntraces: {reviewed_by: x}"),
        ("a: x", "a: x\nverification: {review: {fingerprint: f}}\nlifecycle: {retired_at: t}"),
    ],
)
def test_layout_and_bookkeeping_do_not_count(first, second):
    assert of(first) == of(second)


# Verifies: SW-REQ-130
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("a: xy\nb: z", "a: x\nb: yz"),
        ("a: [xy, z]", "a: [x, yz]"),
        ("a: ['x, y']", "a: [x, y]"),
        ("a: [x, y]", "a: [y, x]"),
        ("a: {b: x}", "a.b: x"),
        ("a.b: x", "'a\\': {b: x}"),
        ("a: 1.10", "a: 1.1"),
        ("a: shall", "a: Shall"),
        ("a: split(' ')", "a: split('  ')"),
        ("custom: {status: open}", "custom: {status: closed}"),
        ("custom: [{id: 1, history: x}]", "custom: [{id: 1, history: y}]"),
        ("verification: {assurance_level: A}", "verification: {assurance_level: B}"),
    ],
)
def test_every_authored_difference_counts(first, second):
    assert of(first) != of(second)


TEXT = st.text("ab :#-'\"\n,é", max_size=30)
KEYS = st.sampled_from(["a", "b", "a.b", "description"])
VALUES = st.recursive(
    TEXT, lambda x: st.lists(x, max_size=3) | st.dictionaries(KEYS, x), max_leaves=5
)
FIELDS = st.dictionaries(KEYS, VALUES, min_size=1)


@settings(max_examples=40)
@given(FIELDS, st.sampled_from([None, "'", '"', "|"]), st.booleans())
def test_any_yaml_style_gives_one_fingerprint(data, style, flow):
    writer, text = YAML(typ="safe"), io.StringIO()
    writer.default_style, writer.default_flow_style, writer.width = style, flow, 20
    writer.dump(data, text)
    assert of(text.getvalue().replace("\n", "\r\n")) == fingerprint(data)


@settings(max_examples=40)
@given(FIELDS, FIELDS)
def test_fields_differ_exactly_when_fingerprints_do(old, new):
    assert bool(field_changes(old, new)) == (fingerprint(old) != fingerprint(new))


def test_a_diff_keeps_two_lines_of_context():
    old = list("abcdefghijklm")
    new = [{"d": "D", "k": "K"}.get(line, line) for line in old]
    assert "".join(line_diff(old, new)) == " b c-d+D e f ... i j-k+K l m"
    assert line_diff(old, old) == []
    assert len(line_diff(["x", "y"] * 3000, ["y", "z"] * 3000)) == 12_000


def test_a_paragraph_is_compared_by_sentence():
    start = "It shall start. " * 20
    lines = field_diff(field_changes({"a": f"{start}Then stop."}, {"a": f"{start}Then wait."}))
    assert lines == ["@@ a", *["   It shall start."] * 2, "-  Then stop.", "+  Then wait."]
