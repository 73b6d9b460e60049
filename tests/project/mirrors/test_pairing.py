import pytest

BODY = "state.tokens[start].content.slice(first, last).trim(marker)"
OTHER = "queue.pending.reverse(order).filter(empty, hidden).join(separator)"


# Verifies: SW-REQ-770
@pytest.mark.parametrize(
    ("files", "pairs"),
    [
        pytest.param(
            {
                "old/LinkLabel.js": "function parseURL() {}",
                "new/link_label.py": "def parse_url(): 1",
            },
            {"LinkLabel.js:parseURL": "link_label.py:parse_url"},
            id="conventions",
        ),
        pytest.param(
            {
                "old/core/link.js": "function run() {}",
                "old/inline/link.js": "function run() {}",
                "new/inline/link.py": "def run(): 1",
                "new/main.py": "def main(): 1",
            },
            {"core/link.js:run": "", "inline/link.js:run": "inline/link.py:run"},
            id="namesakes go by place",
        ),
        pytest.param(
            {
                "old/a.js": "function run() {}",
                "new/b.py": "def run(): 1",
                "new/c.py": "def run(): 1",
            },
            {"a.js:run": ""},
            id="no guess between several",
        ),
        pytest.param(
            {"old/a.js": f"function run() {{ {BODY} }}", "new/b.py": f"def run(): {OTHER}"},
            {"a.js:run": ""},
            id="a common name elsewhere with other code",
        ),
        pytest.param(
            {
                "old/em.js": f"function post() {{ {BODY} }}\nfunction em_post() {{ {OTHER} }}",
                "new/em.py": f"def _post(): {BODY}\ndef post(): {OTHER}",
            },
            {"em.js:post": "em.py:_post", "em.js:em_post": "em.py:post"},
            id="namesakes of one file go by their code",
        ),
        pytest.param(
            {
                "old/t.js": "function Tag() { this.a }\nTag.prototype.toString = function () {}",
                "new/t.py": "class Tag:\n  def __init__(s): 1\n  def __str__(s): 1",
            },
            {"t.js:Tag": "t.py:Tag t.py:Tag.__init__", "t.js:Tag.toString": "t.py:Tag.__str__"},
            id="a class on a prototype",
        ),
        pytest.param(
            {
                "old/A.java": "class A { int getSize() {} void setSize(int x) {} }",
                "new/A.cs": "class A { public int Size { get; set; } }",
            },
            {
                "A.java:A": "A.cs:A",
                "A.java:A.getSize": "A.cs:A.Size",
                "A.java:A.setSize": "A.cs:A.Size",
            },
            id="accessors become a property",
        ),
        pytest.param(
            {
                "old/io.go": "package p\ntype R struct{}\ntype W struct{}\n"
                "func NewR() R {}\nfunc (r R) Close() {}",
                "new/io.rs": "struct R;\nstruct W;\nimpl R {fn new() {}}\nimpl W {fn close() {}}",
            },
            {
                "io.go:R": "io.rs:R",
                "io.go:W": "io.rs:W",
                "io.go:NewR": "io.rs:R.new",
                "io.go:R.Close": "",
            },
            id="a method stays with its type",
        ),
        pytest.param(
            {"old/hr.js": "module.exports = function hr() {}", "new/hr.py": "def hr(): 1"},
            {"hr.js:hr": "hr.py:hr"},
            id="a whole export",
        ),
        pytest.param(
            {
                "old/a.js": f"function isOpen() {{ {BODY} }}",
                "old/b.js": f"function isOpen() {{ {BODY} }}",
                "new/util.py": f"def is_open(): {BODY}",
            },
            {"a.js:isOpen": "util.py:is_open", "b.js:isOpen": "util.py:is_open"},
            id="copies become one",
        ),
        pytest.param(
            {
                "old/a.js": f"function isOpen() {{ {BODY} }}",
                "old/b.js": f"function isOpen() {{ {BODY}.not() }}",
                "new/util.py": f"def is_open(): {BODY}",
            },
            {"a.js:isOpen": "", "b.js:isOpen": ""},
            id="near copies do not",
        ),
        pytest.param(
            {
                "old/A.java": f"class A {{ void run() {{}} void scoreOneLine() {{ {BODY}; }} }}",
                "new/a.py": f"class A:\n def run(s):\n  def score_one_line(): {BODY}",
            },
            {
                "A.java:A": "a.py:A",
                "A.java:A.run": "a.py:A.run",
                "A.java:A.scoreOneLine": "a.py:A.run.score_one_line",
            },
            id="a method becomes an inner function",
        ),
        pytest.param(
            {"old/a.c": "void queue_push() {}", "new/b.rs": "impl Queue { fn push() {} }"},
            {"a.c:queue_push": "b.rs:Queue.push"},
            id="a prefix becomes a type",
        ),
        pytest.param(
            {
                "old/a.js": "class A { cacheClear() {} }",
                "new/a.py": "class A: 1\nclass Cache:\n def clear(s): 1",
            },
            {"a.js:A": "a.py:A", "a.js:A.cacheClear": "a.py:Cache.clear"},
            id="a type is split off",
        ),
        pytest.param(
            {
                "old/a.js": "n.Pair = function () { this.a }\nn.Pair.prototype.f = function () {}",
                "new/b.py": "class Pair:\n def f(s): 1",
            },
            {"a.js:n.Pair": "b.py:Pair", "a.js:n.Pair.f": "b.py:Pair.f"},
            id="a class in a namespace",
        ),
        pytest.param(
            {"old/a.cpp": "void f() {\n foreach(A a, all) { g(); }\n}", "new/a.py": "def f(): 1"},
            {"a.cpp:f": "a.py:f"},
            id="a macro with a block is no function",
        ),
        pytest.param(
            {
                "old/a.js": "app.get('/users/:id', auth, guard(async (q) => { const a = 1 }))\n"
                "app.get('/', function () {})\napp.use('/x', other)",
                "old/b.rb": "post '/orders' do\n 1\nend",
                "old/c.php": "<?php Route::put('/cart', function () { return 1; });",
                "new/a.ts": "// Mirrors: a.js:get_users_id\napi.get('/people', () => 1)",
            },
            {
                "a.js:get_users_id": "a.ts:get_people",
                "a.js:get_root": "",
                "b.rb:post_orders": "",
                "c.php:put_cart": "",
            },
            id="handlers with no name",
        ),
        pytest.param(
            {"old/a.pl": "sub x { 1 }", "new/b.py": "# Mirrors: old/a.pl\ndef x(): 1"},
            {"a.pl": "b.py:x"},
            id="a language with no grammar",
        ),
        pytest.param(
            {
                "old/a.js": "function one() {}\nfunction two() {}",
                "new/b.py": "# Mirrors: old/a.js:one, a.js:two\ndef x(): 1\n"
                "# Mirrors: `a.js:two`.\ndef y(): 1\n# Mirrors: the old way\ndef one(): 1",
            },
            {"a.js:one": "b.py:x", "a.js:two": "b.py:x b.py:y"},
            id="markers, many to many",
        ),
    ],
)
def test_pairs(rewrite, files, pairs):
    for path, text in files.items():
        rewrite.write(path, text + "\n")
    assert rewrite.pairs() == pairs


