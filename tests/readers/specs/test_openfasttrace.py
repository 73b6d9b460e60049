import pytest


@pytest.fixture
def car(keep):
    return keep("openfasttrace").start()


# Verifies: SW-REQ-703
def test_a_raised_revision_outdates_what_covers_it_and_deletes_nothing(car):
    car.edit("doc/spec.md", "Stop\n`req~stop~1`", "Stop\n`req~stop~2`")
    car.edit("doc/spec.md", "dsn~brake~1", "dsn~brake~3")
    places = sorted(x.split()[0] for x in car.found("revisions_current", "--since=HEAD"))
    assert places == ["doc/spec.md:14", "tests/test_brake.py:3"]
    assert car.shown("dsn~brake~3")["parents"] == ["req~stop~2"]
    for check_id in ("links_resolve", "annotation_validity", "deletion_without_retirement"):
        assert car.found(check_id) == []


def test_needed_and_unwanted_coverage(car):
    car.edit("doc/spec.md", "Needs: utest", "Needs:\n* impl")
    assert car.found("needs_covered") == [
        "doc/spec.md:17 dsn~brake~1 needs impl, and no impl covers it",
        "tests/test_brake.py:3 dsn~brake~1 is covered by utest, which it does not need",
    ]


def test_forwards_and_tags_that_are_items(car, tree):
    car.edit("doc/spec.md", "Needs: dsn\n", "Needs: dsn, arch, uml\n\narch --> impl : req~stop~1\n")
    tree.write("doc/stop.puml", "' [uml->req~stop~1>>impl]\n")
    tree.write("brake.py", "# [impl->arch~stop~1] [impl -> uml~stop~0]\ndef stop(): ...\n")
    assert car.shown("req~stop~1")["children"] == ["arch~stop~1", "dsn~brake~1", "uml~stop~0"]
    assert car.found("needs_covered") == car.found("annotation_validity") == []


def test_samples_are_no_items(car, tree):
    guide = "```\n`req~a~1`\n```\n<!-- oft:off -->\n`req~b~1`\n<!-- oft:on -->\n`req~c~1`\nText.\n"
    tree.write("doc/guide.md", guide)
    tree.write("src/test/resources/a.c", "// [impl->req~sample~1]\n")
    rows = tree.proof("req", "list", "--format=json").json()["requirements"]
    assert [row["id"] for row in rows] == ["dsn~brake~1", "req~c~1", "req~stop~1"]
    assert tree.proof("audit", "--fail-level=warn").code == 0


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("`dsn~brake~1`", "`dsn~brake`", "9 `dsn~brake` starts no item"),
        ("* `req~stop~1`", "* `req~stop`", "14 has a line that OpenFastTrace passes over"),
        (
            "### Brake",
            "# Code\nAs in:\n```\n### Brake",
            "10 opens a code block that is never closed",
        ),
    ],
)
def test_what_the_tool_would_drop_in_silence_is_reported(car, old, new, fault):
    car.edit("doc/spec.md", old, new)
    assert any(x.startswith(f"doc/spec.md:{fault}") for x in car.found("validate_passes"))


def test_a_tag_above_a_test_that_is_commented_out_verifies_nothing(car):
    car.edit(
        "tests/test_brake.py",
        "def test_stops(): ...",
        "# def test_stops():\n#     pass\n\ndef test_z(): ...",
    )
    assert car.code() == []
    assert "commented out" in car.found("annotation_validity")[0]


ASCIIDOC = """\
[.specitem, oft-sid="dsn~hold~1", oft-covers="req~stop~1", oft-needs="impl, utest"]
== Hold

Hold the brake.

[.rationale]
Hills.

----
[.specitem, oft-sid="dsn~sample~1"]
----

== More

[.specitem,oft-sid="dsn~free~1",oft-title="Free",oft-depends="dsn~gone~1"]
--
Free the brake.
--

Prose.

[.specitem, oft-sid="dsn~warn"]
Warn the driver.
"""


# Verifies: SW-REQ-847
def test_items_in_asciidoc(keep, tree):
    tree.write("design/brake.adoc", ASCIIDOC)
    tree.write("build.gradle.kts", "// [impl->dsn~hold~1]\n")
    car = keep("openfasttrace").start()
    assert car.shown("req~stop~1")["children"] == ["dsn~brake~1", "dsn~hold~1"]
    assert tree.proof("req", "list", "--where=rationale=Hills.").out.count("dsn~hold~1") == 1
    assert "Free the brake.\n" in tree.proof("req", "list").out
    assert car.found("links_resolve")[0].startswith("design/brake.adoc:15 dsn~free~1 names dsn~go")
    assert car.found("needs_covered") == [
        "design/brake.adoc:1 dsn~hold~1 needs utest, and no utest covers it"
    ]
    [fault] = car.found("validate_passes")
    assert fault.startswith("design/brake.adoc:22 marks an item with no `oft-sid`")


def test_init_leaves_out_the_examples_of_a_project(keep, tree):
    car = keep("openfasttrace")
    tree.write("examples/a/spec.md", "`req~a~1`\nNeeds: impl\n")
    tree.write("examples/b/spec.md", "`req~a~1`\nNeeds: impl\n")
    tree.write("examples/a/a.c", "// [impl->req~a~1]\n")
    car.start()
    assert tree.proof("audit", "--fail-level=warn").code == 0


def test_a_list_by_the_kind_of_link_alone(car, tree):
    for option, expected in (("--links-to", "dsn~brake~1"), ("--linked-from", "req~stop~1")):
        rows = tree.proof("req", "list", option, "covers", "--format=json").json()["requirements"]
        assert [row["id"] for row in rows] == [expected]
