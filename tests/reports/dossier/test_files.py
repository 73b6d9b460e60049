"""The same bytes for the same commit, and no harm to what the folder holds."""

import io
import resource
import sys
import zipfile

import pytest

WAIVE = "waive links_resolve --scope * --expires 2999-01-01 --by lead --reason Later."


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


# Verifies: SW-REQ-801
def test_a_clone_in_another_time_zone_gives_the_same_bytes(tree, make_tree, dossier, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-02-03T23:30:00-05:00")
    tree.req("STK-REQ-001", "STK-REQ-009", review_date="2020-03-01")
    tree.req("SYS-REQ-001", "STK-REQ-001", description=" a < b\r\n\t& é ")
    tree.proof(*WAIVE.split())
    tree.write("proof.waivers.yaml", tree.read("proof.waivers.yaml").replace("2999", "2021"))
    tree.commit()
    first = dossier()
    assert (first.code, tree.proof("audit").code) == (0, 1)
    assert "2 waivers or review dates ran out" in first.err
    assert first.manifest["date"] == "2020-02-04T04:30:00Z"
    assert first.pdf.get_metadata_value("CreationDate").startswith("D:20200204043000")
    book = zipfile.ZipFile(io.BytesIO(first.files["matrix.xlsx"]))
    assert book.read("docProps/core.xml").count(b"2020-02-04T04:30:00Z") == 2
    clone = make_tree("elsewhere/copy")
    (clone.root / "proof.yaml").unlink()
    tree.git("clone", "--quiet", ".", clone.root)
    environment = {"TZ": "XYZ-13", "PYTHONHASHSEED": "7", "LC_ALL": "C", "OPENPYXL_LXML": "False"}
    assert clone.process("dossier", "-o", "../out", "--no-cache", env=environment).code == 0
    assert files_in(clone.root.parent / "out") == first.files


def test_output_inside_the_project_is_no_change(tree, dossier):
    tree.req("STK-REQ-001")
    tree.commit()
    first = dossier(to="release/a")
    assert dossier(to="release/a").files == dossier(to="release/b").files == first.files
    tree.write("release/a/notes.txt", "Mine.")
    assert dossier(to="release/a").manifest["uncommitted"] == ["release/a/notes.txt"]
    assert tree.read("release/a/notes.txt") == "Mine."


# Verifies: SW-REQ-807
@pytest.mark.parametrize("name", ["dossier.pdf", "manifest.json"])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_foreign_or_signed_file_is_never_replaced(tree, dossier, name, is_first):
    tree.req("STK-REQ-001")
    if not is_first:
        dossier(to="out")
    tree.write(f"out/{name}", '{"signed": true}')
    before = tree.contents()
    outcome = tree.proof("dossier", "-o", "out")
    assert (outcome.code, f"{name} is not as a dossier left it" in outcome.err) == (3, True)
    assert tree.contents() == before


def test_a_write_that_fails_leaves_the_earlier_dossier(tree, dossier):
    tree.req("STK-REQ-001")
    before = dossier(to="out").files
    tree.req("STK-REQ-002")
    # The first file fits, and a later one does not.
    most = len(before["report.html"]) - 1
    assert len(before["matrix.xlsx"]) < most

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    for folder in ("out", "new/deep"):
        outcome = tree.process("dossier", "-o", folder, "--no-cache", preexec_fn=limit)
        assert (outcome.code, f"could not write to {folder}" in outcome.err) == (3, True)
    assert files_in(tree.root / "out") == before and not (tree.root / "new").exists()


def test_a_missing_extra_names_the_command(tree, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    outcome = tree.proof("dossier", "-o", "out")
    assert (outcome.code, 'pip install ".[dossier]"' in outcome.err) == (3, True)
