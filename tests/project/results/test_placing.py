"""Reports as runners write them that the tests cannot run, and the rarer ways to fail."""

# ruff: noqa: E501

from xml.sax.saxutils import quoteattr

import pytest

MARK = "Verifies: SW-REQ-1"
JAVA = "src/test/java/shop/CartTest.java"
CSHARP = "Shop.Tests/CartTests.cs"
CART = f"namespace Shop;\nclass CartTests {{\n// {MARK}\n[Theory] void Adds() {{}}\n"
CART += "[Fact] void Opens() {}\n}"
VERDICTS = {"passed": "", "failed": "<failure/>", "skipped": "<skipped/>"}


def outcome(tree, files, report):
    """That of the marked test, and the findings that are about the report itself."""
    tree.req("SW-REQ-1")
    for path, source in files.items():
        tree.write(path, source)
    tree.write("r", report)
    [row] = tree.proof("trace", "matrix", "--format=json", "--test-report=r").json()["rows"]
    audit = tree.proof("audit", "--check=tests_pass", "--format=json", "--test-report=r")
    findings = audit.json()["checks"][-1]["findings"]
    return row["result"], [x["message"] for x in findings if not x["requirements"]]


def junit(*cases, suite="all"):
    """A case is a class, a name and a verdict."""
    body = (
        f"<testcase classname={quoteattr(x[0])} name={quoteattr(x[1])}>{VERDICTS[x[2]]}</testcase>"
        for x in cases
    )
    return f'<testsuite name="{suite}">{"".join(body)}</testsuite>'


def java(marked, other="@Test void opens() {}", head="class CartTest"):
    return {JAVA: f"package shop;\n{head} {{\n{other}\n\n/**\n * {MARK}\n */\n{marked}\n}}"}


