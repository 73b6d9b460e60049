import json
import os
import subprocess
import sys
import time

import pytest


@pytest.fixture
def sides(rewrite):
    rewrite.write("old/a.js", "function run() {}\n")
    rewrite.write("new/a.py", "def run(): 1\n")
    rewrite.configure("{old: old.jsonl, new: new.jsonl}")
    return rewrite


def outputs(sides, old, new):
    for path, output in (("old.jsonl", old), ("new.jsonl", new)):
        sides.write(path, f'{{"case": "a", "output": {output}}}\n')
    return sides.tree.messages("mirror_agrees")


def capture(sides, path, script, *options):
    arguments = ("--inputs", "in", "-o", path, *options, "--", sys.executable, "-Sc", script)
    return sides.tree.proof("mirror", "capture", *arguments)


# Verifies: SW-REQ-774
@pytest.mark.parametrize(
    ("rules", "old", "new", "difference"),
    [
        ("", '{"a": 1, "b": NaN}', '{"b": NaN, "a": 1.0}', None),
        ("", "[1]", "[true]", "output[0]: old 1, new true"),
        ("", '"1"', "1", 'output: old "1", new 1'),
        ("", '{"a": null}', "{}", "output.a: old null, new nothing"),
        ("", "9007199254740993", "9007199254740992.0", "output: old 9007199254740993, new"),
        ("", '"a\\nbc"', '"a\\nbd"', "output, line 2, column 2"),
        ("", '"a", "exit": 1', '"a"', "exit status: old 1, new 0"),
        pytest.param("", "9" * 5000, "9" * 4999 + "8", "output: old 999", id="a long number"),
        ("tolerance: 0.1", "[1.1]", "[1.0]", None),
        ("tolerance: 0.1", "[1.11]", "[1.0]", "output[0]"),
        ("tolerance: 0.1", '"x = 1.05."', '"x = 1."', None),
        ("tolerance: 0.1", '"x = 1"', '"x = 1 2"', "output"),
        ("relative_tolerance: 1e-3", "1000", "1001", None),
        ("relative_tolerance: 1e-3", "Infinity", "1001", "output"),
        ("ignore_paths: ['$.a[*].id']", '{"a": [{"id": 1}]}', '{"a": [{}]}', None),
        ("ignore_paths: '**.id'", '{"id": 1, "a": {"id": 1, "b": 1}}', '{"a": {"b": 2}}', "a.b"),
        ("ignore_patterns: '[0-9]+ ms'", '["in 5 ms"]', '["in 12 ms"]', None),
    ],
)
def test_outputs_are_compared_as_data(sides, rules, old, new, difference):
    sides.configure(f"{{old: old.jsonl, new: new.jsonl, {rules}}}")
    messages = outputs(sides, old, new)
    assert [difference in message for message in messages] == [True] * bool(difference)


@pytest.mark.parametrize(
    "line",
    ['{"case": "b"', "[]", '{"case": "b"}', '{"case": "a", "output": 1}', "[" * 100_000],
    ids=["cut", "no object", "no output", "twice", "deep"],
)
def test_a_malformed_line_is_named(sides, line):
    outputs(sides, 1, 1)
    sides.write("new.jsonl", f'\ufeff{{"case": "a", "output": 1}}\r\n\r\n{line}\r\n')
    outcome = sides.tree.proof("audit", "--check", "mirror_agrees")
    assert outcome.code == 3 and "new.jsonl:3:" in outcome.out


# Verifies: SW-REQ-775
def test_what_is_no_agreement(sides):
    tree = sides.tree
    assert tree.proof("audit", "--check", "mirror_agrees").code == 3
    sides.write("old.jsonl", "")
    sides.write("new.jsonl", "\n")
    assert tree.messages("mirror_agrees") == ["old.jsonl is empty", "new.jsonl is empty"]
    assert outputs(sides, '1}\n{"case": 2, "output": 1', 1) == [
        "new.jsonl lacks 1 case of the other side: 2"
    ]
    assert "only failures" in outputs(sides, *['"", "exit": 127'] * 2)[0]
    assert "no result on either" in outputs(sides, *['"", "unfinished": "timed out"'] * 2)[0]


def test_a_harness_file_ages_like_a_test_report(sides):
    outputs(sides, 1, 1)
    sides.tree.commit()
    for text, expected in (("def run(): 1  # x", []), ("", ["new.jsonl is older than new/a.py"])):
        os.utime(sides.write("new/a.py", f"{text}\n"), (time.time() + 60,) * 2)
        assert sides.tree.messages("mirror_agrees") == expected


def test_an_accepted_difference_holds_for_its_two_outputs_only(sides):
    sides.configure("{old: old.jsonl, new: new.jsonl, ignore_paths: '1'}")
    outputs(sides, "[1, 5]", "[2, 6]")
    assert "not among the cases" in sides.review("--differs", "b", code=3).err
    sides.review("--differs", "a")
    assert outputs(sides, "[1, 7]", "[2, 8]") == []
    assert "not as was accepted" in outputs(sides, "[1, 7]", "[3, 8]")[0]


