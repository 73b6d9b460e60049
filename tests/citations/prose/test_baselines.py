"""Which commit a citation was written against, and what `proof cite fix` does when in doubt."""

import pytest

CHARGE = "def charge(order):\n    return order.total\n\n\n"
VOID = "def void(order):\n    return order.cancel()\n\n\n"
REFUND = "def refund(order):\n    return -order.total\n"


@pytest.fixture
def squash(tree):
    """A plan for lines 5-6, committed with work that moves them, and then one more line above."""

    def run(plan, later="import decimal\n"):
        tree.write("billing.py", CHARGE + REFUND)
        base = tree.commit()
        tree.write("plan.md", plan.replace("BASE", base))
        tree.write("billing.py", CHARGE + VOID + REFUND)
        tree.commit()
        if later:
            tree.write("billing.py", later + CHARGE + VOID + REFUND)
            tree.commit()
        return tree

    return run


def check(tree):
    return tree.proof("cite", "check", "plan.md", "--eval-json").json("citations")


def candidates(citation):
    return [(span["start_line"], span["end_line"]) for span in citation["candidates"]]


# Verifies: SW-REQ-720
@pytest.mark.parametrize(
    ("plan", "lines"),
    [
        ("`refund` (billing.py:5-6) pays back.\n", "10-11"),
        ("`void` (billing.py:5-6) cancels.\n", "6-7"),
        ("See `billing.py:5-6` (`refund`) and `:1-2` (`charge`).\n", "10-11"),
        ("It does `return -order.total` (billing.py:5-6).\n", "10-11"),
        ("See billing.py:5-6:\n\n```python\ndef refund(order):\n```\n", "10-11"),
        ("---\ngit_commit: BASE\n---\n\nSee billing.py:5-6.\n", "10-11"),
        ("# Plan\n\n**Git Commit**: `BASE`\n\nSee billing.py:5-6.\n", "10-11"),
        ("Written as of commit BASE.\n\n`void` (billing.py:5-6) cancels.\n", "6-7"),
    ],
)
def test_the_document_decides(squash, plan, lines):
    tree = squash(plan)
    assert tree.proof("cite", "fix", "plan.md").code == 0
    assert f"billing.py:{lines}" in tree.read("plan.md")
    for step in (lambda: None, tree.commit):
        step()
        assert tree.proof("cite", "fix", "plan.md").out == "Nothing to rewrite.\n"
        assert check(tree)["is_perfect"]


@pytest.mark.parametrize(
    "rest", ["", "\n**Commit**: 0123456789abc\n", "\nCommit: BASE\n\n`void` is at billing.py:5.\n"]
)
def test_what_nothing_decides_is_a_finding(squash, rest):
    tree = squash("Change billing.py:5-6.\n" + rest)
    citation = check(tree)["citations"][0]
    assert (citation["failure_type"], candidates(citation)) == (
        "low_confidence",
        [(6, 7), (10, 11)],
    )
    assert tree.proof("cite", "fix", "plan.md").code == 1
    assert "billing.py:5-6" in tree.read("plan.md")


def test_candidates_that_agree_are_rewritten(squash):
    tree = squash("Change billing.py:1-2.\n")
    tree.proof("cite", "fix", "plan.md")
    assert tree.read("plan.md") == "Change billing.py:2-3.\n"


@pytest.mark.parametrize(
    ("rest", "failure"), [("", None), ("\n`refund` is at billing.py:5.\n", "low_confidence")]
)
def test_numbers_that_fit_their_commit_fail_only_in_a_plan(squash, rest, failure):
    citation = check(squash("See billing.py:5-6.\n" + rest, later=""))["citations"][0]
    assert (citation["drift"], citation["failure_type"]) == ("unknown", failure)
    assert candidates(citation) == [(5, 6), (9, 10)]


def test_an_uncommitted_document_is_not_moved_again_and_again(squash):
    tree = squash("Nothing.\n")
    base = tree.git("rev-parse", "HEAD~2").strip()
    tree.write("plan.md", f"Commit: {base}\n\nSee billing.py:5-6.\n")
    outcome = tree.proof("cite", "fix", "plan.md")
    assert (outcome.code, outcome.out) == (1, "Nothing to rewrite.\n")
    assert "billing.py:10-11" in outcome.err


def test_lines_that_the_quote_speaks_against_are_not_followed(squash):
    quoted = "See billing.py:1:\n\n```python\ndef refund(order):\n```\n\nAgain, billing.py:1.\n"
    tree = squash(quoted)
    assert [candidates(c) for c in check(tree)["citations"]] == [[(2, 2), (10, 10)]] * 2
    assert tree.proof("cite", "fix", "plan.md").out == "Nothing to rewrite.\n"


# Verifies: SW-REQ-724
def test_a_person_chooses(squash):
    page = (
        "One: billing.py:{}.\n\n[Two](billing.py#L{}).\n\nThird: billing.py:{}.\n\nbilling.py:6\n"
    )
    tree = squash(page.format("5-6", 5, 6))
    outcome = tree.process("cite", "fix", "-i", "plan.md", input=b"2\n9\n1-99\n10-11\ns\n")
    assert "10 | def refund(order):" in outcome.err and "has the lines 1-11" in outcome.err
    assert (outcome.code, tree.read("plan.md")) == (1, page.format("10-11", "10-L11", 6))
    tree.commit()
    assert [c["drift"] for c in check(tree)["citations"]] == ["unchanged"] * 2 + ["unknown"] * 2


