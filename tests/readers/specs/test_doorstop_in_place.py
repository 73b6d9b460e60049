import pytest

# Stamped by Doorstop 3.2.
STAMPED = """\
active: true
asil: B
derived: false
header: ''
level: 1.0
limits:
  force:
  - 1
  - 2.5
  - '3'
  hard: true
links:
- SYS001: Kz6ytevFz9-MGLC8ub-Qi2AtxxkFzprH6mUFGnPkB1M=
normative: true
ref: ''
references:
- path: brake.c
  type: file
reviewed: f9zV3WQOEiMmA0n0iCSJi8KxEuV46d_gskb9PjnFyBc=
text: |
  Apply the brake.
"""
PARENT = """\
active: true
derived: false
header: ''
level: 1.0
links: []
normative: true
ref: ''
reviewed: Kz6ytevFz9-MGLC8ub-Qi2AtxxkFzprH6mUFGnPkB1M=
text: |
  The car shall stop.
"""


@pytest.fixture
def car(keep):
    return keep("doorstop").start()


# Verifies: SW-REQ-701
def test_stamps_agree_with_doorstops(car, tree):
    settings = "settings: {prefix: SW, parent: SYS}\nattributes: {reviewed: [asil, limits]}\n"
    tree.write("reqs/sw/.doorstop.yml", settings)
    tree.write("reqs/sw/SW001.yml", STAMPED)
    tree.write("reqs/SYS001.yml", PARENT)
    assert (tree.check("stamps_current")["examined"], car.found("stamps_current")) == (3, [])
    car.edit("reqs/sw/SW001.yml", "level: 1", "level: 2")
    assert car.found("stamps_current") == []
    car.edit("reqs/sw/SW001.yml", "asil: B", "asil: C")
    car.edit("reqs/SYS001.yml", "stop", "halt")
    assert sorted(x.partition(" ")[2] for x in car.found("stamps_current")) == [
        "SW001 has a suspect link: SYS001 changed after it was stamped",
        "SW001 has unreviewed changes",
        "SYS001 has unreviewed changes",
    ]


def test_equal_uids_and_the_three_flags(car, tree):
    tree.write("reqs/sw/SW002.yml", "text: Hold.\nlinks: [sys-1]\n")
    tree.write("reqs/sw/SW003.yml", "text: Feed the watchdog.\nderived: true\n")
    tree.write("reqs/sw/SW004.yml", "normative: false\n")
    tree.write("reqs/sw/SW005.yml", "active: false\nlinks: [SYS404]\nref: nowhere\n")
    tree.write("reqs/sw/SW-LAST.yml", "text: Play a tune.\n")
    assert car.shown("SW002")["parents"] == ["SYS001"]
    assert car.found("levels_connected") == ["reqs/sw/SW-LAST.yml:1 SW-LAST has no way up to reqs"]
    for check_id in ("links_resolve", "quality_clean", "annotation_validity"):
        assert car.found(check_id) == []


def test_a_new_document_is_audited_without_being_listed(car, tree):
    tree.write("hw/.doorstop.yml", "settings: {prefix: HW, parent: SYS, itemformat: markdown}")
    tree.write("hw/HW1.md", "---\nlinks:\n- SYS002\n---\n\n# Pads\n\nGrip.\n")
    assert car.found("links_resolve")[0].startswith("hw/HW1.md:3 HW1 names SYS002")
    assert (car.shown("HW1")["data"]["title"], car.shown("HW1")["description"]) == ("Pads", "Grip.")


def test_references_that_lead_nowhere(car, tree):
    entries = "- {path: tests/test_brake.py, keyword: test_gone}\n- {path: gone.c}\n"
    tree.write("reqs/SYS001.yml", f"text: Stop.\nref: nowhere\nreferences:\n{entries}")
    assert sorted(car.found("annotation_validity")) == [
        "reqs/SYS001.yml:2 SYS001 links to nowhere, but no file holds it",
        "reqs/SYS001.yml:4 SYS001 links to tests/test_brake.py, but `test_gone` is not in it",
        "reqs/SYS001.yml:5 SYS001 links to gone.c, but gone.c does not exist",
    ]


def test_a_broken_item_is_one_fault(car, tree):
    tree.write("reqs/SYS001.yml", "level: 1\nactive: ture\n")
    assert car.found("validate_passes") == ["reqs/SYS001.yml:2 `active` must be true or false"]
    assert car.found("links_resolve") == car.found("deletion_without_retirement") == []
    assert tree.proof("audit").code == 1
