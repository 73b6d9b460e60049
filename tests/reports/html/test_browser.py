"""The page in Chromium."""

from urllib.parse import quote

import pytest

pytestmark = pytest.mark.browser

VIEWS = ("Findings", "Requirements", "Coverage", "Matrix", "Contracts", "Citations")
MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>&amp;"


def go(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    page.locator(f"nav [aria-current]:has-text('{view}')").wait_for()


# Verifies: SW-REQ-420
def test_without_javascript_the_verdict_and_first_steps_show(shop, visit, expect):
    page = visit(java_script_enabled=False)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Failed")
    expect(page.locator(".steps > li").first).to_be_visible()
    expect(page.locator(".steps > li").first).to_contain_text("clears")
    expect(page.locator("nav")).to_be_hidden()


# Verifies: SW-REQ-424
def test_findings_are_filtered_and_the_filters_survive_a_reload(shop, visit, expect):
    page = visit()
    go(page, "Findings")
    findings = page.locator(".finding")
    page.get_by_label("Severity").select_option("error")
    expect(findings.locator("summary .state").filter(has_not_text="error")).to_have_count(0)
    page.get_by_role("searchbox").fill("sys-req-404")
    page.reload()
    expect(findings).to_have_count(1)
    expect(findings.locator("pre mark")).to_have_text("- SYS-REQ-404")
    page.get_by_label("Check").select_option("interface_contract_duplicates")
    expect(page.get_by_text("No finding matches.")).to_be_visible()


# Verifies: SW-REQ-424
def test_a_requirement_shows_its_traces_and_leads_to_its_neighbours(shop, visit, expect):
    page = visit("#/requirement/SW-REQ-001")
    expect(page.locator(".statement")).to_contain_text("Prices add up")
    expect(page.locator(".history")).to_contain_text("2025-02-03draft → approvedAgreed.")
    expect(page.locator(".file li")).to_contain_text(
        ["total", "test_empty✗failedexpected 0", "test_total✓passed"]
    )
    page.locator("svg a", has_text="SYS-REQ-001").click()
    expect(page.locator(".relatives .id")).to_have_text(["STK-REQ-001", "SW-REQ-001", "SW-REQ-002"])
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("SW-REQ-001")
    page.evaluate("location.hash = '#/requirement/INT-REQ-003'")
    expect(page.locator("#view .gap")).to_contain_text("suspect: code cart/sums.py:total changed")
    expect(page.locator(".history")).to_contain_text("reviewed by reviewerRead.")


def test_coverage_is_that_of_the_command_and_leads_to_its_gaps(shop, visit, expect):
    page = visit("#/coverage")
    total = shop.proof("trace", "coverage", "--format", "json").json()["total"]
    shares = [total[aspect] for aspect in ("implemented", "verified", "passed")]
    expected = [f"{x['percent']:g}%{x['covered']} of {x['needed']}" for x in shares]
    expect(page.locator(".total .share")).to_have_text(expected)
    page.get_by_role("row", name="software").get_by_role("link", name="1 of 2").first.click()
    expect(page.locator(".matrix [data-row]")).to_have_text(["SW-REQ-002"])


def test_every_view_is_reached_by_keyboard(shop, visit, expect):
    page = visit()
    focused, keys = page.locator(":focus"), page.keyboard
    keys.press("Tab")
    expect(focused).to_have_text("Skip to content")
    for position, view in enumerate(VIEWS):
        page.locator("#skip").focus()
        for _ in range(position + 3):
            keys.press("Tab")
        keys.press("Enter")
        expect(page.locator("h1:focus")).to_have_text(view)
    go(page, "Findings")
    keys.type("jjk")
    keys.press("Enter")
    expect(page.locator(".finding").first.locator(".command")).to_be_visible()
    go(page, "Overview")
    keys.type("/sw-req-002")
    keys.press("Enter")
    keys.press("Enter")
    expect(page.locator("h1:focus")).to_have_text("SW-REQ-002")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("sw-req-002")


# Verifies: SW-REQ-421
def test_markup_in_a_description_id_or_path_stays_text(tree, visit, expect):
    odd_id, path = "<b>'\"#?%/</b>", "<img src=x onerror=alert(1)>.py"
    tree.write("proof.yaml", tree.read("proof.yaml").replace("sample", f"'{MARKUP}'"))
    for name, identifier in (("odd", odd_id), ("__proto__", "__proto__")):
        file = tree.contract(name, MARKUP, signature=MARKUP, description=MARKUP, component=MARKUP)
        quoted = identifier.replace("'", "''")
        file.write_text(file.read_text().replace(f"id: {name}", f"id: '{quoted}'"))
    tree.req("SW-REQ-001", odd_id, "constructor", description=f"{MARKUP} (a.py:1)")
    tree.write(path, f"# Implements: SW-REQ-001, SW-REQ-404\ndef f(): return '{MARKUP}'\n")
    tree.write("a.py", f"x = '{MARKUP}'\n")
    page = visit()
    addresses = [f"#/{view.lower()}" for view in ("", *VIEWS)]
    addresses += [f"#/requirement/{quote(x, safe='')}" for x in (odd_id, "__proto__", "SW-REQ-001")]
    for address in addresses:
        page.goto(page.url.split("#")[0] + address)
        page.reload()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        expect(page.locator("main > :not([hidden])")).to_contain_text(MARKUP)
        expect(page.locator("img, b:text-is('bold')")).to_have_count(0)
    expect(page.locator(".file h3")).to_have_text(path)
    page.locator(".relatives").get_by_role("link", name=odd_id).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(odd_id)
    page.locator(".finding", has_text="shared by").locator("summary").click()
    page.get_by_label("Keep __proto__").check()
    expect(page.locator("#view .command", has_text="supersede")).to_contain_text(
        "'<b>'\\''\"#?%/</b>'"
    )


def test_the_policy_refuses_markup_and_foreign_styles(tree, visit):
    tree.req("STK-REQ-001")
    page = visit()
    with pytest.raises(Exception, match="TrustedHTML"):
        page.evaluate("document.body.innerHTML = '<b>x</b>'")
    page.evaluate("document.body.setAttribute('style', 'display: none')")
    assert page.get_by_role("heading", level=1).is_visible()
    assert any("Content Security Policy" in message for message in page.noise)
    page.noise.clear()


def test_a_narrow_screen_never_scrolls_sideways(shop, visit):
    page = visit(viewport={"width": 360, "height": 700})
    for view in ("", *VIEWS, "requirement/SW-REQ-001", "requirement/INT-REQ-001"):
        page.evaluate("x => location.hash = x", f"#/{view.lower() if view in VIEWS else view}")
        page.reload()
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_the_theme_follows_the_system_until_chosen_and_paper_is_white(tree, visit, expect):
    tree.req("STK-REQ-001")
    page = visit(color_scheme="dark")
    body, dark = page.locator("body"), "rgb(22, 24, 28)"
    expect(body).to_have_css("background-color", dark)
    page.get_by_role("button", name="Theme").click()
    expect(body).not_to_have_css("background-color", dark)
    page.get_by_role("button", name="Theme").click()
    expect(body).to_have_css("background-color", dark)
    page.emulate_media(media="print")
    expect(body).to_have_css("color", "rgb(31, 35, 40)")
    expect(page.locator("nav")).to_be_hidden()


def test_long_lists_are_searched_and_printed_whole(tree, visit, expect):
    for number in range(1, 121):
        tree.req(f"SW-REQ-{number}", description=f"Like SW-REQ-120, for Zürich {number}.")
    page = visit("#/requirements")
    rows = page.locator("[data-row]")
    expect(rows).to_have_count(50)
    page.get_by_role("searchbox").fill("119. ZÜRICH")
    expect(rows).to_have_text(["SW-REQ-119"])
    page.get_by_role("searchbox").fill("sw-req-120")
    expect(rows.first).to_have_text("SW-REQ-120")
    page.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(120)
    page.reload()
    page.evaluate(
        "addEventListener('beforeprint', () => "
        "window.printed = document.querySelectorAll('[data-row]').length)"
    )
    page.pdf()
    assert page.evaluate("window.printed") == 120


# Verifies: SW-REQ-423
def test_views_say_what_could_not_be_worked_out(shop, visit, expect):
    shop.configure("components: {web: {aliases: [cart]}, cart: {}}")
    shop.write("report.xml", "<testsuite><testcase")
    page = visit("", "--test-report", "report.xml")
    for view, gap in (("Matrix", "Test results"), ("Contracts", "Contracts")):
        go(page, view)
        expect(page.locator("#view .gap").first).to_contain_text(f"{gap} could not be worked out")
    go(page, "Coverage")
    expect(page.get_by_role("row", name="software")).to_be_visible()


def test_empty_views_and_wrong_addresses_get_an_answer(tree, visit, expect):
    tree.req("STK-REQ-001")
    page = visit()
    for address, answer in (
        ("findings?check=other", "No finding matches."),
        ("requirement/STK-REQ-001", "Nothing links to it"),
        ("coverage", "By level"),
        ("contracts", "There are no calls."),
        ("citations", "There are no citations."),
        ("findings?id=0", "no such finding"),
        ("requirement/%E0", "%E0 is not in this audit"),
        ("constructor", "What to do first"),
    ):
        page.evaluate("x => location.hash = x", f"#/{address}")
        expect(page.locator("main > :not([hidden])")).to_contain_text(answer)


# Verifies: SW-REQ-824
def test_counts_beside_filters_follow_the_search_and_the_other_filters(shop, visit, expect):
    page = visit("#/requirements")
    levels = page.get_by_label("Level").locator("option")
    components = page.get_by_label("Component").locator("option")
    expect(levels).to_contain_text(["stakeholder (1)", "software (2)", "interface (3)"])
    page.get_by_role("searchbox").fill("prices")
    expect(levels).to_contain_text(["stakeholder (0)", "software (1)", "interface (0)"])
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Component").select_option("web")
    expect(levels).to_contain_text(["stakeholder (0)", "software (1)", "interface (0)"])
    expect(components).to_contain_text(["cart (1)", "web (1)"])


def test_coverage_opens_on_its_gap_and_can_be_sorted(tree, visit, expect):
    for number in range(60):
        tree.req(f"SW-REQ-{number}", component=f"part{number}")
    marked = ", ".join(f"SW-REQ-{number}" for number in range(60) if number != 57)
    tree.write("app.py", f"# Implements: {marked}\ndef run(): pass\n")
    tree.write("test_app.py", f"# Verifies: {marked}\ndef test_run(): pass\n")
    page = visit("#/coverage")
    first = page.locator("table:has(.sort) tbody th").first
    expect(first).to_have_text("part57")
    expect(first).to_be_in_viewport()
    for top in ("part0", "part59"):
        page.get_by_role("button", name="Component").click()
        expect(first).to_have_text(top)
    page.reload()
    expect(first).to_have_text("part59")
    page.get_by_role("button", name="Linked to tests").click()
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Linked to tests")
    first.get_by_role("link").click()
    expect(page.locator(".matrix [data-row]")).to_have_text(["SW-REQ-57"])


# Verifies: SW-REQ-823
def test_back_finds_the_list_as_long_and_as_far_down_as_it_was(tree, visit, expect):
    for number in range(1, 121):
        tree.req(f"SW-REQ-{number:03}")
    page = visit("#/requirements")
    page.get_by_role("button", name="Show more").click()
    link = page.get_by_role("link", name="SW-REQ-100")
    link.scroll_into_view_if_needed()
    position = page.evaluate("scrollY")
    assert position > 1000
    link.click()
    expect(page.locator("h1:focus")).to_have_text("SW-REQ-100")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == position
    page.reload()
    expect(page.locator("[data-row]")).to_have_count(120)
    assert page.evaluate("scrollY") == position
    go(page, "Coverage")
    go(page, "Requirements")
    expect(page.locator("[data-row]")).to_have_count(50)


def test_back_finds_the_overview_where_it_was(shop, visit, expect):
    page = visit()
    link = page.locator(".checks a").last
    link.scroll_into_view_if_needed()
    position = page.evaluate("scrollY")
    assert position > 0
    link.click()
    expect(page.locator("h1:focus")).to_have_text("Findings")
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == position


def test_back_finds_the_open_finding_the_chosen_twin_and_the_reason(shop, visit, expect):
    page = visit("#/findings")
    finding = page.locator(".finding", has_text="shared by")
    finding.locator("summary").click()
    page.get_by_label("Keep INT-REQ-002").check()
    finding.get_by_label("Reason").fill("Same call.")
    finding.locator(".comparison").get_by_role("link", name="INT-REQ-001").click()
    expect(page.locator("h1:focus")).to_have_text("INT-REQ-001")
    page.go_back()
    expect(page.get_by_label("Keep INT-REQ-002")).to_be_checked()
    expect(finding.locator(".command")).to_contain_text("INT-REQ-002 --merge --reason 'Same call.'")
