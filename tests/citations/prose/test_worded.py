"""The forms beyond `path:line`, and quoted code."""

import pytest

from proofaudit.citations import evaluate_documents

CODE = """\
TIMEOUT = 30


class Store:
    def load(self, key):
        return self.rows.get(key, None)

    def save(self):
        return TIMEOUT


class Other:
    pass
"""
FORMS = [
    "See lines {0}-{1} of src/app.py.",
    "See lines {0} to {1} in `src/app.py`.",
    "See `src/app.py` (lines {0}–{1}).",
    "See **src/app.py**, lines {0}-{1}.",
    "See src/app.py L{0}-L{1}.",
    "See it.【F:src/app.py†L{0}-L{1}】",
    "**File**: `src/app.py`\n**Lines**: {0}-{1}",
    "| File | Lines | What |\n|---|---|---|\n| `src/app.py` | {0}-{1} | it |",
    "| Line | File |\n|---|---|\n| L{0}-L{1} | src/app.py |",
    "```{0}:{1}:src/app.py\ndef load(self, key):\n```",
    "```python src/app.py:{0}-{1}\ndef load(self, key):\n```",
    "- [it](file://src/app.py#L{0}-L{1})",
    "- [it](file://src/app.py#{0}-{1})",
]


@pytest.fixture
def check(tree):
    tree.write("src/app.py", CODE)

    def run(text):
        tree.write("page.md", text)
        return evaluate_documents(["page.md"], tree.root)

    return run


def places(result):
    return [(c.resolved, c.citation.start_line, c.citation.end_line) for c in result.citations]


def test_each_form_is_read_and_follows_its_lines(check, tree):
    page = "".join(f"{form}\n\n" for form in FORMS)
    result = check(page.format(5, 6))
    assert places(result) == [("src/app.py", 5, 6)] * len(FORMS) and result.is_perfect
    tree.commit()
    (tree.root / "src/app.py").unlink()
    tree.write("src/main.py", "import os\n" * 4 + CODE)
    assert tree.proof("cite", "fix", "page.md").code == 0
    assert tree.read("page.md") == page.format(9, 10).replace("app.py", "main.py")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("See lines 1, 4-5 and 8 of app.py.", [(1, 1), (4, 5), (8, 8)]),
        ("See line 1 of app.py and 3 others.", [(1, 1)]),
        ("| File | Line |\n|-|-|\n| app.py | 1, 4 |", [(1, 1), (4, 4)]),
        ("See file:///home/me/shop/src/app.py#L4.", [(4, 4)]),
        ("See .../app.py:1, /app.py:4 and src/…/app.py:5.", [(1, 1), (4, 4), (5, 5)]),
        ("| File | Lines |\n|-|-|\n| app.py | 13 |", []),
        ("app.py (13 lines), app.py - Lines: 13, issue app.py#4", []),
        ("[app.py:1, 4](https://example.com/o/r/blob/0123abc/src/app.py#L4)", []),
    ],
)
def test_lists_paths_and_what_is_no_line(check, text, lines):
    assert places(check(text)) == [("src/app.py", *pair) for pair in lines]


@pytest.mark.parametrize("path", ["app/[...slug]/page.tsx", "app/(shop)/[id].tsx", "app/$id/a.ts"])
def test_brackets_in_a_path(check, tree, path):
    tree.write(path, CODE)
    assert places(check(f"It is drawn ({path}:3).")) == [(path, 3, 3)]


def test_a_label_that_names_the_file_is_no_claim(check, tree):
    tree.write("customer-returns-policy.md", "Refunds take five days.\n")
    link = "[customer-returns-policy.md](customer-returns-policy.md#L1)"
    result = check(f"- {link}\n\n**File:** {link}\n\nRefunds take five days ({link}).")
    assert [c.support for c in result.citations] == ["unjudged", "unjudged", "supported"]


# Verifies: SW-REQ-722
@pytest.mark.parametrize(
    ("symbol", "reason"),
    [
        ("Store::load", None),
        ("Store.save", None),
        ("TIMEOUT", None),
        ("Store::drop", "`drop` is nowhere in src/app.py"),
        ("Other::load", "`Other.load` is not in src/app.py, but `Store.load` is"),
    ],
)
def test_a_symbol_is_cited_by_name(check, symbol, reason):
    result = check(f"See `src/app.py::{symbol}`, not std::vector.")
    assert places(result) == [("src/app.py", None, None)]
    assert [f.failure_reason for f in result.failed_citations] == [reason] * bool(reason)


# Verifies: SW-REQ-723
@pytest.mark.parametrize(
    ("lead", "code", "reason"),
    [
        ("See app.py:1:", "TIMEOUT=30  # Seconds.", None),
        ("See app.py:5-9:", "def load(self,\n  key):\n    ...\n    return TIMEOUT", None),
        ("See app.py:6:", "def load(self, key):\n    return self.rows.get(...)", None),
        ("Replace app.py:1 with:", "TIMEOUT = 60", None),
        ("See app.py:1:", "TIMEOUT = 3", "is not in src/app.py: TIMEOUT = 3"),
        ("See app.py:1.\n\n**Current code:**", "launch()", "is not in src/app.py: launch"),
        ("See app.py:1:", "def save(self):\n    return TIMEOUT", "is at src/app.py:8-9"),
    ],
)
def test_quoted_code_must_match(check, lead, code, reason):
    reasons = [f.failure_reason for f in check(f"{lead}\n\n```py\n{code}\n```\n").failed_citations]
    assert reasons == [f"the quoted code {reason}"] * bool(reason)


def test_a_quote_that_was_edited_with_its_code_is_current(check, tree):
    page = "See app.py:1:\n\n```py\nTIMEOUT = {}\n```\n"
    check(page.format(30))
    tree.commit()
    tree.write("src/app.py", CODE.replace("30", "60"))
    assert check(page.format(30)).needs_correction
    assert check(page.format(60)).is_perfect


# Verifies: SW-REQ-725
def test_what_was_not_understood_is_said_and_nothing_is_no_pass(check, tree):
    check("See app.py:1.\n\nThen `:4`, and lines 5-6.\n")
    tree.write("notes/empty.md", "Nothing.\n")
    outcome = tree.proof("cite", "check", ".")
    assert outcome.code == 0 and "page.md:3 (:4), page.md:3 (lines 5-6)" in outcome.err
    for paths in (["page.md", "notes/empty.md"], ["notes"], []):
        outcome = tree.proof("cite", "check", *paths)
        assert outcome.code == 3 and "no citation was found" in outcome.err
        assert tree.proof("cite", "check", *paths, "--allow-empty").code == 0