def test_two_test_reports_stand_in(sides):
    sides.configure("{old: old.xml, new: new.xml}")
    for path, body in (("old.xml", ""), ("new.xml", "<failure/>")):
        cases = f'<testcase name="a"/><testcase name="b">{body}</testcase>'
        sides.write(path, f"<testsuite>{cases}</testsuite>")
    assert sides.tree.messages("mirror_agrees") == [
        "case b differs in its result: old succeeded, new failed"
    ]


# Verifies: SW-REQ-773
def test_a_capture_keeps_output_and_status_and_knows_its_code(sides):
    sides.write("in/data", '{\n"a": 1.50}')
    sides.write("in/sub/raw", b"\xff\r\n")
    sides.write("in/.hidden", "")
    echo = (
        "import sys; x = sys.stdin.buffer.read(); sys.stdout.buffer.write(x); sys.exit(len(x) == 3)"
    )
    for path in ("old.jsonl", "new.jsonl"):
        assert capture(sides, path, echo).code == 0
    cases = map(json.loads, sides.tree.read("new.jsonl").splitlines())
    assert [(x["case"], x["output"], x["exit"]) for x in cases] == [
        ("data", {"a": 1.5}, 0),
        ("sub/raw", "\udcff\r\n", 1),
    ]
    sides.write("new/a.py", "def run():\n    1  # The same.\n")
    assert sides.tree.messages("mirror_agrees") == []
    sides.write("new/a.py", "def run(): 2\n")
    assert sides.tree.messages("mirror_agrees") == ["new.jsonl is older than the code of new"]


def test_a_capture_stops_what_does_not_end_and_refuses_what_cannot_start(sides):
    sides.write("in/a", "")
    outcome = capture(sides, "old.jsonl", "import time; time.sleep(60)", "--timeout", "0.2")
    assert outcome.code == 1 and "a timed out after 0.2 s" in outcome.err
    before = sides.tree.contents()
    outcome = sides.tree.proof(
        "mirror", "capture", "--inputs", "in", "-o", "old.jsonl", "--", "./no"
    )
    assert outcome.code == 3 and sides.tree.contents() == before


def test_files_that_were_joined_are_read_and_an_array_is_explained(sides):
    for path in ("old.jsonl", "new.jsonl"):
        sides.write(path, "".join(f'\ufeff{{"case": {x}, "output": 1}}\r\n' for x in (1, 2)))
    assert sides.tree.messages("mirror_agrees") == []
    sides.write("new.jsonl", '[\n{"case": 1, "output": 1}\n]')
    assert "is one JSON array" in sides.tree.messages("mirror_agrees")[0]


def test_outputs_of_different_inputs_cannot_be_accepted(sides):
    [message] = outputs(sides, '1, "input_digest": "a"', '1, "input_digest": "b"')
    assert "differs in its input" in message
    assert "had different inputs" in sides.review("--differs", "a", code=3).err


def test_json_is_captured_as_data_however_a_language_prints_it(sides):
    echo = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
    sides.write("in/a", '\ufeff{\r\n  "a": NaN,\r\n  "b": "é  c"\r\n}\r\n')
    sides.write("in/b", "[1], [2]")
    sides.write("in/c", b'["\xff"]')
    capture(sides, "old.jsonl", echo)
    cases = [json.loads(x, parse_constant=str) for x in sides.tree.read("old.jsonl").splitlines()]
    assert [x["output"] for x in cases] == [{"a": "NaN", "b": "é  c"}, "[1], [2]", '["\udcff"]']


def test_a_capture_replaces_only_a_file_of_cases_and_says_so_before_it_runs(sides):
    sides.write("in/a", "{}")
    sides.write("in/b", "{}")
    before = sides.tree.contents()
    outcome = capture(sides, "in/a", "open('ran', 'w')")
    assert "is no file of cases" in outcome.err and sides.tree.contents() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_cancelled_capture_leaves_no_program_running(sides):
    sides.write("in/a", "")
    script = "echo $$ > pid; kill $PPID; exec sleep 30"
    command = ("mirror", "capture", "--inputs", "in", "-o", "old.jsonl", "--", "sh", "-c", script)
    subprocess.run([sys.executable, "-m", "proofaudit", *command], cwd=sides.tree.root, check=False)
    with pytest.raises(ProcessLookupError):
        os.kill(int(sides.tree.read("pid")), 0)


def test_the_checks_of_a_rewrite_need_no_requirements(sides):
    for file in sides.tree.root.rglob("*.req.yaml"):
        file.unlink()
    assert outputs(sides, 1, 2) == ["case a differs in its output: old 1, new 2"]
    sides.tree.commit()
    assert sides.tree.proof("audit", "--check", "mirror_agrees", "--since", "HEAD").code == 0
    assert "no requirements found" in sides.tree.proof("audit").err
