import pytest

GRAMMAR = """\
    [GRAMMAR]
    ELEMENTS:
    - TAG: HAZARD
      FIELDS:
      - TITLE: UID
        TYPE: String
        REQUIRED: True
      - TITLE: ASIL
        TYPE: SingleChoice(A, B)
        REQUIRED: True
      - TITLE: DESCRIPTION
        TYPE: String
        REQUIRED: False
      RELATIONS:
      - TYPE: Child
        ROLE: Mitigated by
    """
HAZARDS = """\
    [DOCUMENT]
    TITLE: Hazards

    [GRAMMAR]
    IMPORT_FROM_FILE: @safety

    [[SECTION]]
    UID: SECTION-1
    TITLE: Motion

    [[HAZARD]]
    UID: HAZ-1
    ASIL: B
    DESCRIPTION: >>>
    It rolls away.

    [REQUIREMENT]
    UID: SAMPLE-1
    <<<
    RELATIONS:
    - TYPE: Child
      VALUE: SYS-1
      ROLE: Mitigated by

    [[/HAZARD]]

    [[/SECTION]]

    [DOCUMENT_FROM_FILE]
    FILE: ../parts/wheel.md
    """
WHEEL = """\
    # Wheel

    ## About

    **UID**: SECTION-2

    ## Lock

    **UID**: WHEEL-1 \\
    **Status**: Deleted
    **Relations**:
    - **Type**: Parent \\
      **ID**: `SYS-1`
    - **Type**: File \\
      **Path**: src/brake.c \\
      **ID**: hold(int force)

    The wheel shall lock.

    ```
    **UID**: SAMPLE-2
    ```

    **Rationale**: Hills.
    """
CONFIG = """\
    raise SystemExit("an audit ran this")
    config = ProjectConfig(
        include_doc_paths=["/docs/"],
        exclude_source_paths=["**sample.py"],
        grammars={"@safety": "safety.sgra"},
    )
    """


@pytest.fixture
def car(keep, tree):
    car = keep("strictdoc")
    tree.write("strictdoc_config.py", CONFIG)
    tree.write("safety.sgra", GRAMMAR)
    tree.write("docs/hazards.sdoc", HAZARDS)
    tree.write("parts/wheel.md", WHEEL)
    tree.write("old/car.sdoc", "not read")
    tree.write("src/brake.c", "void hold(int force) {}\n")
    return car.start()


# Verifies: SW-REQ-700
def test_grammars_includes_and_markdown(car, tree):
    assert car.found("validate_passes") == []
    rows = tree.proof("req", "list", "--format=json").json()["requirements"]
    assert [row["id"] for row in rows] == ["HAZ-1", "SW-1", "SYS-1", "WHEEL-1"]
    hazard, wheel = car.shown("HAZ-1"), car.shown("WHEEL-1")
    assert hazard["children"] == ["SYS-1"]
    assert (hazard["data"]["type"], hazard["data"]["asil"]) == ("HAZARD", "B")
    assert hazard["description"].startswith("It rolls away.")
    assert (wheel["status"], wheel["parents"]) == ("retired", ["SYS-1"])
    assert (wheel["data"]["title"], wheel["data"]["rationale"]) == ("Lock", "Hills.")
    assert ("src/brake.c:hold", "implements", "WHEEL-1") in car.code()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("ASIL: B", "ASIL: Z", "13 ASIL must be a SingleChoice(A, B)"),
        ("UID: HAZ-1", "UDI: HAZ-1", "12 a HAZARD has no field UDI"),
        ("<<<\n", "", "14 this text has no `<<<`"),
        ("ASIL: B", "ASIL B", "13 `ASIL B` is neither"),
        ("TYPE: Child", "TYPE: Chlid", "22 a relation must be"),
        ("[[/SECTION]]", "", "7 this SECTION is never closed"),
        ("wheel.md", "gone.md", "30 includes ../parts/gone.md"),
    ],
)
def test_a_broken_file_is_named_and_the_others_are_read(car, tree, old, new, fault):
    car.edit("docs/hazards.sdoc", old, new)
    assert any(x.startswith(f"docs/hazards.sdoc:{fault}") for x in car.found("validate_passes"))
    assert tree.proof("audit").code == 1
    assert car.shown("SW-1")["parents"] == ["SYS-1"]


