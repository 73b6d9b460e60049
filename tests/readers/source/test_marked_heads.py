"""A marker belongs to the test below it, however the test's head is laid out."""

import pytest

RUST = "// Verifies: SW-REQ-1\n{} fn wanted() {{}}\n#[test] fn other() {{}}\n"
CLASS = "class T {{\n// Verifies: SW-REQ-1\n{}\n}}\n"
PHP = "#[Test] #[Group('a')] function wanted() {}\n#[Test] function other() {}"


# Verifies: SW-REQ-842
@pytest.mark.parametrize(
    ("path", "source", "name"),
    [
        ("a.rs", RUST.format("#[test] #[ignore]"), "wanted"),
        ("a.rs", RUST.format("#[test] /* why */\n"), "wanted"),
        ("a.rs", RUST.format("#[tokio::test(\nstart_paused = true\n)] async"), "wanted"),
        ("a.rs", RUST.format('#[should_panic(\nexpected = "x")] #[test]\n'), "wanted"),
        ("T.php", "<?php\n" + CLASS.format(PHP), "T.wanted"),
        ("T.cs", CLASS.format("#if DEBUG\n[Fact] void Wanted() {}\n#endif"), "T.Wanted"),
        ("a.c", "// Verifies: SW-REQ-1\n#ifdef HW\nvoid test_a(void) {}\n#endif\n", "test_a"),
    ],
)
def test_the_marker_links_to_the_test_below(tree, path, source, name):
    tree.req("SW-REQ-1")
    tree.write(f"tests/{path}", source)
    assert f"tests/{path}:{name}\n" in tree.proof("trace", "matrix").out
