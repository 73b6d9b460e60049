"""Test reports, matched to linked tests. In samples/runs, an id says what its test should get."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

EXPECTED = {"PASSED": "passed", "FAILED": "failed", "SKIPPED": "skipped", "MISSING": "no_result"}
REAL = runpy.run_path(str(Path(__file__).with_name("runners.py")))


@pytest.fixture
def runs():
    return REAL["RUNS"]


def lay_out(tree, sample):
    shutil.copytree(sample, tree.root, dirs_exist_ok=True, copy_function=shutil.copy)
    text = "".join(content.decode() for content in tree.contents().values())
    ids = set(re.findall(r"Verifies: (\w+-\d+)", text))
    assert len(ids) > 3
    for identifier in ids:
        tree.req(identifier)
    return {identifier: EXPECTED[identifier.split("-")[0]] for identifier in ids}


def results(tree, *reports):
    options = [f"--test-report={report}" for report in reports]
    rows = tree.proof("trace", "matrix", "--format=json", *options).json("trace-matrix")["rows"]
    return {row["id"]: row["result"] for row in rows}


def junit(*cases):
    return f"<testsuite>{''.join(cases)}</testsuite>"


def case(classname, name, inner="", more=""):
    return f'<testcase classname="{classname}" name="{name}" {more}>{inner}</testcase>'


def assert_as_marked(tree, expected, report):
    assert results(tree, report) == expected
    findings = tree.check("tests_pass", "--test-report", report)["findings"]
    assert [x["message"] for x in findings if len(x["requirements"]) != 1] == []


# Verifies: SW-REQ-104, SW-REQ-105, SW-REQ-600
@pytest.mark.parametrize("runner", REAL["RUNNERS"])
def test_stored_reports_of_real_runs(tree, runs, runner):
    expected = lay_out(tree, runs / REAL["RUNNERS"][runner][0])
    assert_as_marked(tree, expected, shutil.copy(runs / "reports" / runner, tree.root / "report"))


@pytest.mark.tools
@pytest.mark.parametrize("runner", REAL["RUNNERS"])
def test_reports_of_fresh_runs(tree, runs, runner):
    expected = lay_out(tree, runs / REAL["RUNNERS"][runner][0])
    tree.write(".gitignore", "target/\nout/\nnode_modules/\n")
    assert_as_marked(tree, expected, REAL["run"](runner, tree.root))


def test_a_project_below_its_go_module_or_its_pytest_root(make_tree, runs):
    for sample, report in (("go", "go.json"), ("python", "pytest.xml")):
        tree = make_tree(sample)
        expected = lay_out(tree, runs / sample / ("tests" if sample == "python" else ""))
        (tree.root / "go.mod").unlink(missing_ok=True)
        assert results(tree, runs / "reports" / report) == expected


# Verifies: SW-REQ-108
def test_failed_skipped_and_missing_are_told_apart(tree, runs):
    expected = lay_out(tree, runs / "go")
    findings = tree.check("tests_pass", "--test-report", runs / "reports/go.json")["findings"]
    assert {f["requirements"][0]: f["severity"] for f in findings} == {
        identifier: "error" if outcome == "failed" else "warning"
        for identifier, outcome in expected.items()
        if outcome != "passed"
    }
    assert {f["message"] for f in findings} >= {
        "FAILED-4: bank/total_test.go:TestTotal failed: total_test.go:6: overdrawn",
        "FAILED-2: shop/total_test.go:TestBasket failed in TestBasket/when_full: "
        "total_test.go:16: overflow",
        "SKIPPED-1: shop/total_test.go:TestTill was skipped: total_test.go:26: needs a till",
        "MISSING-2: exits/total_test.go:TestTotal has no result: no report names it",
    }


# Verifies: SW-REQ-105
@pytest.mark.parametrize(
    ("inner", "outcome"),
    [([""], "no_result"), (["", ""], "passed"), (["", "<failure/>"], "failed")],
)
def test_namesakes_that_a_report_cannot_tell_apart(tree, inner, outcome):
    tree.req("SW-REQ-1")
    tree.write("a.test.js", "// Verifies: SW-REQ-1\nit('works', () => {});")
    tree.write("b.test.js", "it('works', () => {});")
    tree.write("r.xml", junit(*(case("test", "works", x) for x in inner)))
    assert results(tree, "r.xml") == {"SW-REQ-1": outcome}


@pytest.mark.parametrize(
    ("source", "own", "other"),
    [
        (("src/test/java/a/CartTest.java", "class CartTest { @Test void adds() {} }"),
         ("a.CartTest", "adds(int)[1]"), ("b.CartTest", "adds")),
        (("a/Tests/Cart.cs", "class Cart { [Theory] void Adds() {} }"),
         ("a.Cart", "a.Cart.Adds(x: 1.5)"), ("b.Cart", "Adds")),
        (("src/a/cart.rs", "#[test] fn adds() {}"),
         ("shop", "a::cart::adds"), ("shop", "b::cart::adds")),
        (("a/cart_test.cc", "TEST_P(Cart, Adds) {}"), ("All/Cart", "Adds/0"), ("Till", "Adds")),
        (("a/CartTest.kt", "class CartTest {\n@Test fun adds() {}\n}"), ("a.CartTest", "adds()"),
         ("b.CartTest", "adds()")),
        (("a/test_cart.py", "def test_adds(): ..."), ("a.test_cart", "test_adds"),
         ("b.test_cart", "test_adds")),
    ],
)  # fmt: skip
def test_a_namesake_neither_fails_a_test_nor_passes_for_it(tree, source, own, other):
    path, code = source
    tree.req("SW-REQ-1")
    tree.write(path, f"{'#' if path.endswith('.py') else '//'} Verifies: SW-REQ-1\n{code}\n")
    tree.write(path.replace("a/", "b/"), code.replace("TEST_P(Cart", "TEST(Till"))
    tree.write("both.xml", junit(case(*own), case(*other, "<failure/>")))
    tree.write("other.xml", junit(case(*other)))
    assert results(tree, "both.xml") == {"SW-REQ-1": "passed"}
    assert results(tree, "other.xml") == {"SW-REQ-1": "no_result"}


@pytest.fixture
def linked(tree):
    tree.req("SW-REQ-1")
    tree.write("test_a.py", "# Verifies: SW-REQ-1\ndef test_a(): ...\ndef test_unlinked(): ...\n")
    return tree


def test_reports_come_from_globs_and_a_failure_in_any_counts(linked):
    linked.configure("checks: {test_results: {report_path: ['out/**/*.xml', gone.xml]}}")
    linked.write("out/1.xml", junit(case("test_a", "test_a", "<skipped/>")))
    linked.write("out/x/2.xml", junit(case("test_a", "test_a")))
    assert linked.proof("audit", "--check", "tests_pass").code == 3
    linked.write("gone.xml", junit(case("test_a", "test_a", "<skipped/>")))
    assert linked.check("tests_pass")["status"] == "passed"
    linked.write(
        "out/3.xml", junit(case("test_a", "test_a", "<error>\x1b[31mboom\n</error><skipped/>"))
    )
    assert linked.messages("tests_pass") == ["SW-REQ-1: test_a.py:test_a failed: boom"]


def test_with_no_report_the_check_says_how_to_make_one(linked):
    result = linked.check("tests_pass")
    assert result["status"] == "skipped"
    assert "--junitxml" in result["summary"]


def test_a_helper_is_no_test(linked):
    linked.req("SW-REQ-2")
    linked.write("test_b.py", "# Verifies: SW-REQ-1, SW-REQ-2\ndef helper(): ...\n")
    linked.write("r.xml", junit(case("test_a", "test_a")))
    assert linked.messages("tests_pass", "--test-report", "r.xml") == [
        "SW-REQ-2: test_b.py:helper has no result: it is not a test"
    ]


# Verifies: SW-REQ-104
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "r: there is no such test report"),
        ("", "r: is empty"),
        ("ok\nPASS\n", "r: is not a test report: the formats that are read are JUnit XML, "),
        ('{\n  "tests": []\n}', "r: is not a test report"),
        ("\n<testsuite>\n<testcase", "r:3: is not well-formed XML"),
        ("<coverage/>", "r:1: is not a test report: its root element is <coverage>"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><testsuite>&e;</testsuite>', "r:1: has a DOCTYPE"),
        pytest.param("<testsuite>" * 300, "r:1: nests deeper", id="deep"),
        ('{"Action":"start"}\n{"Action":"ru', "r:2: is not an event"),
        ('{"Action":"pass","Test":1}', "r:1: is not an event"),
    ],
)
def test_a_faulty_report_never_passes(linked, content, cause):
    if content is not None:
        linked.write("r", content)
    done = linked.proof("audit", "--check", "tests_pass", "--test-report", "r")
    assert done.code == 3
    assert cause in done.out + done.err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_reports_as_powershell_saves_them(tree, runs, encoding):
    expected = lay_out(tree, runs / "go")
    text = (runs / "reports/go.json").read_text("utf-8").replace("\n", "\r\n")
    tree.write("r", f"go: downloading x\r\n{text}".encode(encoding))
    assert results(tree, "r") == expected


# Verifies: SW-REQ-105
@pytest.mark.parametrize("marked", ["class TestA", "import"])
@pytest.mark.parametrize(
    ("second", "fault"),
    [
        ("", None),
        (None, "has no result: no report gives a result for TestA.test_two"),
        ("<skipped/>", "was skipped: in part, namely TestA.test_two"),
    ],
)
def test_a_class_or_file_passes_only_if_each_test_does(tree, marked, second, fault):
    tree.req("SW-REQ-1")
    source = "import a\nclass Fake:\n def test_link(s): ...\n"
    source += "class TestA:\n def test_one(s): ...\n def test_two(s): ...\n"
    tree.write("test_a.py", source.replace(marked, f"# Verifies: SW-REQ-1\n{marked}"))
    cases = [case("test_a.TestA", "test_one")]
    cases += [] if second is None else [case("test_a.TestA", "test_two", second)]
    tree.write("r.xml", junit(*cases))
    target = "test_a.py" if marked == "import" else "test_a.py:TestA"
    expected = [f"SW-REQ-1: {target} {fault}"] if fault else []
    assert tree.messages("tests_pass", "--test-report", "r.xml") == expected


@pytest.mark.parametrize(("other", "outcome"), [("TestB", "no_result"), ("BenchmarkB", "passed")])
def test_a_go_file_needs_its_tests_but_not_its_benchmarks(tree, other, outcome):
    tree.req("SW-REQ-1", traces={"verified_by_extra": ["a_test.go"]})
    tree.write("go.mod", "module m\n")
    tree.write(
        "a_test.go", f"package a\nfunc TestA() {{}}\nfunc {other}() {{}}\nfunc Example() {{}}"
    )
    tree.write("r", '{"Action":"pass","Package":"m","Test":"TestA"}')
    assert results(tree, "r") == {"SW-REQ-1": outcome}


def node_report(tree, failures, **suites):
    """Node's report of `group`, which is a `describe`, and of tests that have a subtest."""
    source = ""
    for number, name in enumerate(suites, 1):
        tree.req(f"SW-REQ-{number}")
        source += f"// Verifies: SW-REQ-{number}\n{'describe' if name == 'group' else 'test'}"
        source += f"('{name}', t => {{\n test('kid', () => {{}});\n}});\n"
    tree.write("a.test.js", source)
    body = (
        f'<testsuite name="{name}">{case("test", "kid", inner)}</testsuite>'
        for name, inner in suites.items()
    )
    tree.write("r.xml", f"<testsuites>{''.join(body)}<!-- fail {failures} --></testsuites>")


