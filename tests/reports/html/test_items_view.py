"""Item types, link kinds, sign-offs and mirrors in Chromium."""

import pytest

pytestmark = pytest.mark.browser


def test_items_show_their_type_and_links_their_kind(tree, visit, expect):
    tree.configure("""
        item_types: {hazard: {}}
        link_kinds: {mitigates: {leads: up}, conflicts_with: {}}
    """)
    tree.req("SYS-REQ-001", type="hazard")
    tree.req("SW-REQ-001", traces={"mitigates": ["SYS-REQ-001"], "conflicts_with": ["SW-REQ-002"]})
    tree.req("SW-REQ-002")
    page = visit("#/requirements?type=hazard")
    expect(page.locator("#view tbody td:first-child")).to_have_text(["SYS-REQ-001hazard"])
    page.get_by_role("link", name="SYS-REQ-001").click()
    page.locator("section", has_text="Links to it: mitigates").get_by_role("link").click()
    expect(page.locator("h1:focus")).to_have_text("SW-REQ-001")
    expect(page.locator("a.box .about")).to_contain_text(["(mitigates)", "(conflicts with)"])
    across = page.locator("section", has_text="Links from it: conflicts with")
    expect(across.get_by_role("link")).to_have_text(["SW-REQ-002"])


# Verifies: SW-REQ-829
@pytest.mark.parametrize("odd", ["billing#INT-REQ-001", "dsn~name~1"])
def test_an_id_with_signs_in_it_is_a_link(tree, visit, expect, odd):
    file = tree.req("SYS-REQ-001")
    file.write_text(file.read_text().replace("id: SYS-REQ-001", f"id: '{odd}'"))
    tree.contract("INT-REQ-001")
    tree.req("SW-REQ-001", odd, description=f"It is like {odd}, and not other#INT-REQ-001.")
    page = visit("#/requirement/SW-REQ-001")
    expect(page.locator(".statement a")).to_have_text([odd])
    page.locator(".statement a").click()
    expect(page.locator("h1:focus")).to_have_text(odd)
    page.reload()
    expect(page.locator("#view h1")).to_have_text(odd)


# Verifies: SW-REQ-828
def test_approvals_and_verdicts_show_who_vouched_and_what_is_lacking(tree, visit, expect):
    tree.configure("approvals: [{approvers: 2, roles: [safety]}]")
    fields = {"status": "review", "verification_methods": ["inspection", "analysis"]}
    tree.req("SYS-REQ-001", description="It warns.", **fields)
    signed = ("SYS-REQ-001", "--reason", "Agreed.", "--by")
    assert tree.proof("req", "approve", *signed, "assessor", "--role", "safety").code == 0
    tree.commit()
    tree.req("SYS-REQ-001", description="It warns loudly.", **fields)
    tree.write("label.txt", "Hot.")
    assert tree.proof("req", "approve", *signed, "architect").code == 0
    verdict = ("--method", "inspection", "--verdict", "pass", "--evidence", "label.txt")
    assert tree.proof("req", "verify", *signed, "qa", *verdict).code == 0
    tree.write("label.txt", "Cold.")
    page = visit("#/requirement/SYS-REQ-001")
    approvals = page.locator("section:has(> h2:text('Approvals'))")
    expect(approvals.locator("tbody tr")).to_contain_text(
        ["staleassessor as safety", "currentarchitect"]
    )
    expect(approvals.locator(".gap")).to_contain_text("1 more approver and approval as safety")
    expect(approvals.locator("pre mark").last).to_contain_text("loudly")
    verdicts = page.locator("section:has(> h2:text('Verification'))")
    expect(verdicts.get_by_role("row", name="inspection stale")).to_contain_text(
        "label.txt changed"
    )
    expect(verdicts).to_contain_text("analysis missing")
    page.get_by_role("link", name="Matrix").click()
    expect(page.locator(".matrix")).to_contain_text("inspection stale")


def test_a_mirror_shows_its_folders_what_is_next_and_what_drifted(tree, visit, expect):
    tree.configure("""
        components: {js: {paths: [js]}, py: {paths: [py]}}
        mirrors: {cart: {old: js, new: py}}
    """)
    tree.req("SW-REQ-001")
    tree.write("js/cart/net.js", "function netPrice(gross) { return gross / 1.2 }\n")
    tree.write("js/tax/due.js", "function rate() { return 2 }\nfunction due() { return rate() }\n")
    tree.write("py/cart/net.py", "def net_price(gross):\n    return gross / 1.2\n")
    review = tree.proof("mirror", "review", "cart", "--all", "--by", "porter", "--reason", "Read.")
    assert review.code == 0
    tree.commit()
    tree.write("js/cart/net.js", "function netPrice(gross) { return gross / 1.25 }\n")
    page = visit("#/mirrors")
    expect(page.locator(".coverage .share")).to_contain_text(["1 of 1", "0 of 2", "1 of 3"])
    expect(page.locator("section", has_text="To port next").locator("td.mono")).to_have_text(
        ["js/tax/due.js:rate"]
    )
    row = page.locator("[data-row]").first
    expect(row).to_contain_text("drifted")
    expect(row.locator("mark").last).to_contain_text("1.25")
    expect(row).to_contain_text("Bring the change to py/cart/net.py:1")
