import pytest

from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.outline import read_outline

SOURCES = {
    "test_a.py": (
        "LIMIT = 3\n@wrap\n# why\n@mark(1)\ndef test_a():\n    x = 1\n    # after\n"
        "class TestB:\n    async def test_c(self):\n        def test_inner(): ...\n"
        "    def helper(self): ...\n@pytest.fixture\ndef test_data(): ...\n",
        "LIMIT variable 1-1; test_a test 2-6; TestB type 8-11; TestB.test_c test 9-10; "
        "TestB.test_c.test_inner function 10-10; TestB.helper method 11-11; "
        "test_data function 12-13",
    ),
    "a_test.go": (
        "package a\nconst (\n\tA = 1\n)\ntype S[T any] struct{}\nfunc (s *S[T]) Get() {}\n"
        'func TestA(t *testing.T) {\n\tvar x int\n\tt.Run("a b", func(t *testing.T) {})\n}\n'
        "func TestMain(m *testing.M) {}\nfunc (S) Put() {}\n",
        "A variable 3-3; S type 5-5; S.Get method 6-6; TestA test 7-10; TestA/a b test 9-9; "
        "TestMain function 11-11; S.Put method 12-12",
    ),
    "a.test.js": (
        "export const f = () => 1;\nclass K { m() {} }\nexports.g = function () {};\n"
        "describe('a.b', () => {\n  const local = 1;\n  it('it\\'s', () => {});\n"
        "  test.each([1])('n %i', () => {});\n});\n/x/.test('y');\n",
        "f function 1-1; K type 2-2; K.m method 2-2; g function 3-3; a.b suite 4-8; "
        "a.b > it's test 6-6; a.b > n %i test 7-7",
    ),
    "a.ts": (
        "interface I { m(): void }\n@Component()\nexport class K {\n  @Get()\n  m(): void {}\n"
        "  h = () => 1;\n}\ntype T = string;\n",
        "I type 1-1; I.m method 1-1; K type 2-7; K.m method 4-5; K.h method 6-6; T type 8-8",
    ),
    "a.tsx": ("function App() { return <p>// no</p>; }\n", "App function 1-1"),
    "A.java": (
        "class A {\n  int n = 1;\n  A() {}\n  @Test\n  void works() {}\n}\n",
        "A type 1-6; A.n variable 2-2; A.A method 3-3; A.works test 4-5",
    ),
    "a.rs": (
        "struct S;\nimpl<T> Show for S<T> {\n    fn show(&self) {}\n}\n#[cfg(test)]\nmod tests {\n"
        "    #[test]\n    /// doc\n    fn works() {}\n    fn helper() {}\n}\n",
        "S type 1-1; S type 2-4; S.show method 3-3; tests suite 5-11; tests.works test 7-9; "
        "tests.helper function 10-10",
    ),
    "a.c": (
        "#define N 1\ntypedef struct p { int x; } p;\nstatic char *name(struct p v) {\n"
        "  int y;\n}\nint proto(void);\n",
        "N variable 1-1; p type 2-2; name function 3-5; proto function 6-6",
    ),
    "a.cpp": (
        "namespace n {\nclass K {\n  void m();\n};\ntemplate <class T>\nT& K::get() {}\n}\n"
        'TEST(Suite, Works) {}\nTEST_CASE("adds up", "[x]") {\n}\n',
        "K type 2-4; K.m method 3-3; K.get method 5-6; Suite.Works test 8-8; adds up test 9-10",
    ),
    "A.cs": (
        "namespace N;\nclass A {\n  int n = 1;\n  public int P { get; }\n  [Fact]\n"
        "  public void Works() {}\n}\n",
        "A type 2-7; A.n variable 3-3; A.P variable 4-4; A.Works test 5-6",
    ),
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("path", SOURCES)
def test_symbols(path, line_end):
    source, expected = SOURCES[path]
    symbols = read_outline(path, source.replace("\n", line_end)).symbols
    assert "; ".join(f"{s.name} {s.kind} {s.start_line}-{s.end_line}" for s in symbols) == expected


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", 'x = "é # no"  # yes\ny = """\n# no\n"""\n'),
        ("a.py", '#!\ndef f():\n    r"""\n    yes\n    """\n    "no"\n'),
        ("a.go", "package a\nvar s = `\n// no\n` /* yes */\n"),
        ("a.js", "const s = `\n// no\n`;\n/**\n * yes\n */\n"),
        ("a.rs", 'const S: &str = r#"\n// no\n"#;\n/// yes\nfn f() {}\n'),
        ("a.cpp", 'auto s = R"(\n// no\n)"; // yes'),
        ("a.cs", 'class A { string s = @"\n// no\n"; } // yes'),
        ("A.java", 'class A { String s = """\n// no\n"""; } // yes'),
        ("a.sh", 'echo "a # no" $# # yes\ncat <<EOF\n# no\nEOF\n'),
        ("a.yaml", "a: it's # yes\nb: |\n  # no\n\n  # no\nc: '# no'\n"),
        ("a.kt", 'val s = """\n// no\n""" // yes\n'),
        ("a.sql", "select '-- no' -- yes\n"),
        ("a.md", "# no\n````\n```\n<!-- no -->\n```\n````\n`<!-- no -->` <!-- yes -->\n"),
        ("a.md", "- a\n  ~~~html\n  <!-- no -->\n  ~~~\n<!--\nyes\n-->\n"),
        ("unknown", "a # no\n; yes\n"),
    ],
)
def test_comments_are_told_from_strings(path, source):
    outline = read_outline(path, source)
    (comment,) = (comment for comment in outline.comments if len(comment.text) > 1)
    assert comment.text == "yes"
    assert source.split("\n")[comment.line - 1][comment.column :].startswith("yes")
    assert "yes" not in "".join(outline.code_lines)
    assert len(outline.code_lines) == len(source.rstrip("\n").split("\n"))


