"""What is a citation in prose, and which file it means."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.citations import evaluate_documents
from proofaudit.citations.prose.parsing.parser import MAX_CITATIONS, find_mentions

FILES = [
    "src/app.py",
    "src/db/util.py",
    "lib/util.py",
    "Makefile",
    "scripts/redis",
    "my dir/é b.py",
]


@pytest.fixture
def check(tree):
    for path in FILES:
        tree.write(path, "x = 1\n" * 200)

    def run(text, name="docs/page.md"):
        tree.write(name, text if isinstance(text, bytes) else text.encode())
        return evaluate_documents([name], tree.root)

    return run


def places(result):
    return [f"{c.resolved}:{c.citation.start_line}-{c.citation.end_line}" for c in result.citations]


# Verifies: SW-REQ-300
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See src/app.py:3.", "3-3"),
        ("See `src/app.py:3-9`, or so", "3-9"),
        ("(src/app.py:3–9)", "3-9"),
        ("app.py:3,7-8, 20.", "3-3 7-8 20-20"),
        ("app.py:3, 4 times over", "3-3"),
        ("app.py:3, 2024-01-01", "3-3"),
        ("app.py:3:14 has a column", "3-3"),
        ("app.py:L3-L5", "3-5"),
        ("_app.py:3_ and **app.py:4**", "3-3 4-4"),
        ("[the loop](../src/app.py#L10-L20)", "10-20"),
        ("[x](/src/app.py?plain=1#L10C2-L20C9)", "10-20"),
        ("[src/app.py:3-4](../src/app.py#L3-L4)", "3-4"),
        ("[`app.py:3`](../src/app.py#L3)", "3-3"),
        ("[src/app.py:3-4]()", "3-4"),
        ("[L3](../src/app.py#L3) and [line 3](../src/app.py#L3)", "3-3 3-3"),
        ("[app.py:3](../src/app.py#L9)", "3-3 9-9"),
        ("`app.py:3` and\nlater `:188` (or :190-191)", "3-3 188-188 190-191"),
        ("`app.py:3`/`:5`", "3-3 5-5"),
        ("In `src/app.py`, the loop (`:7`) ends.", "7-7"),
        ("- app.py:3 opens\n- `:9` closes", "3-3 9-9"),
        ("app.py:3\n\nIn a new paragraph, `:9` names no file.", "3-3"),
        ("app.py:3 listens on `:80`, and uses `:8080` or `x[:10]`", "3-3"),
        ("| a | app.py:3 |\n| b | app.py:4 |", "3-3 4-4"),
        ("```\napp.py:1\n```\napp.py:2\n~~~~\napp.py:3\n~~~~", "2-2"),
        ("```\nNothing closes this.\n\napp.py:2", "2-2"),
        ("- a\n  ```\n  app.py:1\n- app.py:2\n  ```\n  app.py:3\n  ```\n- app.py:4", "2-2 4-4"),
        ("1. ```\n   app.py:1\n\napp.py:2\n\n```\napp.py:3\n```", "2-2"),
        ("> ```\n> app.py:1\n\napp.py:2", "2-2"),
        ("- a\n  ```\n  - app.py:1\n\n  app.py:1\napp.py:1\n```\napp.py:2", "2-2"),
        ("app.py:2—3 and app.py:4..5 are, as is app.py:6 - 7.", "2-3 4-5 6-7"),
        ("app.py:2 - 30 seconds, app.py:3—40 tries, app.py:4 - 5.5 s", "2-2 3-3 4-4"),
        ("<!-- cite: off -->\napp.py:1\n<!-- cite: on -->\napp.py:2", "2-2"),
        ("`src\\app.py:3`", "3-3"),
    ],
)
def test_forms(check, text, expected):
    assert places(check(text)) == [f"src/app.py:{lines}" for lines in expected.split()]


@pytest.mark.parametrize(
    "text",
    [
        "localhost:8080, example.com:443, db.internal:5432, docs.rs:443 and 10.0.0.1:80",
        "redis:6379, mongo:6, python:3.11, bitnami/redis:7, ghcr.io/a/b:12, Node.js:18",
        "at 12:30, 09:15:00, 2024-01-01T10:00:00Z, a 3:1 or 16:9 ratio, John 3:16",
        "http://host:80/src/app.py:3 https://example.com/blob/main/src/app.py#L3",
        "[src/app.py:3](https://example.com/o/r/blob/0123abc/src/app.py#L3) is pinned",
        "github.com/other/module/file.go:12 and sha256:4f00 and user@host.org:22",
        '`{"a":1}` and `key`:3 and [top](#L1)',
    ],
)
def test_what_is_no_citation(check, text):
    assert check(text).citations == ()


@pytest.mark.parametrize("name", ["a.rst", "a.txt", "a.adoc"])
@pytest.mark.parametrize(
    "heading", ["{}\n~~~~~", "{}\n~~~", "~~~~~\n{}\n~~~~~", "{}\n`````", "{}\r\n~~~~~\r"]
)
def test_an_underline_is_no_fence(check, name, heading):
    text = "{}\n\napp.py:1\n\n```\napp.py:9\n```\n\n{}\n\napp.py:2\n"
    result = check(text.format(heading.format("One"), heading.format("Two")), name)
    assert [(c.section, c.raw) for c in result.citations] == [
        ("One", "app.py:1"),
        ("Two", "app.py:2"),
    ]


def test_names_with_spaces_accents_or_no_extension(check):
    result = check("`my dir/é b.py:3`, [b](../my%20dir/%C3%A9%20b.py#L4) and Makefile:5")
    assert places(result) == ["my dir/é b.py:3-3", "my dir/é b.py:4-4", "Makefile:5-5"]


def test_a_bare_name_must_be_unique(check):
    (failure,) = check("util.py:3").failed_citations
    assert failure.failure_type == "invalid_file"
    assert "lib/util.py, src/db/util.py" in failure.failure_reason
    assert places(check("db/util.py:3")) == ["src/db/util.py:3-3"]
    assert places(check("lib/util.py:1\n\nutil.py:3")) == ["lib/util.py:1-1", "lib/util.py:3-3"]


# Verifies: SW-REQ-301
def test_no_path_leaves_the_root(check, tree):
    outside = tree.root.parent / "outside.py"
    outside.write_text("private = 1\n")
    os.symlink(outside, tree.root / "link.py")
    os.symlink(outside.parent, tree.root / "up")
    os.symlink("loop.py", tree.root / "loop.py")
    os.mkfifo(tree.root / "pipe.py")
    cited = ["../../outside.py", outside, "link.py", "up/outside.py", "loop.py", "pipe.py"]
    result = check("\n\n".join(f"{path}:1" for path in cited) + "\n\n[a](../../outside.py#L1)")
    assert [f.failure_type for f in result.failed_citations] == ["invalid_file"] * 7
    assert "private" not in result.to_json()


def test_files_that_git_ignores_are_not_read(check, tree):
    tree.write(".gitignore", "local.py\n")
    tree.write("local.py", "private = 1\n")
    os.symlink("local.py", tree.root / "alias.py")
    tree.commit()
    result = check("local.py:1, alias.py:1 and .git/config:1")
    assert len(result.failed_citations) == 3
    assert [c.cited_code for c in result.citations] == [None] * 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_documents_as_people_save_them(check, encoding):
    result = check("# Café\r\n\r\nOne.\x0c\r\n\r\nSee app.py:3–4.\r\n".encode(encoding))
    (c,) = result.citations
    assert (c.line, c.section, c.paragraph_index, c.raw) == (5, "Café", 1, "app.py:3–4")


def test_the_claim_is_the_sentence(check):
    result = check("First. The loop, e.g. `a. B`, ends\nat app.py:3. It stops. (app.py:4)")
    claims = [c.claim_text for c in result.citations]
    assert claims == ["The loop, e.g. `a. B`, ends at app.py:3.", "It stops. (app.py:4)"]


def test_requirements_but_not_their_quoted_history(check):
    result = check(
        "id: A  # app.py:1\n"
        'description: "One.\\napp.py:2\\u20133"\n'
        "interface:\n  guarantees:\n    - >-\n      Folded\n      app.py:4\n"
        "verification: {review: {comment: app.py:5}}\n"
        "lifecycle:\n  change_history:\n    - reason: app.py:6\n",
        "A.req.yaml",
    )
    assert places(result) == ["src/app.py:2-3", "src/app.py:4-4"]
    assert [(c.section, c.line) for c in result.citations] == [
        ("description", 2),
        ("interface.guarantees[0]", 7),
    ]


def test_too_many_citations_are_refused(check):
    (unreadable,) = check("a.py:1 " * (MAX_CITATIONS + 1)).unreadable
    assert "limit of 20,000" in unreadable.cause


PIECES = [*"`:,-–()[]#L/_* \n.|>", "a.py", "12", "](", ":3", "#L3", "\n\n", "```", "://", "Foo_b"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_lead_back_to_the_text(text):
    for mention in find_mentions("page.md", text):
        start = mention.places[0][0]
        assert text.startswith(mention.raw, start)
        assert text.count("\n", 0, start) + 1 == mention.line
        assert all(int(text[p[2] : p[3]]) == mention.start_line for p in mention.places)
