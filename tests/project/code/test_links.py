"""Markers and `*_extra` entries, as the matrix and annotation_validity show them."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import proofaudit
from proofaudit.api.code import code_links
from proofaudit.readers.markers.forms import find_candidates, is_id_like
from proofaudit.readers.markers.scan import may_hold_marker, read_markers
from proofaudit.readers.source.outline import read_outline

A, B = "SW-REQ-001", "SW-REQ-0010"


@pytest.fixture
def tree(tree):
    tree.req(A)
    tree.req(B)
    return tree


def links(tree):
    return code_links(proofaudit.load(tree.root)).all()


def described(tree):
    return {f"{link.requirement} {link.role} {link.target}" for link in links(tree)}


def findings(tree):
    return [(f["severity"], f["message"]) for f in tree.check("annotation_validity")["findings"]]


def go(tree, comment, test=True):
    lines = "".join(f"// {line}\n" for line in comment.format(A=A, B=B).split("\n"))
    tree.write("a_test.go" if test else "a.go", f"package a\n\n{lines}func TestF() {{}}\n")


# Verifies: SW-REQ-100
@pytest.mark.parametrize(
    ("comment", "ids"),
    [
        ("Verifies: {A}, {B}.", [A, B]),
        ("Verifies: {B}", [B]),
        ("Verifies: {A} [a, b], {B} (see SW-REQ-999 (old))", [A, B]),
        ("Verifies: {A} [edge] — unlike {B}", [A]),
        ("Verifies: {A} (a note that\nwraps), {B}", [A, B]),
        ("Verifies: {A},\n    {B}", [A, B]),
        ("Verifies:\n- {A}\n- {B}", [A, B]),
        ("Verifies: {A} and {B}", [A, B]),
        ("Verifies: {A},\nVerifies: {B}", [A, B]),
        ("Verifies: {A}, which matters", [A]),
        ("Verifies: KI:some-slug, {A}", [A]),
        ("{A}:boundary:negative — drives the\n{B}:AC-1:acceptance", [A, B]),
        ("Checks totals.\n{A}: free text", [A]),
        ("\tdriver → gorm.ErrDuplicatedKey\n{A}: free text", [A]),
        ("This is what breaks\n{A}: each pump runs alone", []),
        ("Checks totals\n{A}, {B}", [A, B]),
        ("Verifies {A} under load.\nVerifies: {A}", [A]),
        ("It is the decomposition of\n{A}: each pump runs alone", []),
        ("This is much like\n{A}.", []),
        ("{A} is the invariant; see {B}", []),
        ("{A} (Get)", []),
        ("MCDC {A}: a=T\nmcdc:ignore {A}\nVerifies: KI:slug\nReproduces: slug", []),
        ("RFC-2616\nUTF-8\nJIRA-12: flaky\nx1\nImplements: io.Reader\nImplements: RFC-2616", []),
        ("Verifies: that 3 retries happen\nVerifies that it works\nImplements: SHA256", []),
    ],
)
def test_forms_in_a_test(tree, comment, ids):
    go(tree, comment)
    assert described(tree) == {f"{x} verifies a_test.go:TestF" for x in ids}
    assert findings(tree) == []


@pytest.mark.parametrize(
    ("comment", "roles"),
    [
        ("Implements: {A}", ["implements"]),
        ("reqproof:implements {A}", ["implements"]),
        ("{A}", ["implements"]),
        ("Documents: {A}", ["documents"]),
        ("{A}: free text", []),
        ("Verifies: {A}", []),
    ],
)
def test_forms_on_production_code(tree, comment, roles):
    go(tree, comment, test=False)
    assert [link.role for link in links(tree)] == roles
    assert findings(tree) == []


# Verifies: SW-REQ-100
@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.go", "package a\ntype T struct {\n\tx int // Implements: ID\n}\n", "implements a.go:T"),
        ("a.go", "// Implements: ID\npackage a\nfunc F() {}\n", "implements a.go"),
        ("a.go", "package a\n// Implements: ID\nconst (\n\tN = 1\n)\n", "implements a.go:N"),
        ("a.go", "package a\nfunc F() {\n\t// ID\n\tg()\n}\nfunc G() {}\n", "implements a.go:F"),
        ("a.py", "def f():\n    pass\n    # Implements: ID\n\ndef g(): ...\n", "implements a.py:f"),
        ("a.py", "def f():\n    pass\n# Implements: ID\n@x\ndef g(): ...\n", "implements a.py:g"),
        ("a.py", 'class C:\n    """Does.\n\n    ID"""\n    def m(): ...\n', "implements a.py:C"),
        ("a.py", '"""Implements: ID"""\ndef f(): ...\n', "implements a.py"),
        ("test_a.py", "def test_a():\n    # ID\n    def f(): ...\n", "verifies test_a.py:test_a"),
        ("a.rs", "#[test]\n// Verifies: ID\nfn works() {}\n", "verifies a.rs:works"),
        ("A.java", "class A {\n  /**\n   * ID\n   */\n  void m() {}\n}\n", "implements A.java:A.m"),
        ("a.ts", "/* Implements: ID */ export const f = () => 1;\n", "implements a.ts:f"),
        ("a.c", "/*\n  ID\n*/\nint f(void) { return 0; }\n", "implements a.c:f"),
        ("Dockerfile", "# reqproof:implements ID\nFROM scratch\n", "implements Dockerfile"),
        ("a.md", "<!-- documents ID -->\n```\nDocuments: SW-REQ-9\n```\n", "documents a.md"),
        ("a.md", "# SW-REQ-9\n\nDocuments: ID\n", "documents a.md"),
        ("a.md", "<!--ID-->\n", "documents a.md"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_what_a_marker_is_about(tree, path, source, expected, encoding):
    line_end = "\r\n" if encoding == "utf-16" else "\n"
    tree.write(path, source.replace("ID", A).replace("\n", line_end).encode(encoding))
    found = code_links(proofaudit.load(tree.root))
    assert [f"{link.role} {link.target}" for link in found.all()] == [expected]
    assert found.unknown == []


# Verifies: SW-REQ-101
@pytest.mark.parametrize(
    "name", ["REQ001", "SYS-12", "INT-REQ-260820-2JKK", "login", "1.10", "A_B"]
)
def test_ids_of_any_shape_match_whole(tree, name):
    tree.req(name)
    tree.req(f"{name}0")
    go(tree, f"Verifies: {name}.")
    assert described(tree) == {f"{name} verifies a_test.go:TestF"}
    go(tree, f"Verifies: {name}00")
    assert described(tree) == set()
    assert [severity for severity, _ in findings(tree)] == ["error"]


# Verifies: SW-REQ-103
@pytest.mark.parametrize(
    ("comment", "severity", "words"),
    [
        ("Verifies: SW-REQ-1", "error", f"did you mean {A}?"),
        ("Verifies: {A}, SW-REQ-999", "error", "names SW-REQ-999, which does not exist"),
        ("Verifies: OTHER-7", "error", "OTHER-7"),
        ("Verifies: SW-REQ-ABC", "error", "SW-REQ-ABC"),
        ("SW-REQ-999", "error", "SW-REQ-999"),
        ("SW-RQE-001:boundary:nominal", "error", f"did you mean {A}?"),
        ("Verifies {A}", "warning", "does not start with `Verifies:`"),
        ("verifies: {A}", "warning", "does not start with `Verifies:`"),
        ("Verfies: {A}", "warning", "does not start with `Verifies:`"),
        ("Verifies (negative): {A}", "warning", "does not start with `Verifies:`"),
        ("@implements {A}", "warning", "does not start with `Implements:`"),
        ("Verifies: sw-req-001", "warning", "case-sensitive"),
        ("sw-req-001", "warning", "case-sensitive"),
        ("Verifies: SW–REQ–001", "error", f"did you mean {A}?"),
        ("Verifies:\u00a0SW-REQ-999", "error", "SW-REQ-999"),
    ],
)
def test_nothing_is_missed_in_silence(tree, comment, severity, words):
    go(tree, comment)
    ((found, message),) = findings(tree)
    assert found == severity
    assert words in message


def test_a_witness_is_told_from_other_evidence(tree):
    go(tree, "{A}:integration:integration\n{B}:integration:nominal")
    assert [link.is_integration_witness for link in links(tree)] == [True, False]


def test_what_is_scanned(tree):
    tree.configure("lint: {exclude: ['vendor/**']}")
    marker = f"# Implements: {A}\n"
    for path in ("vendor/a.py", "proof/a.py", ".proof/a.py", "ignored/a.py", "inner/a.py"):
        tree.write(path, marker)
    tree.write("inner/proof.yaml", "project: {}")
    tree.write(".gitignore", "ignored/")
    tree.write("café.py", f"# café\n{marker}".encode("latin-1"))
    tree.write("logo.png", b"\x89PNG\0\0\0" + marker.encode())
    os.symlink("café.py", tree.root / "alias.py")
    for _ in ("outside git", "inside git"):
        assert described(tree) == {f"{A} implements café.py"}
        tree.commit()
    shown = tree.proof("audit", "--check", "annotation_validity", "--verbose").out
    assert all(f"skipped {path}" in shown for path in ("vendor/a.py", "logo.png", "alias.py"))


def test_a_source_file_over_the_limit_is_reported(tree):
    os.truncate(tree.write("big.py", ""), 17 * 1024 * 1024)
    assert findings(tree) == [
        ("error", "big.py is larger than the limit of 16 MiB, so its markers were not read")
    ]


# Verifies: SW-REQ-100, SW-REQ-102
def test_a_digest_changes_with_its_symbol_alone(tree):
    tree.req(B, traces={"implemented_by_extra": ["a.py:f"]})
    source = f"# Implements: {A}\ndef f():\n    return 1\n\ndef g():\n    return 2\n"

    def digest(text):
        tree.write("a.py", text.encode())
        (same,) = {link.digest for link in links(tree)}
        return same

    original = digest(source)
    assert digest("import x\n" + source.replace("2", "3").replace("\n", "\r\n")) == original
    assert digest(source.replace("return 1", "# why\n    return 1")) == original
    assert digest(source.replace("return 1", "return 4")) != original


# Verifies: SW-REQ-102
@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("./a.py", None),
        ("a.py:C.run", None),
        ("a.py::C::run", None),
        ("a.py:only", None),
        ("lib", None),
        ("lib/x.sh:start", None),
        ("gone.py", "gone.py does not exist"),
        ("a.py:C.onyl", "a.py declares no C.onyl; did you mean C.only?"),
        ("a.py:run", "run could be C.run or D.run in a.py"),
        ("lib/x.sh:stop", "lib/x.sh has no stop"),
        ("../outside.py", "../outside.py is outside the project"),
    ],
)
def test_extra_entries(tree, target, cause):
    tree.write("a.py", "class C:\n def run(): ...\n def only(): ...\nclass D:\n def run(): ...\n")
    tree.write("lib/x.sh", "start() { :; }\n")
    tree.write("../outside.py", "")
    tree.req(A, traces={"implemented_by_extra": [target]})
    assert findings(tree) == ([("error", f"{A} links to {target}, but {cause}")] if cause else [])
    assert len(links(tree)) == (not cause)


PIECES = ["Verifies:", "Verfies", "implements", "reqproof:", A, "R1", "A_B", "word", ":a:b", "é"]
PIECES += [*" ,.:;()[]\n", "\n// ", "\n# ", "/*", "*/", '"""', "<!--", "-->", " and "]