def test_the_ledger_names_candidates_new_code_and_broken_markers(rewrite):
    rewrite.write("old/a.js", "function run() {}\n")
    rewrite.write("new/b.py", "def run(): 1\n")
    rewrite.write("new/c.py", "# Mirrors: old/a.js:rum\ndef run(): 1\n")
    status = rewrite.status()
    assert status["rows"][0]["candidates"] == ["new/b.py:run", "new/c.py:run"]
    assert [x["new"] for x in status["new_only"]] == ["new/b.py:run", "new/c.py:run"]
    [message] = rewrite.tree.messages("mirror_current")
    assert "leads nowhere" in message and "did you mean old/a.js:run?" in message


def test_only_the_new_side_ports_a_requirement_or_a_contract(rewrite):
    rewrite.tree.contract("INT-REQ-001", callee="old")
    rewrite.write("old/a.js", "// Implements: SW-REQ-900\nfunction run() {}\n")
    rewrite.write("new/a.py", "def run(): 1\n")
    assert rewrite.pairs() == {"a.js:run": "a.py:run", "INT-REQ-001": "", "SW-REQ-900": ""}
    rewrite.tree.contract("INT-REQ-002", callee="new")
    rewrite.write("new/a.py", "# Implements: SW-REQ-900\ndef run(): 1\n")
    assert list(rewrite.pairs().values()) == ["a.py:run", "INT-REQ-002", "a.py:run"]


