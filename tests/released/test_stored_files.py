"""Each file that a release stored opens whole, and is acted on. `record.py` made the samples."""

import json

import pytest

from proofaudit.citations import EvalResult
from tests.released.record import lay, move_on, sample

SIGNED = ("--by", "second reviewer", "--reason", "Again.")
NEW = ("req", "new", "--spec", "specs/software", "--description", "It shall.", "--parent", "SYS-1")


@pytest.fixture
def shop(tree):
    lay(tree, "shop", "written")
    return tree


def flagged(tree, check):
    return {x for finding in tree.check(check)["findings"] for x in finding["requirements"]}


def holds(now, then):
    """Whether `now` has every value of `then`, whatever keys it adds."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


# Verifies: SW-REQ-130, SW-REQ-131
def test_fingerprints_of_nested_fields_and_whole_files_still_match(tree):
    lay(tree, "records")
    assert tree.check("suspect_clean")["summary"].startswith("0 suspect, 2 current")
    assert tree.check("approvals_current")["summary"].startswith("0 stale, 1 current")


# Verifies: SW-REQ-736
def test_reviews_and_approvals_hold_until_something_changes(shop):
    checks = ("suspect_clean", "approvals_current", "interface_staleness_clean")
    assert [flagged(shop, check) & {"SW-1", "INT-1"} for check in checks] == [set()] * 3
    move_on(shop)
    assert flagged(shop, "suspect_clean") >= {"SW-1", "INT-1"}
    assert flagged(shop, "approvals_current") == {"INT-1"}
    assert "INT-1" in flagged(shop, "interface_staleness_clean")


def test_a_new_review_keeps_the_approval_beside_it(shop):
    path = "proof/trace-reviews/SW-1.json"
    move_on(shop)
    assert shop.proof("trace", "review", "SW-1", *SIGNED).code == 0
    record = json.loads(shop.read(path))
    assert record["review"]["by"] == "second reviewer"
    assert holds(record["approval"], json.loads(sample("written")[path])["approval"])


def test_the_last_id_is_not_given_again(tree):
    for path, content in (sample("shop") | sample("written")).items():
        if "SW-003" not in path:
            tree.write(path, content)
    assert "SW-004" in tree.proof(*NEW).out


def test_a_waiver_holds_and_another_joins_it(shop):
    before = shop.read("proof.waivers.yaml")
    waive = ("waive", "links_resolve", "--scope", "SW-2", "--expires", "2999-01-01", *SIGNED)
    assert shop.proof(*waive).code == 0
    assert shop.read("proof.waivers.yaml").startswith(before)
    [finding] = shop.check("interface_contract_duplicates")["findings"]
    signed = {"by": "reviewer", "reason": "Read it.", "expires": "2999-01-01"}
    assert holds(finding["waiver"], signed)


def test_an_import_goes_on_from_its_mapping_and_lock(shop):
    path = "imported/specs/system/requirements/SUB-2.req.yaml"
    shop.write(path, shop.read(path).replace("printed", "printed here"))
    shop.write("sheet.csv", shop.read("sheet.csv").replace("TOP-7,Sales", "TOP-7,Till"))
    summary = shop.proof("import", "sheet.csv", "--into", "imported", "--format", "json").json()
    assert holds(summary, {"created": [], "updated": [{"id": "SUB-2", "fields": ["component"]}]})
    assert "review\ndescription: A sum shall be printed here.\ncomponent: Till" in shop.read(path)


def test_an_interrupted_edit_fails_the_audit_and_is_undone(shop):
    before = shop.contents()
    lay(shop, "interrupted")
    shop.git("reset", "HEAD~")  # A journal that was committed is never acted on.
    assert "proof recover" in json.dumps(shop.check("validate_passes")["findings"])
    assert shop.proof("recover").code == 0
    assert shop.contents() == before


@pytest.mark.parametrize("name", ["prose.json", "answers.json"])
def test_a_saved_citation_result_opens_whole(shop, name):
    saved = json.loads(shop.read(name))
    assert holds(EvalResult.from_json(shop.read(name)).to_dict(), saved)
    drawn = shop.proof("cite", "sample", name, "--size", "99", "--format", "json").out
    assert json.dumps(saved["citations"][0]["claim_text"]) in drawn