def test_a_person_accepts_an_edited_range(squash):
    tree = squash("It charges (billing.py:1-2).\n")
    tree.write("billing.py", tree.read("billing.py").replace("return order.total", "return 0"))
    tree.commit()
    outcome = tree.process("cite", "fix", "--interactive", "plan.md", input=b"1\n")
    assert "return order.total" in outcome.err and "return 0" in outcome.err
    assert tree.read("plan.md") == "It charges (billing.py:2-3).\n"
    assert check(tree)["is_perfect"]


@pytest.mark.parametrize(("later", "lines"), [("", "1-L2"), ("import os\n", "2-L3")])
def test_a_range_one_past_the_end_is_a_fix(tree, later, lines):
    tree.write("a.py", REFUND)
    tree.write("plan.md", "- [a.py](file://a.py#L1-L3)\n- [a.py](file://a.py#L1-L9)\n")
    tree.commit()
    tree.write("a.py", later + REFUND)
    tree.proof("cite", "fix", "plan.md")
    assert tree.read("plan.md") == f"- [a.py](file://a.py#L{lines})\n- [a.py](file://a.py#L1-L9)\n"


def test_a_file_that_lost_its_last_line_is_no_fix(tree):
    tree.write("a.py", REFUND + "x = 1\n")
    tree.write("plan.md", "See a.py:1-3.\n")
    tree.commit()
    tree.write("a.py", REFUND)
    assert tree.proof("cite", "fix", "plan.md").out == "Nothing to rewrite.\n"


# Verifies: SW-REQ-721
def test_a_bare_number_moves_with_the_last_thing_named(tree):
    for path in ("src/cart.py", "views/row.erb", "bin/deploy", "src/OrderStore.java"):
        tree.write(path, "".join(f"{path[-4:].strip('.')}_{n}()\n" for n in range(40)))
    rests = [
        "`:{cart}`",
        "`views/row.erb:4` and `:20`",
        "`bin/deploy` (`:20`)",
        "`OrderStore` (`:{store}`)",
        "`OrderStore` and more at `:20`",
        "`elsewhere` (`:20`)",
    ]
    page = "".join(f"See `src/cart.py:{{cart}}`. Then {rest}.\n\n" for rest in rests)
    tree.write("plan.md", page.format(cart=20, store=20))
    tree.commit()
    tree.write("src/cart.py", "import os\n" + tree.read("src/cart.py"))
    tree.write("src/OrderStore.java", "a;\nb;\n" + tree.read("src/OrderStore.java"))
    outcome = tree.proof("cite", "fix", "plan.md")
    assert tree.read("plan.md") == page.format(cart=21, store=22)
    assert "plan.md:9 (:20)" in outcome.err and "may be a line of `elsewhere`" in outcome.err


# Verifies: SW-REQ-850
@pytest.mark.parametrize("meanwhile", [None, "Nothing.\n"], ids=["deleted", "emptied"])
def test_a_restored_document_keeps_its_baseline(tree, meanwhile):
    tree.write("billing.py", CHARGE + REFUND)
    tree.write("plan.md", "See billing.py:5-6.\n")
    tree.commit()
    tree.write("billing.py", CHARGE + VOID + REFUND)
    if meanwhile:
        tree.write("plan.md", meanwhile)
    else:
        (tree.root / "plan.md").unlink()
    tree.commit()
    tree.write("plan.md", "See billing.py:5-6.\n")
    tree.commit()
    assert tree.proof("cite", "fix", "plan.md").code == 0
    assert tree.read("plan.md") == "See billing.py:9-10.\n"


def test_numbers_that_come_back_by_a_fix_are_not_restored_ones(tree):
    for code, line in ((CHARGE + REFUND, 4), (CHARGE + REFUND, 5), (CHARGE[:-1] + REFUND, 4)):
        tree.write("billing.py", code)
        tree.write("plan.md", f"See billing.py:{line}.\n")
        tree.commit()
    assert check(tree)["is_perfect"]


# Verifies: SW-REQ-851
@pytest.mark.parametrize("misfit", ["`refund` (billing.py:5-6) pays back.", "See billing.py:4."])
def test_a_plan_that_was_rebased_onto_its_work_is_not_followed(tree, misfit):
    tree.write("billing.py", CHARGE + VOID + REFUND)
    tree.write("rates.py", "LOW = 1\nHIGH = 2\n")
    tree.commit()
    page = misfit + "\n\nChange rates.py:1.\n\n`charge` (billing.py:{}) stays.\n"
    tree.write("plan.md", page.format("1-2"))
    tree.write("other.md", "Change rates.py:1.\n")
    tree.commit()
    for name in ("billing.py", "rates.py"):
        tree.write(name, "import decimal\n" + tree.read(name))
    tree.commit()
    for _ in range(2):
        assert tree.proof("cite", "fix", ".").code == 1
        assert tree.read("plan.md") == page.format("2-3")
    assert tree.read("other.md") == "Change rates.py:2.\n"
    silent = check(tree)["citations"][1]
    assert (silent["failure_type"], candidates(silent)) == ("low_confidence", [(2, 2)])
