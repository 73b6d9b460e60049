"""Chromium, in which a test also fails on a console message or a request, and projects to see."""

import random
import shutil

import pytest

AREAS = (
    "account",
    "basket",
    "catalog",
    "delivery",
    "email",
    "fraud",
    "gift",
    "help",
    "invoice",
    "job",
)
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
    tree.commit()
    assert (
        tree.proof("trace", "review", "INT-REQ-003", "--by", "reviewer", "--reason", "Read.").code
        == 0
    )
    tree.write("cart/sums.py", "import math\nimport os\n\n\n" + sums + "    print(math, os)\n")
    tree.write("report.xml", JUNIT)
    tree.commit()
    return tree


@pytest.fixture
def forty(tree):
    """Forty components with long names, 75 edges, a cycle and a duplicate."""
    chance = random.Random(4)
    names = [f"{a}-{b}" for a in AREAS for b in ("api", "worker", "gateway", "reconciliation")]
    edges = {(chance.randrange(max(0, x - 14), x), x) for x in range(1, 40)} | {(9, 20), (20, 9)}
    while len(edges) < 75:
        edges.add(tuple(sorted(chance.sample(range(40), 2))))
    for number, (caller, callee) in enumerate([*sorted(edges), (0, 1)]):
        tree.contract(f"INT-REQ-{number}", names[caller], names[callee])
    return tree


@pytest.fixture
def drifted(tree):
    """Citations of one file: moved, moved and wrong, and edited."""
    code = "def total(prices):\n    return sum(prices)\n\n\ndef rate():\n    return 0.19\n"
    tree.req("SW-REQ-001")
    tree.write("sums.py", code)
    tree.write(
        "docs/guide.md",
        """\
        **Sums:** prices *add up*, in `total` (sums.py:1-2).

        The tax is in `rate` (sums.py:1-2).

        The tax is 19% (sums.py:5-6).
        """,
    )
    tree.commit()
    tree.write("sums.py", "import math\nimport os\n\n" + code.replace("0.19", "0.21"))
    tree.commit()
    return tree