def test_markers_and_their_scopes(car, tree):
    source = '''\
        """@relation(SYS-1, scope=file)"""
        SAMPLE = "@relation(NONE-1, scope=file)"

        class Brake:
            def hold(self):
                """
                @relation(SW-1, HAZ-1, scope=function)
                """
                return 1

        # @relation(skip, scope=range_start)
        # @relation(NONE-2, scope=line)
        # @relation(skip, scope=range_end)
        # @relation(NONE-3, scope=line)
        '''
    tree.write("src/brake.py", source)
    tree.write("src/sample.py", "# @relation(NONE-4, scope=file)\n")
    ranged = "# @relation(SYS-1, scope=range_{})\n"
    tests = f"{ranged.format('start')}def test_a(): ...\n{ranged.format('end')}def test_b(): ...\n"
    tree.write("tests/test_brake.py", tests)
    assert [link for link in car.code() if ".py" in link[0]] == [
        ("src/brake.py", "implements", "SYS-1"),
        ("src/brake.py:Brake.hold", "implements", "HAZ-1"),
        ("src/brake.py:Brake.hold", "implements", "SW-1"),
        ("tests/test_brake.py:test_a", "verifies", "SYS-1"),
    ]
    [unknown] = car.found("annotation_validity")
    assert unknown.startswith("src/brake.py:14 src/brake.py names NONE-3")


def test_a_node_with_no_uid_is_reported_with_its_dangling_relation(car):
    car.edit("docs/car.sdoc", "UID: SW-1\n", "")
    car.edit("docs/car.sdoc", "SYS-1", "SYS-9")
    assert car.found("validate_passes") == [
        "docs/car.sdoc:8 holds nodes with no UID, which no check sees",
        "docs/car.sdoc:12 a node with no UID names SYS-9, and there is no such node",
    ]


CASES = """\
[DOCUMENT]
TITLE: Cases
UID: CASES

[GRAMMAR]
ELEMENTS:
- TAG: CASE
  FIELDS:
  - TITLE: UID
    TYPE: String
    REQUIRED: False
  - TITLE: TITLE
    TYPE: String
    REQUIRED: False
  - TITLE: STATEMENT
    TYPE: String
    REQUIRED: False

[CASE]
UID: CASE-1
STATEMENT: To be written.
"""
COMMENTS = """\
/**
 * @relation(SW-1, scope=function)
 *
 * Aim: Stop
 *   on ice.
 */
void on_ice(void) {}

// UID: CASE-1
// Aim: Stop uphill.
// @relation(SYS-1, scope=function)
void uphill(void) {}

// Note: no node.
void plain(void) {}
"""


# Verifies: SW-REQ-848
@pytest.mark.parametrize(
    ("config", "text"),
    [
        (
            "strictdoc_config.py",
            "source_nodes = [SourceNodesEntry(path='cases/', uid='CASES', node_type='CASE',"
            " sdoc_to_source_map={'STATEMENT': 'Aim'})]",
        ),
        (
            "strictdoc.toml",
            "[project]\nsource_nodes = [{'cases/' ="
            " {uid = 'CASES', node_type = 'CASE', map = {STATEMENT = 'Aim'}}}]",
        ),
    ],
)
def test_nodes_that_are_made_of_comments(keep, tree, config, text):
    tree.write(config, text)
    tree.write("docs/cases.sdoc", CASES)
    tree.write("cases/stop.c", COMMENTS)
    tree.write(
        "cases/hold.py", 'def hold():\n  """\n  UID: CASE-2\n  Aim: Hold.\n  """\n  stop()\n'
    )
    car, made = keep("strictdoc").start(), "CASES/cases/stop.c/on_ice"
    rows = tree.proof("req", "list", "--type=CASE", "--format=json").json()["requirements"]
    assert {row["id"]: row["description"] for row in rows} == {
        "CASE-1": "Stop uphill.",
        "CASE-2": "Hold.",
        made: "Stop\non ice.",
    }
    assert (car.shown(made)["parents"], car.shown("CASE-1")["parents"]) == (["SW-1"], ["SYS-1"])
    assert {(place, item) for place, _, item in car.code()} >= {
        ("cases/stop.c:on_ice", made),
        ("cases/stop.c:uphill", "CASE-1"),
        ("cases/hold.py:hold", "CASE-2"),
    }
    assert tree.proof("audit", "--fail-level=warn").code == 0
    car.edit(config, "CASES", "GONE")
    assert "needs a document GONE" in car.found("validate_passes")[0]