def test_a_comment_knows_whether_code_comes_before_it():
    outline = read_outline("a.c", "/* a */ int x; /* b\n c */ // d\n")
    assert [(c.text, c.trailing) for c in outline.comments] == [
        ("a", False),
        ("b", True),
        ("c", False),
        ("d", False),
    ]
    assert outline.code_lines == (" int x;", "")


def test_test_files_are_known_by_their_paths():
    tests = "a_test.go test_a.py tests/util.py a.spec.ts src/test/java/A.java A.Tests/B.cs ATest.kt"
    others = "latest.go test_util.go contest.py api.spec.yaml Latest.java tests/README.md specs/a.c"
    tests += (
        " src/component-test/java/A.java a/src/jvmTest/kotlin/A.kt src/testFixtures/java/A.java"
    )
    others += " src/ab-test/index.js src/latest/java/A.java"
    assert list(filter(is_test_path, f"{tests} {others}".split())) == tests.split()


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        (
            "CartTest.kt",
            "class CartTest : Base(1) {\n @Test\n fun `adds up`() {}\n fun make() {}\n}\n"
            'class S : FunSpec({\n context("a") {\n  test("b") {}\n }\n})',
            "type CartTest|test CartTest.adds up|method CartTest.make|type S|suite S > a"
            "|test S > a > b",
        ),
        (
            "CartTest.php",
            "<?php\nclass T {\n /** @test */\n function a() {}\n #[Test]\n function b() {}\n"
            " function testC() {}\n function d() {}\n}\nit('e', function () {});",
            "type T|test T.a|test T.b|test T.testC|method T.d|test e",
        ),
        (
            "cart_spec.rb",
            "class T < Minitest::Test\n def test_a; end\n test 'b c' do\n end\nend\n"
            "RSpec.describe Cart do\n it 'd' do\n end\nend",
            "type T|test T.test_a|test T > b c|suite Cart|test Cart > d",
        ),
        (
            "app/check.c",
            "ZTEST(brake, test_a)\n{\n go();\n}\nSTART_TEST(b) { go(); }\nint c(void) { TEST(x); }",
            "test brake.test_a|test b|function c",
        ),
        (
            "a.test.js",
            "describe(Cart.name, () => {\n it('a', () => {});\n it(row.name, () => {});\n});",
            "suite ${=Cart.name}|test a|test ${=row.name}",
        ),
    ],
)
def test_tests_of_each_framework(path, source, expected):
    assert [f"{x.kind} {x.name}" for x in read_outline(path, source).symbols] == expected.split("|")
