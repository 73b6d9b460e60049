import pytest

SHEET = (
    "ID,Description,Status,Satisfies,Owner\n"
    "SYS-1,Stop.,Approved,,\n"
    "SYS-2,Halt.,Approved,,\n"
    "SW-1,Brake.,Draft,SYS-1,team\n"
)


@pytest.fixture(autouse=True)
def _imported_once(desk):
    desk.take(SHEET)


def test_an_unchanged_source_changes_nothing_under_any_name(desk):
    before = desk.contents()
    assert desk.take(SHEET)["items"]["unchanged"] == 3
    assert desk.take(SHEET, name="week-2.csv")["files"] == []
    assert desk.contents() == before


# Verifies: SW-REQ-503
def test_an_update_keeps_local_comments_fields_and_links(desk):
    desk.edit(
        "SW-1", "status: draft\n", "# Ask the supplier.\nstatus: review  # ours\ncomponent: abs\n"
    )
    desk.edit("SW-1", "- SYS-1\n", "- SYS-1\n        - SYS-2\n")
    before = desk.file("SW-1").read_text()
    assert desk.take(SHEET)["kinds"] == ["local_edit"]
    assert desk.file("SW-1").read_text() == before
    summary = desk.take(SHEET.replace("Brake.,Draft,SYS-1", "Brake hard.,Draft,"))
    assert summary["updated"] == [{"id": "SW-1", "fields": ["description", "satisfies"]}]
    expected = before.replace("Brake.", "Brake hard.").replace("        - SYS-1\n", "")
    assert desk.file("SW-1").read_text() == expected


def test_the_source_wins_a_conflict_and_says_so(desk):
    desk.edit("SW-1", "Brake.", "Ours.")
    assert desk.take(SHEET.replace("Brake.", "Theirs."))["kinds"] == ["conflict"]
    assert desk.data["SW-1"]["description"] == "Theirs."


def test_overwrite_takes_back_local_edits(desk):
    desk.edit("SW-1", "Brake.", "Ours.\ncomponent: abs")
    desk.take(SHEET, "--overwrite")
    assert (desk.data["SW-1"]["description"], desk.data["SW-1"]["component"]) == ("Brake.", "abs")


def test_an_emptied_cell_clears_and_a_dropped_column_does_not(desk):
    summary = desk.take("ID,Description,Owner\nSYS-1,Stop.,\nSYS-2,Halt.,\nSW-1,Brake.,\n")
    assert [note["message"].partition(". ")[0] for note in summary["notes"]] == [
        "the source no longer gives `status`, so its old value stays in SYS-1, SYS-2, SW-1",
        "the source no longer gives `satisfies`, so its old value stays in SW-1",
    ]
    assert desk.data["SW-1"] == {
        "id": "SW-1",
        "status": "draft",
        "description": "Brake.",
        "traces": {"satisfies": ["SYS-1"]},
    }


def test_a_renamed_column_is_reported_until_it_is_named_or_accepted(desk):
    calls = "ID,Caller,Callee,Signature,Status\nC-1,a,b,f(),Approved\n"
    desk.take(calls, name="calls.csv")
    renamed = calls.replace("Signature", "API Signature Text").replace("f(),Approved", "g(),")
    for _ in range(2):
        kinds = desk.take(renamed, name="calls.csv")["kinds"]
        assert kinds == ["near_miss", "dropped_field", "dropped_field"]
    options = ("--column", "API Signature Text=signature", "--column", "Status=skip")
    assert desk.take(renamed, *options, name="calls.csv")["kinds"] == []
    assert desk.data["C-1"]["interface"]["signature"] == "g()"


def test_a_new_column_does_not_replace_a_local_value_in_silence(desk):
    desk.edit("SW-1", "Brake.", "Brake.\nrationale: Ours.")
    [note] = desk.take(SHEET.replace("Owner", "Rationale"))["notes"]
    assert note["message"] == "SW-1: rationale changed on both sides; the source wins"


def test_a_new_row_does_not_take_over_a_requirement_written_here(desk):
    desk.save("imported/specs/system/requirements/SYS-3.req.yaml", "id: SYS-3\nstatus: approved\n")
    assert "SYS-3 (status)" in desk.refusal(SHEET + "SYS-3,Wait.,Draft,,\n")


