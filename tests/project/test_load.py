"""Files as people save them, and files that are wrong."""

import os
import random

import pytest

import proofaudit
from proofaudit.readers.yaml import schema

PATH = "specs/interface/requirements/INT-REQ-001.req.yaml"
CLEAN = """\
id: INT-REQ-001
status: approved
version: 1.10
component: no
description: Café
traces:
    satisfies:
        - SYS-REQ-001
interface:
    caller: auth
    callee: user
    signature: GET /users
"""
VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "capital status": CLEAN.replace("approved", "Approved").encode(),
    "single value": CLEAN.replace("\n        - SYS", " SYS").encode(),
    "document marks": f"---\n{CLEAN}...\n".encode(),
    "empty second document": f"{CLEAN}---\n".encode(),
    "merge key": CLEAN.replace(
        "    caller: auth", "    <<: {caller: auth, callee: other}"
    ).encode(),
}


def faults(tree):
    findings = tree.check("validate_passes")["findings"]
    return [
        f"{f['locations'][0]['path']}:{f['locations'][0]['line']}: {f['message']}" for f in findings
    ]


# Verifies: SW-REQ-001, SYS-REQ-001
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("path", [PATH, PATH.replace(".yaml", ".yml")])
def test_reads_like_the_clean_file(tree, variant, path):
    tree.write(path, VARIANTS[variant])
    project = proofaudit.load(tree.root)
    assert project.faults == ()
    assert project.requirements["INT-REQ-001"].data == {
        "id": "INT-REQ-001",
        "status": "approved",
        "version": "1.10",
        "component": "no",
        "description": "Café",
        "traces": {"satisfies": ["SYS-REQ-001"]},
        "interface": {"caller": "auth", "callee": "user", "signature": "GET /users"},
    }


def test_aliases_urls_and_odd_line_separators(tree):
    tree.write(PATH, CLEAN + "a: &x [http://x/y]\nb: *x\nc: one\u2028two\nparent: GONE\n")
    data = proofaudit.load(tree.root).requirements["INT-REQ-001"].data
    assert (data["b"], data["c"]) == (["http://x/y"], "one\u2028two")
    assert tree.check("links_resolve")["findings"][0]["locations"][0]["line"] == 16


BOMB = "".join(f"k{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else 'x'] * 9)}]\n" for n in range(9))


# Verifies: SW-REQ-001
@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            CLEAN.replace("callee", "calee"),
            ":11: `interface.calee` is not a known key; did you mean `callee`?",
        ),
        (CLEAN.replace("interface:", "interfaces:"), ":9: `interfaces` is not a known key"),
        (CLEAN.replace("signature", "Signature"), ":12: `interface.Signature` is not a known key"),
        (CLEAN.replace("    signature", "signature"), ":12: `signature` has no effect here"),
        (CLEAN.replace("approved", "aproved"), "did you mean approved?"),
        (CLEAN.replace("status: approved\n", ""), ":1: the file has no `status`"),
        (CLEAN.replace("id: INT-REQ-001", "id:"), ":1: `id` is empty"),
        (
            CLEAN.replace("caller: auth", "caller: [a, b]"),
            ":10: `interface.caller` must be text, not a list",
        ),
        (CLEAN + "status: retired\n", ":13: the key `status` is given twice"),
        (CLEAN + "---\nid: X\n", ":14: holds a second YAML document"),
        (CLEAN + "a: b: c\n", ":13: is not valid YAML"),
        (CLEAN + 'a: "open\nb: c\n', ":13: is not valid YAML"),
        (CLEAN + "\ta: b\n", "a tab is used to indent"),
        (CLEAN + "a: \x1b[0m\n", ":13: is not valid YAML: the control character U+001B"),
        (CLEAN + "<<<<<<< HEAD\na: 1\n=======\n", ":13: holds a merge conflict"),
        (CLEAN + "a: &x [*x]\n", ":13: the alias `*x` has no finished anchor"),
        (CLEAN + "a: " + "[" * 100_000, ":13: nests deeper than the limit of 64"),
        (CLEAN + BOMB, "aliases expand past the limit"),
        (CLEAN + "#" * 2**20, ":1: is larger than the limit of 1 MiB"),
        (CLEAN.encode("cp1252"), ":5: is not valid UTF-8"),
        ("", ":1: the file is empty"),
        ("- a\n", ":1: the file must be a mapping, not a list"),
    ],
    ids=lambda value: str(value)[-24:].encode("ascii", "replace").decode(),
)
def test_a_fault_has_its_line_and_cause_and_hides_nothing(tree, content, expected):
    tree.write(PATH, content)
    tree.contract("INT-REQ-002")
    tree.contract("INT-REQ-003")
    [fault] = faults(tree)
    assert fault.startswith(PATH)
    assert expected in fault
    outcome = tree.proof("audit", "--check", "interface_contract_duplicates")
    assert outcome.code == 1
    assert "shared by INT-REQ-002, INT-REQ-003" in outcome.out
    assert "[SPECIFICATION] validate_passes" in outcome.out


