"""The map of components in Chromium."""

import pytest

pytestmark = pytest.mark.browser

SIGNED = ("--by", "reviewer", "--reason", "Read.")
STOCK = """\
service Stock { rpc Count(Part) returns (Level); }
message Part { string name = 1; }
message Level { int32 left = 1; }
"""


def test_the_map_marks_faults_by_line_and_sign(shop, visit, expect):
    page = visit("#/contracts", "--check", "interface_contract_duplicates")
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
    drawing.locator(".box", has_text="web").click()
    expect(page.locator(".calls tbody tr")).to_contain_text(["web/views.py:1"])


def test_the_map_takes_cycles_self_calls_and_missing_parties(tree, visit, expect):
    calls = [("a", "b"), ("b", "c"), ("c", "a"), ("b", "a"), ("c", "c"), ("", "a")]
    for number, ends in enumerate(calls):
        tree.contract(f"INT-REQ-{number}", *ends)
    page = visit("#/contracts")
    expect(page.locator(".pane .edge")).to_have_count(6)
    expect(page.locator(".pane .box")).to_have_count(4)
    page.get_by_text("on what the map cannot show").click()
    expect(page.get_by_text("Uncovered calls cannot be seen")).to_be_visible()


@pytest.fixture
def stock(tree):
    """Two reviewed contracts with no witness. The operation of the second does not exist."""
    tree.configure("components: {web: {}, till: {}, stock: {provides: [stock.proto]}}")
    tree.write("stock.proto", STOCK)
    tree.req("STK-REQ-001")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    for number, caller, operation in ((1, "web", "Count"), (2, "till", "Cuont")):
        up = {"satisfies": ["SYS-REQ-001"]}
        tree.contract(f"INT-REQ-{number}", caller, "stock", f"Stock/{operation}", traces=up)
    tree.write("calls.py", "# Implements: INT-REQ-1, INT-REQ-2\ndef call(): pass\n")
    tree.write("test_calls.py", "# Verifies: INT-REQ-1, INT-REQ-2\ndef test_call(): pass\n")
    tree.commit()
    assert tree.proof("trace", "review", "--all", *SIGNED).code == 0
    return tree


# Verifies: SW-REQ-820
def test_every_finding_on_a_contract_is_on_its_edge_and_in_its_row(stock, visit, expect):
    page = visit("#/contracts")
    report = stock.proof("audit", "--format", "json").json()
    findings = [finding for check in report["checks"] for finding in check["findings"]]
    for name in ("INT-REQ-1", "INT-REQ-2"):
        links = page.get_by_role("row", name=name).locator(".mark a").all()
        shown = {link.get_attribute("href").partition("=")[2] for link in links}
        assert shown == {x["fingerprint"] for x in findings if name in x["requirements"]} != set()
    expect(page.locator(".calls")).not_to_contain_text("✓")
    edge = page.locator(".fault", has_text="till → stock")
    assert {"∅", "W"} <= set(edge.locator("text").all_text_contents())
    expect(page.locator(".fault", has_text="web → stock").locator("text")).to_have_text(["W"])
    edge.click()
    expect(page.locator(".calls [data-row]")).to_have_text(["INT-REQ-2"])
    page.locator(".calls").get_by_role("link", name="unknown operation").click()
    expect(page.locator(".finding[open]")).to_contain_text("Cuont")


def test_a_contract_with_no_finding_is_plain_and_a_waived_one_says_so(stock, visit, expect):
    stock.write("test_both.py", "# INT-REQ-1:integration:integration\ndef test_both(): pass\n")
    assert stock.proof("trace", "review", "--all", *SIGNED).code == 0
    waiver = ("interface_signature_resolves", "--scope", "INT-REQ-2", "--expires", "2999-01-01")
    assert stock.proof("waive", *waiver, *SIGNED).code == 0
    page = visit("#/contracts")
    expect(page.get_by_role("row", name="INT-REQ-1")).to_contain_text("✓reviewed")
    expect(page.locator(".pane .edge.covered title")).to_have_text("web → stock: INT-REQ-1")
    expect(page.locator(".fault title")).to_contain_text("waived")


def test_a_change_to_an_api_shows_on_its_contract(stock, visit, expect):
    stock.write("stock.proto", STOCK.replace("int32", "string"))
    page = visit("#/contracts?fault=breaking")
    expect(page.locator(".fault.error:not(.faded)")).to_contain_text("web → stock")
    page.get_by_role("link", name="1 API change").click()
    expect(page.locator("section", has_text="Changes to its operations")).to_contain_text(
        "type changed from int32 to string"
    )


