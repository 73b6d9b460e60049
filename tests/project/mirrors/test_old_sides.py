import pytest

CONFIG = """
components:
  js: {paths: [js/lib]}
  py: {paths: [py/shop]}
mirrors:
  shop: {old: js, new: py}
"""


def covered(tree):
    return tree.check("coverage_met")["summary"]


# Verifies: SW-REQ-776
@pytest.mark.parametrize("test", ["js/lib/cart.test.js", "js/test/cart.js", "test/cart.js"])
def test_coverage_counts_the_new_side_on_its_own(tree, test):
    tree.configure(CONFIG)
    tree.req("SW-REQ-001")
    tree.write("js/lib/cart.js", "// Implements: SW-REQ-001\nfunction total() {}\n")
    tree.write(test, "// Verifies: SW-REQ-001\ntest('total', () => {})\n")
    tree.write("py/shop/cart.py", "def total(): pass\n")
    assert covered(tree) == "0 of 1 verified, 0 of 1 implemented"
    tree.write("py/shop/cart.py", "# Implements: SW-REQ-001\ndef total(): pass\n")
    tree.write("test/test_cart.py", "# Verifies: SW-REQ-001\ndef test_total(): pass\n")
    assert covered(tree) == "1 of 1 verified, 1 of 1 implemented"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{old: js, new: pi}", "pi is not a component"),
        ("{old: js, new: JS}", "are the same component"),
        ("{old: js}", "has no `new`"),
        ("{old: js, new: py, case: {}}", "did you mean cases?"),
        ("{old: js, new: py, cases: {old: a, new: ./a}}", "would always agree"),
        ("{old: js, new: py, cases: {old: a, new: b, tolerance: much}}", "must be a number"),
        ("{old: js, new: py, cases: {old: a, new: b, ignore_paths: ['**']}}", "the whole output"),
        ("{old: js, new: py, cases: {old: a, new: b, ignore_patterns: '.*'}}", "even empty text"),
        ("{old: js, new: py, cases: {old: a, new: b, ignore_patterns: '('}}", "is not a pattern"),
    ],
)
def test_a_slip_in_the_settings_is_refused(tree, entry, cause):
    tree.configure(CONFIG.replace("{old: js, new: py}", entry))
    outcome = tree.proof("audit")
    assert outcome.code == 3
    assert "proof.yaml:" in outcome.err and cause in outcome.err
