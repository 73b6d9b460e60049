"""What holds for a project in any other tool's format."""

import json
import shutil

import pytest

SIGNED = ("--by=qa", "--reason=read")


# Verifies: SW-REQ-705
def test_init_writes_one_file_and_the_audit_is_quiet(kept, tree):
    before = tree.contents()
    kept.start()
    assert tree.contents().keys() - before.keys() == {"proof.yaml"}
    outcome = tree.proof("audit", "--fail-level=warn", kept.report())
    assert outcome.code == 0, outcome.out
    assert kept.shown(kept.sample.low)["parents"] == [kept.sample.top]
    for view in (["trace", "matrix"], ["audit", "--format=html"], ["export", "../out.reqif"]):
        assert tree.proof(*view).code == 0


def test_a_dangling_link_is_new_at_its_line(kept):
    (path, line), top = kept.start().sample.link, kept.sample.top
    kept.edit(path, top, top.replace("S", "Z").replace("stop", "gone"))
    [finding] = kept.found("links_resolve", "--since=HEAD")
    assert finding.startswith(f"{path}:{line} {kept.sample.low} names ")
    assert kept.tree.proof("audit", "--since=HEAD").code == 1
    kept.tree.commit()
    assert kept.found("links_resolve", "--since=HEAD") == []


def test_a_cycle_is_new(kept):
    path, text, more = kept.start().sample.back_link
    kept.edit(path, text, text + more)
    [finding] = kept.tree.check("circular_deps_clean", "--since=HEAD")["findings"]
    assert finding["new"]
    for place in finding["locations"]:
        row = kept.tree.read(place["path"]).split("\n")[place["line"] - 1]
        assert kept.sample.top in row or kept.sample.low in row


def test_an_edited_parent_makes_its_child_suspect(kept, tree):
    sample = kept.start().sample
    assert tree.proof("trace", "review", "--all", *SIGNED).code == 0
    assert tree.proof("req", "approve", sample.top, *SIGNED).code == 0
    assert "modified" not in tree.git("status")
    tree.commit()
    assert kept.found("approvals_current") == []
    kept.edit(sample.back_link[0], "shall stop", "shall halt")
    assert any(f"{sample.low} is suspect" in x for x in kept.found("suspect_clean", "--since=HEAD"))
    assert len(kept.found("approvals_current")) == 1
    assert "+The car shall halt." in tree.proof("trace", "suspect").out
    assert "shall halt" in tree.proof("diff", "HEAD").out


# Verifies: SW-REQ-704
def test_a_failing_test_is_found(kept):
    assert kept.start().code() == [("tests/test_brake.py:test_stops", "verifies", kept.sample.low)]
    [finding] = kept.found("tests_pass", "--since=HEAD", kept.report("<failure/>"))
    place = "reqs/sw/SW001.yml:2" if kept.name == "doorstop" else "tests/test_brake.py:3"
    assert finding == f"{place} {kept.sample.low}: tests/test_brake.py:test_stops failed"


def test_no_command_writes_the_tools_files(kept, tree):
    sample, before = kept.start().sample, tree.contents()
    for command in (
        ["req", "retire", sample.low, *SIGNED],
        ["req", "supersede", sample.low, "--replacement", sample.top, *SIGNED],
        ["req", "new", kept.shown(sample.low)["spec"], "--description=More."],
    ):
        outcome = tree.proof(*command)
        assert (outcome.code, "never written here" in outcome.err) == (3, True), outcome.err
    assert tree.contents() == before


def test_a_deleted_item_is_noticed(kept):
    path, low = kept.start().sample.link[0], kept.sample.low
    if kept.name == "doorstop":
        (kept.tree.root / path).rename(kept.tree.root / "reqs/sw/SW002.yml")
    else:
        kept.edit(path, low, low.replace("SW", "HW").replace("brake", "other"))
    [finding] = kept.found("deletion_without_retirement")
    assert f"{low} was deleted" in finding
    audit = kept.tree.proof("audit", "--check=deletion_without_retirement", "--format=json").json()
    assert [x["severity"] for x in audit["checks"][-1]["findings"]] == ["warning"]
    # The file may hold other items, whose edits would be lost.
    assert "restore" not in str([step["command"] for step in audit["steps"]])


def test_a_deletion_that_git_overlooks_is_noticed_with_no_filter_run(kept, tree, tmp_path):
    path, low = kept.start().sample.link[0], kept.sample.low
    tree.git("update-index", "--assume-unchanged", path)
    tree.git("config", "filter.spy.clean", f"touch {tmp_path}/ran; cat")
    tree.write(".git/info/attributes", "* filter=spy\n")
    (tree.root / "proof.yaml").touch()
    if kept.name == "doorstop":
        (tree.root / path).rename(tree.root / "reqs/sw/SW002.yml")
    else:
        kept.edit(path, low, low.replace("SW", "HW").replace("brake", "other"))
    [finding] = kept.found("deletion_without_retirement")
    assert f"{low} was deleted" in finding
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(kept, tree, encoding):
    low = kept.start().sample.low
    before = kept.shown(low)
    for path in (x for x in tree.contents() if x != "proof.yaml"):
        tree.write(path, tree.read(path).replace("\n", "\r\n").encode(encoding))
    assert kept.shown(low) == before
    assert len(kept.code()) == 1


def test_a_spec_that_holds_nothing_does_not_pass(keep, tree):
    keep("doorstop")
    specs = "[{path: reqs, format: doorstop}, {path: gone, format: strictdoc}]"
    tree.write("proof.yaml", f"project:\n  specs: {specs}\n")
    assert tree.messages("validate_passes") == ["gone holds no StrictDoc items"]
    tree.write("proof.yaml", "project:\n  specs: [{path: reqs, format: dorstop}]\n")
    assert "did you mean doorstop?" in tree.proof("audit").err


def test_formats_mix(keep, tree):
    keep("doorstop")
    tree.write("proof.yaml", "")
    keep("strictdoc").edit("docs/car.sdoc", "SYS-1", "SYS001")
    tree.req("SW-REQ-001", "SW-1")
    assert tree.proof("init").code == 0
    impact = tree.proof("trace", "impact", "SW-REQ-001", "--format=json").json()
    assert impact["upstream"] == ["SW-1", "SYS001"]
    assert tree.messages("validate_passes") == []


def test_the_public_export_gives_its_known_answers(tree, shared):
    known = json.loads((shared / "corpus/in-place/sphinx-needs.json").read_text())
    shutil.copy(shared / "corpus/in-place/sphinx-needs.needs.json", tree.root / "needs.json")
    tree.write("proof.yaml", "project:\n  specs: [{path: needs.json, format: sphinx-needs}]\n")
    graph = tree.proof("graph", "--format=json").json()
    assert {x["id"]: x["type"] for x in graph["nodes"]} == {
        identifier: item["type"] for identifier, item in known["items"].items()
    }
    assert sorted([x["source"], x["target"], x["kind"]] for x in graph["edges"]) == known["links"]
