import pytest


@pytest.fixture(autouse=True)
def _documents(desk):
    files = {
        ".doorstop.yml": "settings: {prefix: REQ}\nextensions: {item_validator: hook.py}\n",
        "hook.py": f"open({str(desk.folder / 'ran')!r}, 'w')\n",
        "index.yml": "initial: 1.0\n",
        "REQ001.yml": "normative: false\nlevel: 1.0\ntext: Brakes\n",
        "REQ002.yml": "level: 1.10\ntext: |\n  Stop.\nhazards: [fire, ice]\nreviewed: abc\n",
        "later/REQ003.yml": "active: false\ntext: Park.\n",
        "low/.doorstop.yml": "settings: {prefix: LOW, parent: REQ, itemformat: markdown}\n",
        "low/LOW-1.md": "---\nlinks:\n- REQ002: abc\n- REQ009\n---\n\n# Pads\n\nGrip.\n",
        "low/README.md": "About this folder.\n",
        "old/.doorstop.yml": "settings: {prefix: OLD}\n",
        "old/.doorstop.skip": "",
        "old/OLD1.yml": "text: Gone.\n",
    }
    for name, text in files.items():
        desk.save(f"reqs/{name}", text)


# Verifies: SW-REQ-500
def test_a_tree_is_read_and_its_hook_is_not_run(desk):
    summary = desk.take(None, name="reqs")
    assert not (desk.folder / "ran").exists()
    assert (summary["items"]["read"], summary["links"]["read"]) == (4, 2)
    assert desk.data == {
        "LOW-1": {
            "id": "LOW-1",
            "status": "draft",
            "title": "Pads",
            "description": "Grip.",
            "traces": {"satisfies": ["REQ002"]},
            "attributes": {"Unresolved Links": "REQ009"},
        },
        "REQ002": {
            "id": "REQ002",
            "status": "draft",
            "description": "Stop.",
            "attributes": {"Outline": "1.10", "hazards": "fire\nice"},
        },
        "REQ003": {"id": "REQ003", "status": "retired", "description": "Park."},
    }
    specs = [(x.path, x.prefix, x.parent_spec) for x in desk.project.config.specs]
    assert specs == [("specs/req", "REQ", None), ("specs/low", "LOW", "specs/req")]


def test_changes_in_the_tree_follow(desk):
    desk.take(None, name="reqs")
    desk.save("reqs/later/REQ003.yml", "active: true\ntext: Park.\n")
    desk.save("reqs/low/LOW-1.md", "---\nlinks: []\n---\nGrip.\n")
    assert "revived" in desk.take(None, name="reqs")["kinds"]
    assert desk.data["REQ003"]["status"] == "draft"
    assert (desk.project.parents("LOW-1"), desk.data["LOW-1"].get("title")) == ([], None)


def test_a_link_out_of_the_tree_is_not_followed(desk):
    desk.save("private.yml", "text: private\n")
    (desk.folder / "reqs/REQ004.yml").symlink_to(desk.folder / "private.yml")
    assert "is a link out of the tree" in desk.run(None, name="reqs").out
    assert "REQ004" not in desk.data


def test_a_broken_item_is_named(desk):
    desk.save("reqs/REQ002.yml", "level: 1\ntext: [open\n")
    assert "reqs/REQ002.yml:" in desk.refusal(None, name="reqs")
    desk.save("reqs/REQ002.yml", "active: ture\ntext: Stop.\n")
    assert "REQ002.yml:1: `active` must be true or false" in desk.refusal(None, name="reqs")
    assert "no Doorstop document" in desk.refusal(None, name="reqs/later")