# Verifies: SW-REQ-104, SW-REQ-108
@pytest.mark.parametrize(
    ("failures", "suites", "outcomes", "unplaced"),
    [
        (0, {"a": ""}, ["passed"], False),
        (1, {"a": "", "group": ""}, ["failed", "passed"], False),
        (2, {"a": "", "b": "<failure/>"}, ["passed", "failed"], False),
        (2, {"a": "", "group": "<failure/>"}, ["failed", "failed"], False),
        (1, {"a": "", "b": ""}, ["no_result", "no_result"], True),
        (1, {"group": ""}, ["passed"], True),
    ],
)
def test_a_failure_that_only_nodes_totals_show(tree, failures, suites, outcomes, unplaced):
    node_report(tree, failures, **suites)
    assert list(results(tree, "r.xml").values()) == outcomes
    messages = tree.messages("tests_pass", "--test-report", "r.xml")
    assert ("r.xml counts 1 failure that none of its cases shows" in messages) == unplaced


@pytest.mark.parametrize(
    ("outer", "inner", "verdicts", "code"),
    [
        (1, 1, "", 1),
        (1, 0, "", 1),
        (0, 1, "", 1),
        (2, 2, "<failure/><error/>", 0),
        ("x", "", "", 0),
    ],
)
def test_totals_above_the_cases_fail_the_audit(linked, outer, inner, verdicts, code):
    cases = case("test_a", "test_a") + case("test_a", "test_unlinked", verdicts)
    suite = f'<testsuite errors="{inner}">{cases}</testsuite>'
    linked.write("r.xml", f'<testsuites failures="{outer}">{suite}</testsuites>')
    assert linked.proof("audit", "--check", "tests_pass", "--test-report", "r.xml").code == code


@pytest.mark.parametrize("order", [1, -1])
def test_a_failing_todo_is_an_expected_failure(tree, order):
    verdicts = ['<skipped type="todo" message="true"/>', "<failure>boom</failure>"]
    node_report(tree, 0, group="".join(verdicts[::order]))
    assert results(tree, "r.xml") == {"SW-REQ-1": "skipped"}