def test_a_change_that_may_break_is_not_called_breaking(stock, visit, expect):
    stock.write("stock.proto", STOCK.replace("name = 1;", "name = 1; reserved 2;"))
    assert stock.proof("trace", "review", "--all", *SIGNED).code == 0
    stock.write("stock.proto", STOCK)
    row = visit("#/contracts").get_by_role("row", name="INT-REQ-1")
    expect(row).to_contain_text("may break")
    expect(row).not_to_contain_text("breaking")


def test_a_consumer_in_another_repository_is_on_the_map(stock, make_tree, visit, expect):
    shop = make_tree("shop")
    shop.contract("INT-REQ-1", "kiosk", "stock", "Stock/Count", description="The kiosk counts.")
    shop.contract("INT-REQ-2", "kiosk", "printer", "print()")
    stock.configure("""
        components: {web: {}, till: {}, stock: {provides: [stock.proto]}}
        repositories: {shop: {path: ../shop}}
    """)
    stock.commit()
    stock.write("stock.proto", STOCK.replace("int32", "string"))
    page = visit("#/contracts", "--since", "HEAD")
    expect(page.locator("#view .gap")).to_have_count(0)
    expect(page.locator(".fault.error", has_text="kiosk → stock")).to_contain_text("breaking")
    expect(page.locator(".box", has_text="printer")).to_have_count(0)
    page.locator(".calls").get_by_role("link", name="shop#INT-REQ-1", exact=True).click()
    expect(page.locator(".statement")).to_have_text("The kiosk counts.")
    expect(page.locator("#view")).to_contain_text("It belongs to the repository shop")
    expect(page.locator("section", has_text="Changes to its operations")).to_contain_text("int32")
    page.locator(".finding summary").first.click()
    expect(page.locator(".related").get_by_role("link", name="shop#INT-REQ-1")).to_be_visible()


def test_forty_components_fit_can_be_read_and_zoom(forty, visit, expect):
    page = visit("#/contracts", viewport={"width": 1280, "height": 800})
    pane, picture = page.locator(".pane"), page.locator(".pane svg")
    expect(pane.locator(".box")).to_have_count(40)
    faults = pane.evaluate("""pane => {
        const holds = (a, b) => a.left <= b.left && a.right >= b.right
            && a.top <= b.top && a.bottom >= b.bottom;
        const frame = (x) => x.getBoundingClientRect();
        return [...pane.querySelectorAll(".box text")].filter((text) => {
            const box = frame(text.parentNode.querySelector("rect"));
            const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
            return size < 11 || !holds(frame(pane), box) || !holds(box, frame(text));
        }).map((text) => text.textContent);
    }""")
    assert faults == []

    fitted = picture.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert picture.bounding_box()["width"] == pytest.approx(1.4 * fitted, abs=1)
    left, address = pane.evaluate("x => x.scrollLeft"), page.url
    page.mouse.move(700, 500)
    page.mouse.down()
    page.mouse.move(640, 500, steps=3)
    page.mouse.up()
    assert (pane.evaluate("x => x.scrollLeft"), page.url) == (left + 60, address)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(pane).not_to_have_css("--zoom", "1.4")
    assert picture.bounding_box()["width"] > 1.5 * fitted
    page.get_by_role("button", name="Fit").click()
    assert picture.bounding_box()["width"] == fitted


def test_pointing_and_searching_pick_out_a_component(forty, visit, expect):
    page = visit("#/contracts")
    page.locator(".box", has_text="job-worker").hover()
    meant = page.locator(".edge.meant title").all_text_contents()
    assert meant and all("job-worker" in title for title in meant)
    page.get_by_role("searchbox").fill("job-worker")
    expect(page.locator(".pane .edge:not(.faded) title")).to_have_text(meant)
    page.locator(".box", has_text="job-worker").click()
    expect(page.locator(".pane .edge title")).to_have_text(meant)


def test_a_system_too_large_to_draw_has_a_map_for_each_component(tree, visit, expect):
    for number in range(81):
        tree.contract(f"INT-REQ-{number}", f"part{number}", f"part{number + 1}")
    page = visit("#/contracts")
    expect(page.get_by_text("too many calls to draw")).to_be_visible()
    page.get_by_label("Component").select_option("part7")
    expect(page.locator(".box text")).to_have_text(["part6", "part7", "part8"])