# The source, the marked test's name in a report, and its sibling's.
NAMES = {
    "display name": (
        java('@Test @DisplayName("Adds (1.5 + 2)") void adds() {}'),
        ("shop.CartTest", "Adds (1.5 + 2)"), ("shop.CartTest", "opens()")),
    "class display name": (
        java("@Test void adds() {}", head='@DisplayName("A cart, v1.2") class CartTest'),
        ("A cart, v1.2", "adds"), ("A cart, v1.2", "opens")),
    "generated display name": (
        java("@Test void adds_up() {}"), ("shop.CartTest", "adds up"), ("shop.CartTest", "opens")),
    "gradle index": (
        java("@ParameterizedTest void adds(int x) {}"),
        ("shop.CartTest", "[1] a/b.c"), ("shop.CartTest", "opens()")),
    "gradle pattern": (
        java('@ParameterizedTest(name = "{0} fits") void adds() {}', "@ParameterizedTest void b() {}"),
        ("shop.CartTest", "5 fits"), ("shop.CartTest", "[1] 5")),
    "gradle repetition": (
        java("@RepeatedTest(2) void adds() {}"),
        ("shop.CartTest", "repetition 1 of 2"), ("shop.CartTest", "opens()")),
    "junit 3": (
        java("public void testAdds() {}", "public void testOpens() {}"),
        ("shop.CartTest", "testAdds"), ("shop.CartTest", "testOpens")),
    "nested class": (
        java("@Nested class Empty {\n@Test void opens() {}\n}"),
        ("Empty", "opens"), ("shop.CartTest", "opens")),
    "other package": (
        java("@Test void adds() {}") | {"test/CartTest.java": "package b;\nclass CartTest {\n@Test void adds() {} }"},
        ("shop.CartTest", "adds"), ("b.CartTest", "adds")),
    "kotlin": (
        {"ATest.kt": f"class ATest {{\n@Test fun a() {{}}\n}}\nclass B {{\n// {MARK}\n@Test fun `adds up (twice)`() {{}}\n}}"},
        ("shop.B", "adds up (twice)()"), ("shop.ATest", "a()")),
    "kotest": (
        {"ATest.kt": f'class ATest : FunSpec({{\ntest("a") {{}}\n// {MARK}\ntest("adds up") {{}}\n}})'},
        ("shop.ATest", "adds up"), ("shop.ATest", "a")),
    "theory": (
        {CSHARP: CART}, ("Shop.CartTests", 'Shop.CartTests.Adds(x: "a/b).c")'), ("Shop.CartTests", "Opens")),
    "ctest": (
        {"a_test.cc": f"TEST(S, B) {{}}\n// {MARK}\nTEST_P(S, Fit) {{}}"},
        ("All/S.Fit/1  # GetParam() = 2",) * 2, ("S.B",) * 2),
    "doctest": (
        {"a_test.cc": f'TEST_CASE("b") {{}}\n// {MARK}\nTEST_CASE("adds") {{}}'},
        ("a_test.cc", "adds/one"), ("a_test.cc", "b")),
    "twister": (
        {"app/a.c": f"ZTEST(brake, test_b) {{}}\n/* {MARK} */\nZTEST(brake, test_hold)\n{{\n}}"},
        ("app.basic", "app.basic.brake.hold"), ("app.basic", "app.basic.brake.b")),
    "rstest": (
        {"src/a.rs": f"mod tests {{\n#[test] fn b() {{}}\n// {MARK}\n#[rstest]\nfn fits() {{}}\n}}"},
        ("shop", "a::tests::fits::case_1"), ("shop", "a::tests::b")),
    "libtest": (
        {"src/a.rs": f"mod tests {{\n#[test] fn b() {{}}\n// {MARK}\n#[test]\nfn fits() {{}}\n}}"},
        ("a::tests", "fits"), ("a::tests", "b")),
    "ddt": (
        {"test_a.py": f"class TestA:\n def test_b(s): ...\n # {MARK}\n def test_fits(s): ..."},
        ("test_a.TestA", "test_fits_1_big"), ("test_a.TestA", "test_b")),
    "python heir": (
        {"tests/base.py": f"class Base:\n def test_b(s): ...\n # {MARK}\n def test_a(s): ...",
         "tests/test_disk.py": "class TestDisk(base.Base, Generic[T]): ..."},
        ("tests.test_disk.TestDisk", "test_a[a.b]"), ("tests.test_disk.TestDisk", "test_b")),
    "rails": (
        {"test/a_test.rb": f"class ATest < Base\n def test_b; end\n # {MARK}\n test 'adds up' do\n end\nend"},
        ("ATest", "test_adds_up"), ("ATest", "test_b")),
    "minitest spec": (
        {"test/a_test.rb": f"describe Cart do\n it('b') {{}}\n describe 'empty' do\n # {MARK}\n it('adds') {{}}\nend\nend"},
        ("Cart::empty", "test_0001_adds"), ("Cart", "test_0001_b")),
    "pest": (
        {"tests/ATest.php": f"<?php\nit('b', fn() => 1);\n// {MARK}\nit('adds', fn() => 1);"},
        ("Tests.ATest", "it adds"), ("Tests.ATest", "it b")),
    "playwright": (
        {"e2e/a.spec.ts": f"test.describe('cart', () => {{\ntest('b', () => {{}});\n// {MARK}\ntest('adds', () => {{}});\n}});"},
        ("a.spec.ts", "cart › adds"), ("a.spec.ts", "cart › b")),
    "mocha-junit-reporter": (
        {"a.spec.js": f"describe('cart', () => {{\nit('b', () => {{}});\n// {MARK}\nit('adds', () => {{}});\n}});"},
        ("adds", "cart adds"), ("b", "cart b")),
    "a helper of the suite's name": (
        {"a.spec.js": f"describe('Cart', () => {{\nit('b', () => {{}});\n// {MARK}\nit('add', () => {{}});\n}});",
         "tests/fakes.py": "class Cart:\n def add(s): ..."},
        ("Cart", "add"), ("Cart", "b")),
    "own wrapper": (
        {"a.test.js": f"describe('cart', () => {{\nit('b', () => {{}});\n// {MARK}\nitWithDb('adds', () => {{}});\n}});"},
        ("cart adds",) * 2, ("cart b",) * 2),
    "own macro": (
        {"tests/a.c": f"DB_TEST(cart, b) {{}}\n// {MARK}\nDB_TEST(cart, adds, .timeout = 1) {{}}"},
        ("cart", "adds"), ("cart", "b")),
    "gotestsum": (
        {"go.mod": "module m", "a_test.go": f"package a\nfunc TestB() {{}}\n// {MARK}\nfunc TestA() {{}}"},
        ("m", "TestA/x"), ("m", "TestB")),
    "xctest": (
        {"ATests.swift": f"class ATests {{\n  func testB() {{}}\n  // {MARK}\n  func testA() {{\n  }}\n}}"},
        ("App.ATests", "testA()"), ("App.ATests", "testB()")),
    "spock": (
        {"CartSpec.groovy": f'class CartSpec {{\n  def "b"() {{}}\n  // {MARK}\n  def "adds up"() {{\n  }}\n}}'},
        ("a.CartSpec", "adds up [x: 1, #0]"), ("a.CartSpec", "b")),
    "cucumber": (
        {"a.feature": f"Feature: Cart\n  Scenario: b\n    Given x\n  # {MARK}\n  @slow\n  Scenario: Adds up\n    Given x"},
        ("Cart", "Adds up"), ("Cart", "b")),
    "exunit": (
        {"test/a_test.exs": f'defmodule ATest do\n  test "b" do\n  end\n  # {MARK}\n  test "adds up" do\n  end\nend'},
        ("Elixir.ATest", "test a cart adds up"), ("Elixir.ATest", "test b")),
}  # fmt: skip