def test_one_id_in_two_files(tree):
    tree.write(PATH, CLEAN)
    tree.write("specs/system/requirements/INT-REQ-001.req.yaml", CLEAN)
    [finding] = tree.check("validate_passes")["findings"]
    assert finding["message"] == "the id INT-REQ-001 is used by 2 files"
    assert len(finding["locations"]) == 2


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("specs/interface/requirements/INT-REQ-001.yaml", "its name must end in .req.yaml"),
        ("specs/interface/requirements/INT-REQ-001.req.yaml.txt", "its name must end in .req.yaml"),
        ("specs/interface/requirements/INT-REQ-0012.req.yaml", "not the id in its name"),
        ("specs/interfaces/requirements/INT-REQ-001.req.yaml", "outside every spec path"),
    ],
)
@pytest.mark.parametrize("in_git", [False, True])
def test_a_requirement_in_the_wrong_place_is_reported(tree, path, expected, in_git):
    tree.req("SYS-REQ-001")
    if in_git:
        tree.commit()
    tree.write(path, CLEAN)
    [fault] = faults(tree)
    assert expected in fault


def test_other_files_are_left_alone(tree):
    tree.req("SYS-REQ-001")
    tree.configure("lint: {exclude: samples/**}")
    tree.write(".gitignore", "build/\n")
    tree.write("specs/system/variables/a.vars.yaml", "id: x\ndescription: y\n")
    tree.write("specs/system/requirements/._SYS-REQ-001.req.yaml", b"\0\5\26\7")
    tree.write("specs/interface/requirements/INT-REQ-001-get-users.req.yaml", CLEAN)
    for folder in ("nested", "specs/system/nested"):
        tree.write(f"{folder}/reqproof.yaml", "")
    for folder in ("nested", "specs/system/nested", "samples", "build"):
        tree.write(f"{folder}/specs/INT-REQ-001.req.yaml", CLEAN)
    assert faults(tree) == []


def test_pipes_and_symlink_loops_give_faults_not_a_hang(tree):
    folder = tree.req("SYS-REQ-001").parent
    os.mkfifo(folder / "PIPE.req.yaml")
    (folder / "LOOP.req.yaml").symlink_to("LOOP.req.yaml")
    (folder / "up").symlink_to("..")
    assert [fault.split(": ")[1] for fault in faults(tree)] == [
        "cannot be read",
        "is not a regular file",
    ]


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("audit: {fail_level: loud}", "proof.yaml:8: `project.audit.fail_level` is `loud`"),
        ("audit: {fail-level: warn}", "did you mean `fail_level`?"),
        ("checks: {quality_clean: {severty: error}}", "did you mean `severity`?"),
        ("name: again", "proof.yaml:8: the key `name` is given twice"),
        ("  - {path: ../elsewhere}", "must lie inside the project"),
        ("  - {path: a, parent_spec: specs/sytem}", "did you mean specs/system?"),
        ("  - {path: a, parent_spec: a}", "a is its own parent spec"),
        ("  - {path: ./specs/system/}", "listed twice"),
    ],
)
def test_a_bad_config_stops_the_run(tree, config, expected):
    tree.req("SYS-REQ-001")
    tree.write("proof.yaml", f"{tree.read('proof.yaml').rstrip()}\n  {config}\n")
    outcome = tree.proof("audit")
    assert outcome.code == 3
    assert expected in outcome.err


def test_any_config_value_may_be_null(tree):
    tree.req("SYS-REQ-001")
    tree.configure(
        "checks: {disabled: null, quality_clean: null}\n"
        "audit:\nlint: {exclude: null}\ncomponents: {a: null}"
    )
    (tree.root / "proof.yaml").rename(tree.root / "reqproof.yaml")
    assert tree.proof("audit").code == 0


def test_the_compiled_validator_agrees_with_jsonschema():
    generator = random.Random(1)

    def value_for(rule):
        if generator.random() < 0.04:
            return generator.choice(
                [None, "", "a b", "a\n", "x" * 300, [], {}, ["a"], [[]], {"a": "b"}]
            )
        if "properties" in rule:
            required = rule.get("required", ())
            keys = [
                key
                for key in rule["properties"]
                if generator.random() < (0.97 if key in required else 0.3)
            ]
            return {key: value_for(rule["properties"][key]) for key in keys}
        if "items" in rule:
            return [value_for(rule["items"]) for _ in range(generator.randrange(3))]
        return generator.choice(rule.get("enum", ["word"]))

    for name in ("requirement", "config", "waivers"):
        values = [value_for(schema.load_schema(name)) for _ in range(600)]
        verdicts = [schema.is_valid(value, name) for value in values]
        assert verdicts == [not schema.explain(value, name) for value in values]
        assert set(verdicts) == {True, False}


def test_the_graph_has_no_invented_node_and_keeps_each_kind_of_link(tree):
    tree.req("SYS-REQ-001")
    tree.req("SW-REQ-001", "SYS-REQ-001", "GONE", parent="SYS-REQ-001")
    graph = proofaudit.load(tree.root).graph
    assert sorted(graph) == ["SW-REQ-001", "SYS-REQ-001"]
    assert sorted(graph["SW-REQ-001"]["SYS-REQ-001"]) == ["parent", "satisfies"]