def test_an_item_that_is_gone_is_reported_until_it_is_retired(desk):
    shorter = SHEET.replace("SYS-2,Halt.,Approved,,\n", "")
    assert desk.take(shorter, name="week-2.csv")["gone"] == ["SYS-2"]
    assert desk.take(shorter.replace("Stop.", "Stop now."))["gone"] == ["SYS-2"]
    assert "Gone from the source" in desk.run(shorter).out
    assert desk.data["SYS-2"]["status"] == "approved"
    desk.proof("req", "retire", "SYS-2", "--by", "reviewer", "--reason", "gone", cwd=desk.root)
    assert desk.take(shorter)["gone"] == []


@pytest.mark.parametrize("name", ["other.csv", "source.csv"])
def test_another_source_does_not_make_these_items_gone(desk, name):
    assert desk.take("ID,Text,Parent\nSW-7,Go.,SYS-2\n", name=name)["gone"] == []
    assert desk.project.parents("SW-7") == ["SYS-2"]
    assert desk.take(SHEET)["gone"] == []


@pytest.mark.parametrize("options", [(), ("--overwrite",)])
def test_a_requirement_superseded_here_is_not_revived(desk, options):
    arguments = "req supersede SYS-1 --replacement SYS-2 --relink --by reviewer --reason same"
    assert desk.proof(*arguments.split(), cwd=desk.root).code == 0
    summary = desk.take(SHEET.replace("Stop.,Approved", "Stop.,Draft"), *options)
    assert summary["kinds"] == ["not_revived"]
    assert desk.data["SYS-1"]["status"] == "superseded"
    assert desk.project.parents("SW-1") == ["SYS-2"]


def test_the_source_may_revive_what_it_retired(desk):
    desk.take(SHEET.replace("Halt.,Approved", "Halt.,Obsolete"))
    assert desk.take(SHEET)["kinds"] == ["revived"]
    assert desk.data["SYS-2"]["status"] == "approved"


def test_a_link_is_written_once_its_target_arrives(desk):
    dangling = SHEET.replace("Draft,SYS-1", "Draft,SYS-1 SYS-3")
    assert desk.take(dangling)["links"]["skipped"] == 1
    desk.take(dangling + "SYS-3,Wait.,Draft,,\n")
    assert desk.project.parents("SW-1") == ["SYS-1", "SYS-3"]
    assert desk.data["SW-1"]["attributes"] == {"Owner": "team"}


def test_two_sources_that_count_from_one_are_kept_apart(desk):
    desk.take("ID,Text\n1,Doors open.\n", name="doors.csv")
    lights = "ID,Text,Parent\n1,Lights shine.,\n2,Lights dim.,1\n"
    assert "--prefix" in desk.refusal(lights, name="lights.csv")
    desk.take(lights, "--prefix", "L-", name="lights.csv")
    assert desk.project.parents("L-2") == ["L-1"]
    assert desk.take(lights, name="lights.csv")["files"] == []


def test_one_file_that_cannot_be_edited_stops_them_all(desk):
    desk.edit("SW-1", "status: draft", "status: [draft")
    assert "SW-1.req.yaml cannot be read" in desk.refusal(SHEET.replace(".,", "!,"))


def test_a_damaged_record_is_refused(desk):
    desk.save("imported/proof.import.lock", "<<<<<<< ours\n")
    assert "proof.import.lock:1: is not valid JSON" in desk.refusal(SHEET)


def test_a_dry_run_writes_nothing(desk):
    before = desk.contents()
    out = desk.run(SHEET.replace("Brake.", "Slow."), "--dry-run", "-v", "--status", "x=draft").out
    assert "+description: Slow." in out and "1 updated" in out
    assert desk.contents() == before
    desk.root = desk.folder / "new" / "project"
    assert "3 created" in desk.run(SHEET, "--dry-run").out
    assert not desk.root.parent.exists()


def test_a_description_made_from_a_contract_follows_it(desk):
    calls = "ID,Caller,Callee,Signature\nC-1,a,b,f()\nC-2,a,b,g()\n"
    desk.take(calls, name="calls.csv")
    desk.edit("C-2", '"a calls b: g()"', "Ours.")
    desk.take(calls.replace("()", "(x)"), name="calls.csv")
    assert [desk.data[x]["description"] for x in ("C-1", "C-2")] == ["a calls b: f(x)", "Ours."]