# Verifies: SW-REQ-600
@pytest.mark.parametrize("runner", NAMES)
def test_a_test_gets_its_own_verdict_and_never_its_siblings(tree, runner):
    files, own, sibling = NAMES[runner]
    assert outcome(tree, files, junit((*sibling, "failed"), (*own, "passed"))) == ("passed", [])
    assert outcome(tree, files, junit((*sibling, "passed"), (*own, "failed"))) == ("failed", [])
    assert outcome(tree, files, junit((*sibling, "passed"))) == ("no_result", [])


@pytest.mark.parametrize(
    ("runner", "hook", "suite"),
    [
        ("display name", ("shop.CartTest", "initializationError"), "all"),
        ("display name", ("shop.CartTest", ""), "all"),
        ("gradle index", ("shop.CartTest", "shop.CartTest"), "all"),
        ("nested class", ("shop.CartTest", "executionError"), "all"),
        ("kotest", ("shop.ATest", "afterSpec"), "all"),
        ("ctest", ("", ""), "S"),
        ("python heir", ("tests.test_disk.TestDisk", "tearDownClass (x)"), "all"),
        ("ddt", ("", "test_a"), "pytest"),
        ("mocha-junit-reporter", ('"after all" hook', 'cart "after all" hook'), "all"),
        ("gotestsum", ("", "TestMain"), "m"),
        ("xctest", ("App.ATests", "crashed"), "all"),
    ],
)
def test_a_failure_around_a_test_fails_it(tree, runner, hook, suite):
    files, own, _ = NAMES[runner]
    report = junit((*own, "passed"), (*hook, "failed"), suite=suite)
    assert outcome(tree, files, report) == ("failed", [])


@pytest.mark.parametrize(
    ("runner", "stranger"),
    [
        ("display name", ("other.CartTest", "adds")),
        ("ctest", ("unit_tests", "unit_tests")),
        ("mocha-junit-reporter", ("", '"after all" hook in "{root}"')),
        ("gotestsum", ("m/generated", "TestA")),
        ("ddt", ("elsewhere.test_b", "test_fits")),
    ],
)
def test_a_failure_that_is_nobodys_is_reported(tree, runner, stranger):
    files, own, _ = NAMES[runner]
    result, [message] = outcome(tree, files, junit((*own, "passed"), (*stranger, "failed")))
    assert result == "passed"
    assert message.startswith("r has 1 failure that could not be placed") and stranger[1] in message


