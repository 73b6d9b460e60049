"""How much of its code a contract's review is about."""

import pytest

SOURCE = '''\
# Implements: INT-REQ-1
class Store:
    """Keeps users."""

    def __init__(self):
        self.users = {}

    def find(self, name: str) -> int:
        return 1


def other(): ...
'''
EDITS = {
    "comment": ("Keeps users.", "Holds users."),
    "other declaration": ("def other()", "def other(x)"),
    "body": ("return 1", "return 2"),
    "wrapping": ("(self, name: str)", "(\n        self,\n        name: str,\n    )"),
    "private method": ("return 1\n", "return 1\n\n    @cache\n    def _load(self): ...\n"),
    "parameter": ("name: str", "name: bytes"),
    "attribute": ("self.users", "self.people"),
}


def noticed(tree, check, path, source, edits):
    tree.contract("INT-REQ-1")
    tree.write(path, source)
    tree.proof("trace", "review", "INT-REQ-1", "--by", "reviewer", "--reason", "Fits.")
    for name, (old, new) in edits.items():
        assert old in source
        tree.write(path, source.replace(old, new))
        if tree.messages(check):
            yield name


# Verifies: SW-REQ-684
@pytest.mark.parametrize(
    ("watch", "check", "first"),
    [
        ("file", "interface_staleness_clean", "comment"),
        ("symbol", "interface_staleness_clean", "body"),
        ("signature", "interface_staleness_clean", "parameter"),
        ("signature", "suspect_clean", "parameter"),
    ],
)
def test_each_watch_notices_less_than_the_one_before(tree, watch, check, first):
    tree.configure(f"checks: {{interface_staleness_clean: {{watch: {watch}}}}}")
    names = list(EDITS)
    assert list(noticed(tree, check, "a.py", SOURCE, EDITS)) == names[names.index(first) :]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.go", "package a\n\n// Implements: INT-REQ-1\nfunc F(one int) int { return 1 }\n"),
        ("a.ts", "// Implements: INT-REQ-1\nexport const f = (one: number) => { return 1 };\n"),
        ("A.java", "// Implements: INT-REQ-1\nclass A {\n  int f(int one) { return 1; }\n}\n"),
        ("a.rs", "// Implements: INT-REQ-1\npub fn f(one: u8) -> u8 { return 1; }\n"),
        ("a.kt", "// Implements: INT-REQ-1\nfun f(one: Int): Int {\n  return 1\n}\n"),
        ("a.c", "// Implements: INT-REQ-1\nint f(int one) { return 1; }\n"),
    ],
)
def test_signatures_in_other_languages(tree, path, source):
    tree.configure("checks: {interface_staleness_clean: {watch: signature}}")
    edits = {"body": ("return 1", "return 2"), "parameter": ("one", "two")}
    assert list(noticed(tree, "interface_staleness_clean", path, source, edits)) == ["parameter"]
