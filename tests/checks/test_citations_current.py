import pytest

CHECK = "citations_current"
CODE = "".join(f"value_{n} = {n}\n" for n in range(1, 41))


@pytest.fixture(autouse=True)
def _a_requirement(tree):
    tree.req("STK-REQ-001")


def keys(tree):
    return [finding["key"] for finding in tree.check(CHECK)["findings"]]


# Verifies: SW-REQ-307
def test_moved_citations_are_one_finding_for_each_cited_file(tree):
    tree.write("a.py", CODE)
    tree.write("docs/page.md", "".join(f"See a.py:{n}.\n\n" for n in range(1, 31)))
    tree.req("SW-REQ-001", rationale="As a.py:40 shows.")
    tree.commit()
    assert tree.messages(CHECK) == []
    tree.write("a.py", "import os\n" + CODE)
    assert tree.messages(CHECK) == ["31 citations of a.py moved"]
    assert keys(tree) == ["moved:a.py"]
    tree.proof("cite", "fix")
    assert tree.messages(CHECK) == []


def test_a_key_outlasts_line_numbers(tree):
    tree.write("docs/page.md", "It is at gone.py:3.\n")
    before = keys(tree)
    tree.write("docs/page.md", "Title\n\nIt is at gone.py:14.\n\nSo is another at lost.py:3.\n")
    assert len(keys(tree)) == 2 and keys(tree)[:1] == before


def test_a_finding_names_its_requirement(tree):
    tree.req("SW-REQ-001", rationale="As gone.py:3 shows.")
    (finding,) = tree.check(CHECK)["findings"]
    assert finding["requirements"] == ["SW-REQ-001"]


def test_documentation_sources(tree):
    tree.configure("documentation: {sources: [{path: guide}, {path: ../wiki}, {path: ../absent}]}")
    tree.write("a.py", CODE)
    tree.write("guide/page.md", "See a.py:41.\n")
    tree.write("../wiki/page.md", "See a.py:42, and theirs.py:1.\n")
    tree.write("elsewhere.md", "See a.py:43.\n")
    assert sorted(tree.messages(CHECK)) == [f"a.py:{n}: a.py has 40 lines" for n in (41, 42)]
    notices = str(tree.check(CHECK)["notices"])
    assert "../absent is not here" in notices and "were left out: 1" in notices


def test_what_it_could_not_look_at_is_said(tree):
    tree.write("a.py", CODE)
    tree.write("docs/page.md", "See a.py:1.\n")
    assert "1 of unknown drift" in tree.check(CHECK)["summary"]
    tree.write("docs/data.txt", b"\x01\x02\x03\x04\0 a.py:1")
    assert tree.messages(CHECK) == [
        "docs/data.txt is not a text file, so its citations were not checked"
    ]


def test_only_new_faults_count_since_a_revision(tree):
    tree.write("a.py", CODE)
    tree.write("b.py", CODE)
    tree.write("docs/page.md", "See a.py:1 and b.py:1.\n")
    tree.commit()
    tree.write("a.py", "import os\n" + CODE)
    base = tree.commit()
    tree.write("b.py", "import os\n" + CODE)
    findings = tree.check(CHECK, "--since", base)["findings"]
    assert {f["key"]: f["new"] for f in findings} == {"moved:a.py": False, "moved:b.py": True}


def news(tree, base):
    return [finding["new"] for finding in tree.check(CHECK, "--since", base)["findings"]]


@pytest.mark.parametrize("path", ["a.py", "b.py"])
def test_a_fix_brings_no_new_finding_to_light(tree, path):
    tree.write("a.py", CODE)
    tree.write("docs/page.md", "See `value_30` (a.py:3).\n\n`value_5` is 6 (a.py:5).\n")
    tree.commit()
    (tree.root / "a.py").unlink()
    tree.write(path, "import os\n" * 9 + CODE)
    base = tree.commit()
    messages = tree.messages(CHECK)
    assert sum("once `proof cite fix` has moved it" in m for m in messages) == 1
    assert sum("but `value_30` is not at or around line 12" in m for m in messages) == 1
    tree.proof("cite", "fix")
    tree.commit()
    assert news(tree, base) == [False, False]


def test_rewording_makes_no_finding_new_but_another_citation_does(tree):
    cited = ["src/nope.py:3", "a.py:99", "a.py:2", "a.py:20", "`value_30` (b.py:3)"]
    tree.write("a.py", CODE)
    tree.write("b.py", CODE)
    tree.write("docs/page.md", "".join(f"Old one {one}.\n\n" for one in cited))
    tree.commit()
    tree.write("a.py", CODE.replace("= 2\n", "= 0\n\n"))
    base = tree.commit()
    page = "".join(f"The old one {one}.\n\n" for one in cited)
    tree.write("docs/page.md", page)
    assert news(tree, base) == [False] * 5
    for another in ("src/nope.py:4", "a.py:98", "`value_31` (b.py:3)"):
        tree.write("docs/page.md", f"{page.rstrip()} So is {another}.\n")
        assert news(tree, base).count(True) == 1


def test_another_citation_that_moved_is_new(tree):
    tree.write("a.py", CODE)
    tree.write("docs/page.md", "See a.py:1 and a.py:40.\n")
    tree.commit()
    tree.write("a.py", CODE.replace("value_30 ", "\nvalue_30 "))
    base = tree.commit()
    assert news(tree, base) == [False]
    tree.write("a.py", "import os\n" + tree.read("a.py"))
    assert news(tree, base) == [True]


def test_a_wrong_name_does_not_excuse_another_at_the_same_line(tree):
    tree.write("a.py", CODE)
    tree.write("docs/page.md", "See `value_30` (a.py:3).\n")
    base = tree.commit()
    tree.write("docs/page.md", "See `value_31` (a.py:3).\n")
    assert news(tree, base) == [True]


def test_a_second_citation_of_a_missing_file_is_new_in_the_same_sentence(tree):
    tree.write("docs/page.md", "See gone.py:3.\n")
    base = tree.commit()
    tree.write("docs/page.md", "See gone.py:3 and gone.py:9.\n")
    assert news(tree, base) == [True]