EACH = {"a.test.js": f"// {MARK}\ntest.each(x)('bans %s', f);\ntest.each(y)('bans long %s', f);"}
TWO_RUNS = java("@ParameterizedTest void adds() {}", "@ParameterizedTest void opens() {}")
COMPUTED = {"a.test.js": f"// {MARK}\nit(row.name, () => {{}});"}
OVERLOADS = java("@Test void adds() {}", "@ParameterizedTest void adds(int x) {}")
ONE = java("@Test void adds() {}")


@pytest.mark.parametrize(
    ("files", "cases", "expected"),
    [
        (EACH, [("bans a", "passed"), ("bans long b", "failed")], "failed"),
        (EACH, [("bans a", "passed"), ("bans long b", "passed")], "passed"),
        (EACH, [("bans long b", "passed")], "no_result"),
        (TWO_RUNS, [("[1] a", "passed")], "no_result"),
        (TWO_RUNS, [("[1] a", "passed"), ("[1] b", "passed")], "passed"),
        (TWO_RUNS, [("[1] a", "passed"), ("[1] b", "failed")], "failed"),
        (COMPUTED, [("low", "passed")], "no_result"),
        (COMPUTED, [("low", "failed")], "failed"),
        (OVERLOADS, [("adds()", "skipped"), ("adds(int)[1]", "passed")], "skipped"),
        (NAMES["nested class"][0], [("opens", "passed")], "no_result"),
        (java("@Nested class In {\n@Test void adds() {}\n}"), [("adds", "failed")], "failed"),
        (ONE, [("adds", "passed"), ("adds", "skipped")], "skipped"),
    ],
)
def test_doubt_shares_a_failure_and_withholds_a_pass(tree, files, cases, expected):
    report = junit(*(("shop.CartTest" if JAVA in files else x, x, y) for x, y in cases))
    assert outcome(tree, files, report)[0] == expected


@pytest.mark.parametrize(
    ("totals", "inner", "expected"),
    [
        ('tests="2" failures="1"', "<flakyFailure/>", "passed"),
        ('tests="2" skipped="2"', "", "skipped"),
        ('tests="2" skipped="1"', "", "no_result"),
        ('tests="3" skipped="1"', "", "passed"),
    ],
)
def test_totals_are_held_against_the_cases(tree, totals, inner, expected):
    cases = f'<testcase classname="shop.CartTest" name="adds">{inner}</testcase>'
    cases += '<testcase classname="shop.CartTest" name="opens"/>'
    assert outcome(tree, ONE, f"<testsuite {totals}>{cases}</testsuite>") == (expected, [])


def trx(result, summary="Completed"):
    return f"""<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
      <Results><UnitTestResult testId="1" testName="Any words" outcome="{result}"/></Results>
      <TestDefinitions><UnitTest id="1"><TestMethod className="Shop.CartTests, Shop" name="Adds"/>
      </UnitTest></TestDefinitions><ResultSummary outcome="{summary}"/></TestRun>"""


def nunit(result, suite='result="Passed"'):
    return f"""<test-run><test-suite type="TestFixture" {suite}>
      <test-case name="Any" methodname="Adds" classname="Shop.CartTests" result="{result}"/>
      </test-suite></test-run>"""


def nunit2(result):
    return f"""<test-results><test-suite name="Shop" result="Success"><results>
      <test-case name="Shop.CartTests.Adds(1.5)" result="{result}"/>
      </results></test-suite></test-results>"""


def xunit(result, errors=""):
    return f"""<assemblies><assembly><errors>{errors}</errors><collection>
      <test name="Any" type="Shop.CartTests" method="Adds" result="{result}"/>
      </collection></assembly></assemblies>"""


