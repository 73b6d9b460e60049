"""Failures that a runner writes as something else, or in another place."""

import subprocess
import sys

import pytest

FIXTURE = """
import pytest

@pytest.fixture(scope="{}", autouse=True)
def database():
    yield
    if "{}" != "function" or SEEN:
        raise RuntimeError("leak")
"""
TESTS = """
SEEN = []

class TestCart:
    # Verifies: SW-REQ-1
    def test_first(self): ...
    def test_last(self): SEEN.append(1)
"""
CARGO = (
    '<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="test">'
    '<testcase classname="{}" name="{}">{}</testcase></testsuite></testsuites>\n'
)


def run_pytest(tree):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--junitxml=r.xml"]
    environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run(command, cwd=tree.root, env=environment, capture_output=True, check=False)


def results(tree):
    rows = tree.proof("trace", "matrix", "--format=json", "--test-report=r.xml").json()["rows"]
    return [row["result"] for row in rows]


# Verifies: SW-REQ-841
@pytest.mark.parametrize(
    ("teardown", "expected"),
    [
        (FIXTURE.format("function", "function"), ["passed", "passed"]),
        (FIXTURE.format("class", ""), ["failed", "passed"]),
        ("def teardown_module():\n    raise RuntimeError('leak')\n", ["failed", "passed"]),
        (FIXTURE.format("session", ""), ["failed", "failed"]),
    ],
    ids=["function", "class", "module", "session"],
)
def test_a_failed_teardown_fails_all_in_its_scope(tree, teardown, expected):
    tree.req("SW-REQ-1")
    tree.req("SW-REQ-2")
    tree.write("test_cart.py", teardown + TESTS)
    tree.write("test_basket.py", "# Verifies: SW-REQ-2\ndef test_basket(): ...\n")
    run_pytest(tree)
    assert results(tree) == expected


def test_a_run_that_was_stopped_is_cut_short(tree):
    tree.req("SW-REQ-1")
    source = "import pytest\n# Verifies: SW-REQ-1\n@pytest.mark.parametrize('n', [0, 1])\n"
    tree.write("test_cart.py", source + "def test_adds(n):\n    if n: pytest.exit('down')\n")
    run_pytest(tree)
    done = tree.proof("audit", "--check=tests_pass", "--test-report=r.xml")
    assert (done.code, "r.xml is cut short" in done.out) == (3, True)
    assert results(tree) == ["no_result"]


def test_cargo_writes_a_document_for_each_program(tree):
    tree.req("SW-REQ-1")
    tree.req("SW-REQ-2")
    tree.write("src/lib.rs", "mod tests {\n// Verifies: SW-REQ-1\n#[test]\nfn adds() {}\n}")
    tree.write("tests/till.rs", "// Verifies: SW-REQ-2\n#[test]\nfn pays() {}")
    report = CARGO.format("tests", "adds", "") + CARGO.format("integration", "pays", "<failure/>")
    tree.write("r.xml", report)
    assert results(tree) == ["passed", "failed"]
    tree.write("r.xml", report + CARGO[:60])
    assert "r.xml:3: is not well-formed" in tree.proof("audit", "--test-report=r.xml").out


def test_a_test_that_ctest_could_not_start_has_failed(tree):
    tree.req("SW-REQ-1")
    tree.write("cart_test.cc", "// Verifies: SW-REQ-1\nTEST(Cart, Adds) {}")
    case = '<testcase name="Cart.Adds" classname="Cart.Adds" status="notrun">'
    report = (
        f'<testsuite tests="1" skipped="1">{case}<skipped message="%s"/></testcase></testsuite>'
    )
    tree.write("r.xml", report % "Unable to find executable")
    assert results(tree) == ["failed"]
    tree.write("r.xml", report % "SKIP_RETURN_CODE=4")
    assert results(tree) == ["skipped"]


@pytest.mark.parametrize(("more", "result"), [([], "no_result"), (["adds"], "passed")])
def test_an_overload_that_never_ran_takes_no_pass_from_another(tree, more, result):
    tree.req("SW-REQ-1")
    methods = "// Verifies: SW-REQ-1\n@Test void adds() {}\n@ParameterizedTest void adds(int n) {}"
    tree.write("CartTest.java", f"class CartTest {{\n{methods}\n}}")
    names = ["adds(int)[1]", "adds(int)[2]", *more]
    cases = "".join(f'<testcase classname="CartTest" name="{name}"/>' for name in names)
    tree.write("r.xml", f"<testsuite>{cases}</testsuite>")
    assert results(tree) == [result]
