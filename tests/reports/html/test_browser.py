"""The page in Chromium. Every test also fails on a console message or a request."""

import shutil
from urllib.parse import quote

import pytest

pytestmark = pytest.mark.browser

VIEWS = ("Findings", "Requirements", "Coverage", "Matrix", "Contracts", "Citations")
MARKUP = "<img src=x onerror=alert(1)></script><b>bold</b>&amp;"
JUNIT = """\
<testsuite name="pytest">
  <testcase classname="test_cart" name="test_total" file="test_cart.py"/>
  <testcase classname="test_cart" name="test_empty" file="test_cart.py">
    <failure message="expected 0"/>
  </testcase>
</testsuite>
"""


@pytest.fixture(scope="module")
def playwright():
    return pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")


@pytest.fixture(scope="module")
def expect(playwright):
    return playwright.expect


@pytest.fixture(scope="module")
def browser(playwright):
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if not executable:
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, tree, tmp_path):
    """Audits the tree, and opens its page from disk."""
    file, contexts, noise = tmp_path / "report.html", [], []

    def open_page(address="", *arguments, **options):
        assert "Wrote" in tree.proof("audit", "--format", "html", "-o", file, *arguments).err
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(error.stack))
        page.on("request", lambda x: x.url.split("#")[0] == file.as_uri() or noise.append(x.url))
        page.goto(file.as_uri() + address)
        page.noise = noise
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert noise == []


@pytest.fixture
def shop(tree):
    """A duplicate, a stale contract, an uncovered import and a failing test."""
    tree.configure("""
        components: {web: {paths: [web]}, cart: {paths: [cart]}}
        checks: {test_results: {report_path: report.xml}}
    """)
    criteria = [{"id": "AC-1", "text": "A total is shown.", "derived_reqs": ["SYS-REQ-001"]}]
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": criteria})
    tree.req("SYS-REQ-001", "STK-REQ-001")
    entry = {"date": "2025-02-03", "from": "draft", "to": "approved", "reason": "Agreed."}
    tree.req(
        "SW-REQ-001",
        "SYS-REQ-001",
        description="Prices add up (cart/sums.py:2-3).",
        component="cart",
        lifecycle={"change_history": [entry]},
    )
    tree.req("SW-REQ-002", "SYS-REQ-001", "SYS-REQ-404", component="web")
    tree.contract("INT-REQ-001", description="Answers within 200 ms.")
    tree.contract("INT-REQ-002", "Auth", description="Answers within 500 ms.")
    tree.contract("INT-REQ-003", "cart", "tax", "rate()")
    sums = "# Implements: SW-REQ-001, INT-REQ-003\ndef total(prices):\n    return sum(prices)\n"
    tree.write("cart/sums.py", sums)
    tree.write("web/views.py", "from cart.sums import total\n")
    marker = "# Verifies: SW-REQ-001\n"
    tree.write("test_cart.py", f"{marker}def test_total(): pass\n{marker}def test_empty(): pass\n")
    tree.write("report.xml", JUNIT)
    tree.commit()
    assert (
        tree.proof("trace", "review", "INT-REQ-003", "--by", "reviewer", "--reason", "Read.").code
        == 0
    )
    tree.write("cart/sums.py", "import math\nimport os\n\n\n" + sums + "    print(math, os)\n")
    tree.commit()
    return tree


def go(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    page.locator(f"nav [aria-current]:has-text('{view}')").wait_for()


# Verifies: SW-REQ-420
def test_without_javascript_the_verdict_and_first_steps_show(shop, visit, expect):
    page = visit(java_script_enabled=False)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Failed")
    expect(page.locator(".steps > li").first).to_be_visible()
    expect(page.locator(".steps > li").first).to_contain_text("error")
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


def test_the_copied_command_removes_the_marked_duplicate(shop, visit, expect):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.locator(".steps").get_by_role("link", name="shared by INT-REQ-001").click()
    row = page.get_by_role("row", name="description")
    expect(row.locator("mark")).to_have_text(["200", "500"])
    page.get_by_label("Keep INT-REQ-002").check()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("proof req supersede INT-REQ-001 --replacement INT-REQ-002 ")
    shop.follow(f"```console\n$ {copied.replace('…', 'reviewer')}\n```\n")
    assert shop.messages("interface_contract_duplicates") == []
    page = visit("#/requirement/INT-REQ-001")
    expect(page.locator("#view .gap")).to_contain_text("superseded, and replaced by INT-REQ-002")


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


def test_the_map_marks_faults_by_line_and_sign(shop, visit, expect):
    page = visit("#/contracts")
    drawing = page.get_by_role("group", name="Map of components")
    expect(drawing.locator(".edge title")).to_have_text(
        [
            "auth → user: INT-REQ-001, INT-REQ-002, duplicate",
            "cart → tax: INT-REQ-003, stale",
            "web → cart: uncovered",
        ]
    )
    expect(drawing.locator(".fault text")).to_have_text(["=", "Δ", "?"])
    styles = "lines => lines.map(x => getComputedStyle(x).strokeDasharray)"
    assert len(set(drawing.locator(".line").evaluate_all(styles))) == 3
    drawing.locator("a", has_text="web").click()
    expect(page.locator(".calls tbody tr")).to_contain_text(["web/views.py:1"])


def test_the_map_takes_cycles_self_calls_and_missing_parties(tree, visit, expect):
    calls = [("a", "b"), ("b", "c"), ("c", "a"), ("b", "a"), ("c", "c"), ("", "a")]
    for number, ends in enumerate(calls):
        tree.contract(f"INT-REQ-{number}", *ends)
    page = visit("#/contracts")
    expect(page.locator(".scrolls .edge")).to_have_count(6)
    expect(page.locator(".scrolls .box")).to_have_count(4)
    expect(page.get_by_text("Uncovered calls cannot be seen")).to_be_visible()


def test_a_claim_stands_beside_its_lines(tree, visit, expect):
    sums = "def total(prices):\n    return sum(prices)\n"
    tree.write("sums.py", sums)
    tree.req("SW-REQ-001", description="Prices add up, in `total` (sums.py:1-2).")
    tree.commit()
    tree.write("sums.py", "import math\nimport os\n\n" + sums)
    page = visit("#/citations?state=moved")
    claim, cited = page.locator("blockquote"), page.locator(".source")
    expect(claim.locator("mark")).to_have_text("sums.py:1-2")
    expect(cited).to_contain_text(["import math", "Now at sums.py:4-5def total"])
    box = claim.bounding_box()
    assert box["x"] + box["width"] < cited.first.bounding_box()["x"]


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
    expect(page.locator(".command", has_text="supersede")).to_contain_text("'<b>'\\''\"#?%/</b>'")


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
