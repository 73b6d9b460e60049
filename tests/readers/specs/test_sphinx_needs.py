import json

import pytest


@pytest.fixture
def car(keep):
    return keep("sphinx-needs").start()


# Verifies: SW-REQ-702
@pytest.mark.parametrize(
    ("old", "new", "line", "change"),
    [
        ("shall stop", "shall halt", 4, "the text of SYS_1 changed"),
        (":links: SYS_1", ":links: SYS_2", 8, "the links of SW_1 changed"),
        (":links: SYS_1", ":links: SYS_2[version==1]", 8, "the links of SW_1 changed"),
        ("spec:: Brake", "spec:: Hold", 6, "the title of SW_1 changed"),
        ("the brake.\n", "the brake.\n\n.. req:: More\n   :id: SYS_2\n", 12, "SYS_2 is new"),
    ],
)
def test_an_export_that_its_sources_have_left_behind(car, tree, old, new, line, change):
    car.edit("docs/index.rst", old, new, build=False)
    assert car.found("export_current") == [
        f"docs/index.rst:{line} docs/needs.json is older than docs/index.rst: {change}"
    ]
    assert tree.proof("audit", "--since=HEAD").code == 1


def test_a_removed_need_and_a_new_file(car, tree):
    tree.write("docs/index.rst", tree.read("docs/index.rst").partition(".. spec")[0])
    tree.write("docs/more.md", "```{req} More\n:id: SYS_2\n```\n")
    gone, lacking = car.found("export_current")
    assert gone.endswith("SW_1 is gone")
    assert lacking.endswith("has none of the needs in docs/more.md")


def test_prose_samples_and_new_wrapping_change_no_need(car):
    sample = "Intro::\n\n   .. req:: Sample\n      :id: SYS_9\n\n.. req:: Stop"
    car.edit("docs/index.rst", ".. req:: Stop", sample, build=False)
    car.edit("docs/index.rst", "car shall", "car\n   shall", build=False)
    assert car.found("export_current") == []


def test_external_needs_are_no_dangling_links(car, tree):
    tree.write("docs/other.json", '{"versions": {"1": {"needs": {"A": {}}}}}')
    tree.write(
        "docs/conf.py", "needs_external_needs = [{'json_path': 'other.json', 'id_prefix': 'X_'}]"
    )
    car.edit("docs/index.rst", ":links: SYS_1", ":links: X_A X_B")
    [finding] = car.found("links_resolve")
    assert "SW_1 names X_B" in finding


def test_links_that_run_in_circles_are_declared_cross_references(keep, tree):
    car = keep("sphinx-needs")
    car.edit("docs/index.rst", ":id: SYS_1\n", ":id: SYS_1\n   :links: SW_1\n")
    assert car.start().found("circular_deps_clean") == []
    assert "leads: across" in tree.read("proof.yaml")


def test_a_broken_or_missing_export_does_not_pass(car, tree):
    tree.write("docs/needs.json", '{\n"versions": {,')
    assert car.found("validate_passes")[0].startswith("docs/needs.json:2 is not valid JSON")
    (tree.root / "docs/needs.json").unlink()
    outcome = tree.proof("audit")
    assert (outcome.code, "sphinx-build -b needs docs docs" in outcome.out) == (1, True)


@pytest.fixture
def ignored(keep, tree):
    """The export is a product of the build, and SW_1 has long named a need that is not there."""
    car = keep("sphinx-needs")
    tree.write(".gitignore", "needs.json\n")
    car.edit("docs/index.rst", ":links: SYS_1", ":links: SYS_1, OLD_1")
    return car.start()


# Verifies: SW-REQ-845
@pytest.mark.parametrize(
    ("old", "new", "check", "words"),
    [
        ("OLD_1", "OLD_1, NEW_1", "links_resolve", "SW_1 names NEW_1"),
        (":id: SYS_1", ":id: SYS_2", "links_resolve", "SW_1 names SYS_1"),
        (":id: SYS_1", ":id: SYS_1\n   :links: SW_1", "circular_deps_clean", "SW_1"),
        (":id: SW_1", ":id: SW_2", "deletion_without_retirement", "SW_1 was deleted"),
    ],
)
def test_with_an_ignored_export_only_what_is_new_is_new(ignored, tree, old, new, check, words):
    assert tree.proof("audit", "--since=HEAD").code == 0
    ignored.edit("docs/index.rst", old, new)
    [finding] = ignored.found(check, "--since=HEAD")
    assert words in finding


def test_with_an_ignored_export_a_diff_shows_the_old_text(ignored, tree):
    ignored.edit("docs/index.rst", "shall stop", "shall halt")
    tree.write("src/brake.py", "def hold(): ...\n")
    assert tree.proof("audit", "--since=HEAD").code == 0
    assert "-The car shall stop." in tree.proof("diff", "HEAD").out.replace("- ", "-")


@pytest.mark.parametrize(
    ("path", "text"),
    [("docs/conf.py", "import more\n"), ("docs/more.rst", ".. needextend:: SW_1\n   :+links: A\n")],
)
def test_an_ignored_export_is_not_guessed_once_the_build_differs(ignored, tree, path, text):
    tree.write(path, text)
    assert len(ignored.found("links_resolve", "--since=HEAD")) == 1
    assert "only a build could tell" in " ".join(tree.proof("audit", "--since=HEAD").out.split())


def test_an_ignored_export_that_is_stale_or_absent_is_no_old_finding(ignored, tree):
    ignored.edit("docs/index.rst", "shall stop", "shall halt", build=False)
    tree.commit()
    assert len(ignored.found("export_current", "--since=HEAD")) == 1
    (tree.root / "docs/needs.json").unlink()
    assert tree.proof("audit", "--since=HEAD").code != 0


def test_needs_are_found_where_another_extension_loads_theirs(keep, tree):
    car = keep("sphinx-needs")
    tree.write("docs/conf.py", "extensions = ['our_bundle']")
    tree.write(".gitignore", "needs.json\n")
    assert car.start().shown("SW_1")["parents"] == ["SYS_1"]


# Verifies: SW-REQ-846
def test_a_need_that_is_made_of_a_comment_stands_in_its_code(car, tree):
    tree.write("docs/code.rst", ".. src-trace::\n   :project: car\n")
    tree.write("src/brake.py", "\n# [[ IMPL_1, Holds, impl, [GONE] ]]\ndef hold(): ...\n")
    export = json.loads(tree.read("docs/needs.json"))
    export["versions"]["1"]["needs"]["IMPL_1"] = {
        "type": "impl",
        "title": "Holds",
        "docname": "code",
        "lineno": 1,
        "links": ["GONE"],
        "project": "",
        "local-url": f"../{tree.root.name}/src/brake.py#L2",
    }
    tree.write("docs/needs.json", json.dumps(export))
    assert car.found("export_current") == []
    assert car.found("links_resolve")[0].startswith("src/brake.py:2 IMPL_1 names GONE")
    assert ("src/brake.py:hold", "implements", "IMPL_1") in car.code()