@given(
    st.sampled_from(["a_test.go", "test_a.py", "a.md", "a.sh"]),
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
)
def test_positions_are_exact_and_the_quick_test_loses_no_marker(path, text):
    text = ("// " if path.endswith(".go") else "# ") + text
    for typed, line, column, *_ in read_markers(path, text.encode()).markers:
        assert text.split("\n")[line - 1][column:].startswith(typed)
    found = find_candidates(read_outline(path, text).comments)
    assert may_hold_marker(path, text) or not any(is_id_like(x.id) for x in found)


# Verifies: SW-REQ-100
@pytest.mark.parametrize(
    ("path", "source", "symbols"),
    [
        ("A.cs", "class A {\n /// <summary>MARK</summary>\n void F() {}\n}", ["A.F"]),
        ("A.cs", "class A {\n /// <remarks>\n /// MARK\n /// </remarks>\n void F() {}\n}", ["A.F"]),
        ("A.cs", "/// <summary>A.</summary>\n/// <remarks><para>MARK</para>\nclass A {}", ["A"]),
        ("A.cs", "/// <code>MARK</code>\nclass A {}", []),
        ("a.c", "/** @brief MARK */\nint f(void) { return 0; }", ["f"]),
        ("a.py", "def g():  # noqa: E501  # MARK\n    pass", ["g"]),
        ("a.py", "def g():  # slow  # MARK  # noqa\n    pass", ["g"]),
        ("a.py", "# pylint: disable=all; MARK\ndef g(): ...", ["g"]),
        ("a.go", "package a\nfunc F() { //nolint:all // MARK\n}", ["F"]),
        ("a.py", "# x = 1  # MARK\ndef g(): ...", []),
        ("a.py", 'def g(): """Write # MARK above."""', []),
    ],
)
def test_a_marker_after_a_doc_tag_or_a_pragma(tree, path, source, symbols):
    source = source.replace("MARK", f"Implements: {A}")
    tree.write(path, source)
    found = links(tree)
    assert [link.symbol for link in found] == symbols
    assert all(source.split("\n")[x.line - 1].startswith(A, x.column) for x in found)


