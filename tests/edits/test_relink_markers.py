import pytest

OLD, NEW = "SW-REQ-1", "SW-REQ-22"
SUPERSEDE = ("req", "supersede", OLD, "--replacement", NEW, "--reason", "twin", "--by", "reviewer")


@pytest.fixture
def tree(tree):
    for identifier in (OLD, NEW, "SW-REQ-10"):
        tree.req(identifier)
    return tree


def source(comment):
    text = f'package a\n\n{comment}\nfunc TestA() {{ _ = "é // Verifies: OLD" }}\n'
    return text.replace("OLD", OLD).replace("NEW", NEW)


# Verifies: SW-REQ-109
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("// Verifies: SW-REQ-10 (é), OLD.", "// Verifies: SW-REQ-10 (é), NEW."),
        ("// Unlike OLD.\n// OLD:a:b - why", "// Unlike OLD.\n// NEW:a:b - why"),
        ("// Verifies: OLD, NEW", "// Verifies: NEW"),
        ("// Verifies: NEW, OLD, OLD, SW-REQ-10", "// Verifies: NEW, SW-REQ-10"),
        ("// Verifies: OLD,\n//   NEW", "// Verifies: NEW"),
        ("// Verifies: NEW,\n//   OLD, SW-REQ-10", "// Verifies: NEW,\n//   SW-REQ-10"),
        ("// Verifies: NEW\n// Verifies: OLD", "// Verifies: NEW"),
        ("// NEW:a:b\n// OLD:a:b\n// OLD:a:c", "// NEW:a:b\n// NEW:a:c"),
        ("// Verifies: NEW, OLD [edge]", "// Verifies: NEW, NEW [edge]"),
        ("/* Verifies: NEW\n   Verifies: OLD */", "/* Verifies: NEW\n   Verifies: NEW */"),
    ],
)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\n"), ("latin-1", "\r\n")])
def test_only_the_markers_change(tree, before, after, encoding, end):
    file = tree.write("a_test.go", source(before).replace("\n", end).encode(encoding))
    assert tree.proof(*SUPERSEDE, "--relink").code == 0
    assert file.read_bytes() == source(after).replace("\n", end).encode(encoding)


def test_markers_are_listed_and_reported_until_they_are_relinked(tree):
    tree.write("a_test.go", source("// Verifies: OLD"))
    assert "a_test.go:3: TestA verifies it" in tree.proof(*SUPERSEDE).out
    assert tree.messages("retired_cleanup") == [
        f"a_test.go links to {OLD}, which is superseded; its replacement is {NEW}"
    ]
    tree.proof(*SUPERSEDE, "--relink")
    assert tree.messages("retired_cleanup") == []


def test_a_link_that_would_be_lost_stops_the_edit(tree):
    tree.req("login")
    tree.write("a_test.go", source("// OLD"))
    before = tree.contents()
    done = tree.proof(*SUPERSEDE[:4], "login", *SUPERSEDE[5:], "--relink")
    assert done.code == 3
    assert "a_test.go:3" in done.err
    assert tree.contents() == before
