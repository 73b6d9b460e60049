"""What the page says to do, and the commands that it gives, in Chromium."""

import subprocess

import pytest

import proofaudit

pytestmark = pytest.mark.browser

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def run_copied(tree, page, within):
    within.get_by_role("button", name="Copy").click()
    within.get_by_role("button", name="Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    subprocess.run(["sh", "-ec", copied], cwd=tree.root, stdin=subprocess.DEVNULL, check=True)


# Verifies: SW-REQ-822
def test_the_copied_command_has_the_author_and_the_reason_as_typed(shop, visit, expect):
    reason = """It's "the same" call, k/j; $HOME `pwd` \\ ü!"""
    page = visit(permissions=CLIPBOARD)
    page.locator("#overview").get_by_role("link", name="interface_contract_duplicates").click()
    row = page.get_by_role("row", name="description")
    expect(row.locator("mark")).to_have_text(["200", "500"])
    page.get_by_label("Keep INT-REQ-002").check()
    finding = page.locator(".finding")
    expect(finding.locator(".command code")).to_have_text(
        "proof req supersede INT-REQ-001 --replacement INT-REQ-002 --merge"
    )
    finding.get_by_label("Your name").fill("reviewer <r@example.invalid>")
    finding.get_by_label("Reason").press_sequentially(reason)
    run_copied(shop, page, finding)
    assert shop.messages("interface_contract_duplicates") == []
    page = visit("#/requirement/INT-REQ-001")
    expect(page.locator("#view .gap")).to_contain_text("superseded, and replaced by INT-REQ-002")
    expect(page.locator(".history")).to_contain_text("by reviewer <r@example.invalid>")
    item = proofaudit.load(shop.root).requirements["INT-REQ-001"]
    assert item.get("lifecycle", "change_history")[0]["reason"] == reason


def test_three_twins_share_one_pair_of_fields(tree, visit):
    for number in (1, 2, 3):
        tree.contract(f"INT-REQ-{number}")
    page = visit("#/findings?check=interface_contract_duplicates", permissions=CLIPBOARD)
    page.get_by_label("Keep INT-REQ-2").check()
    finding = page.locator(".finding")
    finding.get_by_label("Your name").fill("reviewer")
    finding.get_by_label("Reason").fill("One call.")
    run_copied(tree, page, finding)
    assert tree.messages("interface_contract_duplicates") == []


# Verifies: SW-REQ-826
def test_the_steps_are_those_of_the_audit_and_lead_to_what_they_clear(shop, visit, expect):
    steps = shop.proof("audit", "--format", "json").json()["steps"]
    page = visit(permissions=CLIPBOARD)
    shown = page.locator(".steps > li")
    ranks = [int(x.get_attribute("value")) for x in shown.all()]
    assert sorted(ranks) == list(range(1, len(steps) + 1))
    assert ranks[:4] == [1, 2, 3, 4]
    expect(shown.locator(".check-id")).to_have_text([steps[x - 1]["check"] for x in ranks])
    shown.first.locator("h3 a").click()
    expect(page.locator(".finding")).to_have_count(len(steps[0]["clears"]))
    page.go_back()
    page.locator(".later summary").click()
    review = shown.filter(has_text="proof trace review").first
    review.get_by_label("Your name").fill("reviewer")
    review.get_by_label("Reason").fill("It still holds.")
    expect(shown.filter(has_text="supersede").locator("code").last).to_contain_text("--by reviewer")
    assert shop.messages("suspect_clean")
    run_copied(shop, page, review)
    assert shop.messages("suspect_clean") == []


def test_a_stand_in_must_be_filled_in_before_the_command_is_copied(tree, visit, expect):
    tree.req("SYS-REQ-001")
    tree.write("app.py", "# Implements: SYS-REQ-001\ndef run(): pass\n")
    tree.commit()
    tree.write("app.py", "def run(): pass\n")
    page = visit("#/findings?check=nothing_lost", "--since", "main", permissions=CLIPBOARD)
    waive = page.locator("#view .runnable", has_text="proof waive").first
    expect(waive.get_by_role("button", name="Copy")).to_be_disabled()
    for label, text in (("expires", "2999-01-01"), ("Your name", "reviewer"), ("Reason", "Gone.")):
        waive.get_by_label(label).fill(text)
    run_copied(tree, page, waive)
    assert "1 waived" in tree.proof("audit", "--since", "main", "--check", "nothing_lost").out


def test_a_finding_leads_to_its_cause_and_back(tree, visit, expect):
    tree.req("SYS-REQ-001")
    tree.req("SW-REQ-001", "SYS-REQ-001")
    tree.req("SW-REQ-002", "SYS-REQ-001")
    tree.write("app.py", "# Implements: SW-REQ-001\ndef run(): pass\n")
    tree.write("test_app.py", "# Verifies: SW-REQ-001, SW-REQ-002\ndef test_run(): pass\n")
    page = visit("#/findings?check=coverage_met&kind=consequence")
    page.locator(".kin", has_text="It follows from").get_by_role("link").first.click()
    expect(page.locator(".message")).to_contain_text("SW-REQ-002")
    expect(page.locator(".kin", has_text="These follow")).to_contain_text("SYS-REQ-001")


# Verifies: SW-REQ-827
def test_loosenings_and_blind_spots_stand_under_the_verdict(shop, visit, expect):
    shop.configure("""
        components: {web: {paths: [web]}, cart: {paths: [cart]}}
        checks: {test_results: {report_path: absent.xml}, links_resolve: {severity: info}}
    """)
    page = visit("", "--since", "main")
    loosened, blind = (page.get_by_role("region", name=x) for x in ("Loosenings", "Blind spots"))
    expect(loosened).to_contain_text("links_resolve")
    expect(loosened).to_be_in_viewport()
    expect(blind).to_be_in_viewport()
    blind.get_by_role("link", name="absent.xml").first.click()
    expect(page.locator(".message")).to_contain_text("Could not look")
