"""A marker links nothing when its code never runs."""

import pytest

import proofaudit
from proofaudit.api.code import code_links

PY, GO = "def test_b(): ...\n", "func TestB(t *T) {}\n"
OUT = "verifies nothing: its test is commented out"


def audit(tree, path, source):
    tree.req("SW-REQ-1")
    tree.write(path, source.replace("MARK", "Verifies: SW-REQ-1").encode())
    findings = tree.check("annotation_validity")["findings"]
    symbols = [link.symbol for link in code_links(proofaudit.load(tree.root)).all()]
    return symbols, [(finding["severity"], finding["message"]) for finding in findings]


# Verifies: SW-REQ-103
@pytest.mark.parametrize(
    ("path", "source", "words"),
    [
        ("test_a.py", f"# MARK\n# def test_a():\n#     assert 0\n\n{PY}", OUT),
        ("test_a.py", f"# MARK\n# def test_a(): ...\n{PY}", OUT),
        ("test_a.py", f"{PY}# MARK\n\n# @mark.slow\n# async def test_a():\n#     pass\n", OUT),
        ("test_a.py", f"class TestA:\n    {PY}    # MARK\n#     def test_a(self): ...\n", OUT),
        ("test_a.py", f'# def test_a():\n#     """Adds.\n#\n#     MARK\n#     """\n{PY}', OUT),
        ("test_a.py", f'import a\n# MARK\n"""\ndef test_a(): ...\n"""\n{PY}', OUT),
        ("test_a.py", f"# SW-REQ-1:integration:integration\n# def test_a(): ...\n{PY}", OUT),
        ("a_test.go", f"package a\n// MARK\n// func TestA(t *T) {{\n// }}\n{GO}", OUT),
        ("a_test.go", f"package a\n// MARK\n/*\nfunc TestA(t *T) {{\n}}\n*/\n{GO}", OUT),
        ("a_test.go", 'package a\nfunc TestA() {\n// MARK\n// t.Run("a", func() {})\n}\n', OUT),
        ("a.test.js", "// MARK\n// it('a', () => {});\nit('b', () => {});\n", OUT),
        ("ATest.java", "class A {\n// MARK\n// @Test\nvoid a() {}\n@Test void b() {}\n}\n", OUT),
        ("a_spec.rb", "# MARK\n# it 'adds' do\n# end\n", OUT),
        ("test_a.py", f"{PY}\n# MARK\n", "verifies nothing: no test follows it"),
        ("test_a.py", f"# MARK\n{PY}{PY}",
         "verifies nothing: test_b never runs, as line 3 defines it again"),
        ("test_a.py", f"class TestA:\n  # MARK\n  {PY}  {PY}",
         "verifies nothing: TestA.test_b never runs, as line 4 defines it again"),
        ("test_a.py", f"class TestA:\n  # MARK\n  {PY}class TestA:\n  {PY}",
         "verifies nothing: TestA never runs, as line 4 defines it again"),
        ("a.py", "# Implements: SW-REQ-1\n# def f():\n#     pass\ndef g(): ...\n",
         "implements nothing: its code is commented out"),
    ],
)  # fmt: skip
def test_a_marker_on_dead_code_is_a_warning_and_no_link(tree, path, source, words):
    assert audit(tree, path, source) == ([], [("warning", f"SW-REQ-1 in {path} {words}")])


@pytest.mark.parametrize(
    ("path", "source", "symbol"),
    [
        ("test_a.py", f"# def test_a():\n#     assert 0\n# MARK\n{PY}", "test_b"),
        ("test_a.py", f"# MARK\n# def test_b(old):\n{PY}", "test_b"),
        ("test_a.py", f"# MARK\n# For example:\n#   def test_a(): ...\n{PY}", "test_b"),
        ("test_a.py", "def test_b():\n    pass\n    # MARK\n\n# def test_a(): ...\n", "test_b"),
        ("test_a.py", f"{PY}# MARK\n{PY}", "test_b"),
        ("test_a.py", f"# MARK\n{PY}test_b = slow(test_b)\n", "test_b"),
        ("test_a.py", f"if x:\n  # MARK\n  {PY}else:\n  {PY}", "test_b"),
        ("test_a.py", f"# MARK\nimport a\n# def test_a(): ...\n{PY}", None),
        ("a.test.js", "// MARK\n// it('a') is the slow one\nit('b', () => {});\n", "b"),
        ("a.test.js", "{\n// it('a', () => {});\n    // MARK\n    it('b', () => {});\n}\n", "b"),
        ("a.rs", "/// Implements: SW-REQ-1\n/// ```\n/// fn main() {\n/// }\nfn f() {}\n", "f"),
        ("a.go", "package a\n// SW-REQ-1\n//\n//\tfunc main() {\n//\t}\nfunc F() {}\n", "F"),
    ],
)
def test_live_code_beside_dead_code_keeps_its_link(tree, path, source, symbol):
    assert audit(tree, path, source) == ([symbol], [])