# Verifies: SW-REQ-104
@pytest.mark.parametrize(
    ("report", "expected", "finding"),
    [
        (trx("Passed"), "passed", ""),
        (trx("Timeout", "Failed"), "failed", ""),
        (trx("NotExecuted"), "skipped", ""),
        (trx("Passed", "Failed"), "passed", "r counts 1 failure"),
        (trx("Passed", "Aborted"), "no_result", "r is cut short"),
        (nunit("Passed"), "passed", ""),
        (nunit("Failed", 'result="Failed" site="Child"'), "failed", ""),
        (nunit("Inconclusive"), "skipped", ""),
        (nunit("Passed", 'result="Failed" site="TearDown"'), "failed", ""),
        (nunit2("Success"), "passed", ""),
        (nunit2("Error"), "failed", ""),
        (xunit("Pass"), "passed", ""),
        (xunit("Fail"), "failed", ""),
        (xunit("Skip"), "skipped", ""),
        (xunit("Pass", '<error type="test-class-cleanup" name="Shop.CartTests"/>'), "failed", ""),
        (xunit("Pass", '<error type="fatal"/>'), "passed", "r has 1 failure"),
    ],
)
def test_the_formats_of_dotnet(tree, report, expected, finding):
    result, messages = outcome(tree, {CSHARP: CART}, report)
    assert (result, [x[: len(finding) or None] for x in messages]) == (
        expected,
        [finding][: bool(finding)],
    )


@pytest.mark.parametrize(
    ("report", "expected", "finding"),
    [
        ("1..1\nok 1 - adds \\# 1\n", "passed", ""),
        ("1..1\nnot ok 1 - adds \\# 1 # TODO later\n", "skipped", ""),
        ("TAP version 13\n# adds # 1\nok 1 equal\nnot ok 2 equal\n1..2\n# tests 2\n", "failed", ""),
        ("1..1\n    ok 1 - inner\n    1..1\nnot ok 1 - adds \\# 1\n", "failed", ""),
        ("1..2\nok 1 - adds \\# 1\n", "no_result", "it plans 2 tests and has 1"),
        ("ok 1 - adds \\# 1\n", "no_result", "it ends without its plan"),
        ("1..1\nok 1 - adds \\# 1\nBail out! No disk\n", "no_result", "`Bail out! No disk`"),
        ("1..0\n", "no_result", "no test ran"),
    ],
)
def test_tap(tree, report, expected, finding):
    result, messages = outcome(tree, {"a.test.js": f"// {MARK}\ntest('adds # 1', f);"}, report)
    assert result == expected
    assert [x.endswith(finding) for x in messages] == [True] * bool(finding)


# Verifies: SW-REQ-603
@pytest.mark.parametrize(
    ("path", "source", "name"),
    [
        ("app/a.c", "BOARD_TEST(brake, holds)\n{\n go();\n}", "brake.holds"),
        ("app/a.c", "BOARD_TEST(holds) { go(); }", "holds"),
        ("app/a.cc", 'BOARD_TEST("it holds") { go(); }', "it holds"),
        ("app/a.js", "BOARD_TEST('holds', check);", "holds"),
        ("app/a.rs", "#[BOARD_TEST]\nfn holds() {}", "holds"),
    ],
)
def test_a_project_names_its_own_test_macros(tree, path, source, name):
    tree.req("SW-REQ-1")
    tree.write(path, f"// {MARK}\n{source}\n")
    assert f"{path}:" not in tree.proof("trace", "matrix").out
    tree.configure("checks: {test_results: {test_macros: [BOARD_TEST]}}")
    assert f"verified by     {path}:{name}\n" in tree.proof("trace", "matrix").out


def test_a_review_of_a_file_as_plain_text_holds_until_the_file_changes(tree):
    """The last release had no grammar for Kotlin, and recorded a digest of every line."""
    source = "class A {\n// Implements: SW-REQ-1\nfun a() = 1\nfun b() = 2\n}\n"
    tree.req("SW-REQ-1")
    tree.write("A.swift", source)
    tree.proof("trace", "review", "SW-REQ-1", "--by", "dev", "--reason", "Read it.")
    [record] = (tree.root / "proof").rglob("SW-REQ-1*")
    record.write_text(record.read_text().replace("A.swift", "A.kt"))
    (tree.root / "A.swift").rename(tree.root / "A.kt")
    assert "A.kt:A.a" in tree.proof("trace", "matrix").out
    assert tree.messages("suspect_clean") == []
    tree.write("A.kt", source.replace("= 1", "= 3"))
    assert len(tree.messages("suspect_clean")) == 1
