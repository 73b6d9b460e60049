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
