"""The page in Firefox. Playwright drives only its own build of it, so these use Selenium."""

import shutil

import pytest

pytestmark = pytest.mark.browser

VIEWS = ("findings", "requirements", "coverage", "matrix", "contracts", "citations")


@pytest.fixture(scope="module")
def firefox():
    webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium is not installed")
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (binary and (driver := shutil.which("geckodriver"))):
        pytest.skip("there is no firefox or no geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1280, 900)
        browser.implicitly_wait(20)
        yield browser


class Tab:
    def __init__(self, browser):
        self.browser, self.run = browser, browser.execute_script

    def one(self, selector):
        """Waits for it."""
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        self.one(selector)
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map(x => x.textContent)", selector
        )

    def width(self, selector):
        return self.run("return arguments[0].getBoundingClientRect().width", self.one(selector))


@pytest.fixture
def show(firefox, tree, tmp_path):
    """Audits the tree, and opens its page from disk. An error in the script fails the test."""

    def open_page(address):
        file = tmp_path / "report.html"
        assert "Wrote" in tree.proof("audit", "--format", "html", "-o", file).err
        firefox.get(file.as_uri() + address)
        firefox.execute_script("""
            window.noise = [];
            addEventListener("error", (event) => noise.push(event.message));
            addEventListener("securitypolicyviolation", (event) => noise.push(event.sample));
        """)
        return Tab(firefox)

    yield open_page
    assert firefox.execute_script("return window.noise") == []


def test_every_view_is_drawn_in_the_colours_of_the_page(shop, show):
    tab = show("")
    assert "Failed" in tab.one("h1").text
    assert tab.one("body").value_of_css_property("background-color") == "rgb(253, 252, 250)"
    for view in VIEWS:
        tab.one(f"nav a[href='#/{view}']").click()
        tab.one(f"nav a[href='#/{view}'][aria-current]")
        assert tab.one("#view h1").text == view.title()
        assert tab.texts("#view [data-row]")
        tab.run("dispatchEvent(new Event('beforeprint'))")
        assert tab.run("return document.documentElement.scrollWidth <= innerWidth")


def test_the_map_fits_can_be_read_and_zooms(forty, show):
    tab = show("#/contracts")
    assert len(tab.texts(".box")) == 40
    assert "=" in tab.texts(".fault text")
    fitted = tab.width(".pane svg")
    assert fitted <= tab.width(".pane")
    assert (
        tab.run("const x = arguments[0]; return x.scrollHeight - x.clientHeight", tab.one(".pane"))
        == 0
    )
    assert tab.run("return arguments[0].getScreenCTM().a", tab.one(".box text")) * 12 >= 11
    tab.one("[aria-label='Zoom in']").click()
    assert tab.width(".pane svg") == pytest.approx(1.4 * fitted, abs=1)
    tab.one("[aria-label='Fit']").click()
    tab.one(".box text").click()
    tab.one("select[name=component] option[value='account-api']:checked")
    assert len(tab.texts(".box")) < 40


def test_back_finds_the_chosen_twin_and_its_quoted_command(shop, show):
    tab = show("#/findings?check=interface_contract_duplicates")
    tab.one("[aria-label='Keep INT-REQ-002']").click()
    tab.one("#view [name='--by']").send_keys("reviewer")
    tab.one("#view [name='--reason']").send_keys("It's one call.")
    tab.one(".comparison a").click()
    tab.one(".statement")
    tab.browser.back()
    assert tab.texts("#view .command code") == [
        "proof req supersede INT-REQ-001 --replacement INT-REQ-002 --merge "
        "--by reviewer --reason 'It'\\''s one call.'"
    ]
    tab.one("#view .command button").click()
    assert tab.texts("#announcer:not(:empty)") == ["Copied"]


def test_back_finds_a_long_list_where_it_was_and_counts_follow_the_search(tree, show):
    for number in range(1, 121):
        tree.req(f"SW-REQ-{number:03}")
    tab = show("#/requirements")
    tab.one(".more button").click()
    link = "a[href$='SW-REQ-100']"
    position = tab.run("arguments[0].scrollIntoView(); return scrollY", tab.one(link))
    tab.one(link).click()
    tab.one(".statement")
    tab.browser.back()
    tab.one(link)
    assert tab.run("return scrollY") == position > 1000
    tab.one("input[type=search]").send_keys("req-11")
    assert tab.texts("[name=level] option")[1] == "software (10)"


def test_a_citation_shows_its_lines_then_and_now(drifted, show):
    tab = show("#/citations?state=edited")
    assert [x.strip() for x in tab.texts("#view pre mark")] == ["return 0.19", "return 0.21"]
    assert tab.one("blockquote").rect["x"] < tab.one(".source").rect["x"]