# Verifies: SW-REQ-100
@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.go", "package a\n// MARK\nconst (\n\tA = 1\n\tB = OWN\n)\nconst C = OTHER\n"),
        ("a.go", "package a\n// MARK\nvar (\n\tA = `\n)\n`\n\tB = OWN\n)\nvar C = OTHER\n"),
        ("a.go", "package a\n//go:embed OWN\n// MARK\nvar A S\n//go:embed OTHER\nvar B S\n"),
        ("a.go", "package a\n// MARK\n//go:embed OWN\n\n// go: OTHER\nvar A S\n"),
        ("a.go", "//go:build OWN\n\n// MARK\n// OTHER\npackage a\n"),
        ("a.go", '// MARK\npackage a\n\n// OTHER\n\n/*\n#define N OWN\n*/\nimport "C"\n'),
        ("a_test.go", "package a\n// MARK\nfunc Example() {\n// OTHER\n// Output:\n// OWN\n}\n"),
        ("a.js", "// MARK\nconst a = 1,\n  b = [\n OWN];\nconst c = OTHER;\n"),
        ("a.js", "class A {\n// MARK\nget v() {}\nw() { OTHER }\nset v(x) { OWN }\n}\n"),
        ("a.py", "class A:\n # MARK\n @property\n def v(s): ...\n def w(s): OTHER\n"
                 " @v.setter\n def v(s, x): OWN\n"),
        ("A.java", "class A {\n// MARK\nvoid f() { OWN(); }\nvoid f(int x) { OTHER(); }\n}\n"),
    ],
)  # fmt: skip
def test_a_digest_covers_all_that_its_marker_is_about(tree, path, source):
    def digest(text):
        tree.write(path, text.replace("MARK", f"Implements: {A}").encode())
        (link,) = links(tree)
        return link.digest

    assert digest(source.replace("OTHER", "x")) == digest(source)
    assert digest(source.replace("OWN", "x")) != digest(source)