# Verifies: SW-REQ-777
def test_what_to_port_next_needs_nothing_unported(rewrite):
    calls = {"top": "leaf", "leaf": "done", "done": "x", "ping": "pong", "pong": "ping"}
    rewrite.write("old/a.js", "".join(f"function {a}() {{ {b}() }}\n" for a, b in calls.items()))
    rewrite.write("new/a.py", "def done(): 1\n")
    assert rewrite.status()["mirrors"][0]["next"] == [
        {"rows": ["old/a.js:leaf"], "needed_by": 1},
        {"rows": ["old/a.js:ping", "old/a.js:pong"], "needed_by": 0},
    ]


# Verifies: SW-REQ-778
def test_the_floor_and_new_gaps(rewrite):
    tree = rewrite.tree
    rewrite.write("old/a.js", "function one() {}\nfunction two() {}\n")
    rewrite.write("new/a.py", "def one(): 1\n")
    tree.commit()
    audit = ("audit", "--check", "mirror_complete")
    assert tree.messages("mirror_complete") == ["old/a.js:two is not ported"]
    assert tree.proof(*audit, "--since", "HEAD").code == 0
    for floor, code in (("50", 0), ("{m: 51%}", 1), ("0.5", 3), ("{n: 5}", 3)):
        rewrite.configure(more=f"checks: {{mirror_complete: {{floor: {floor}}}}}")
        assert tree.proof(*audit).code == code
    rewrite.configure()
    rewrite.write("old/b.js", "function three() {}\n")
    findings = tree.check("mirror_complete", "--since", "HEAD")["findings"]
    assert [x["message"] for x in findings if x["new"]] == ["old/b.js:three is not ported"]


def test_another_gap_below_the_floor_is_new(rewrite):
    rewrite.configure(more="checks: {mirror_complete: {floor: 90}}")
    rewrite.write("old/a.js", "function one() {}\nfunction two() {}\n")
    rewrite.write("new/a.py", "def one(): 1\n")
    rewrite.tree.commit()
    audit = ("audit", "--check", "mirror_complete", "--since", "HEAD")
    assert rewrite.tree.proof(*audit).code == 0
    rewrite.write("new/a.py", "def two(): 2\n")
    assert rewrite.tree.proof(*audit).code == 1


def test_an_old_side_with_no_code_is_no_pass(rewrite):
    rewrite.write("old/README.md", "Moved.\n")
    assert rewrite.tree.proof("audit", "--check", "mirror_complete").code == 3
    assert rewrite.tree.proof("mirror", "status").code == 3


def test_pairs_are_edges_of_the_trace_graph(rewrite):
    rewrite.write("old/a.js", "function run() {}\n")
    rewrite.write("new/a.py", "def run(): 1\n")
    edges = rewrite.tree.proof("graph", "--format", "json").json("graph")["edges"]
    found = [(x["source"], x["kind"], x["target"]) for x in edges]
    assert found == [("code:new/a.py:run", "mirrors", "code:old/a.js:run")]
