"""A source file whose content is not there may hold markers."""

import pytest

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
CUT_SHORT = "# Implements: SW-REQ-009\n".encode("utf-16")[:-1]


@pytest.mark.parametrize(
    ("path", "content", "status"),
    [("cart.py", POINTER, 3), ("cart.py", CUT_SHORT, 3), ("logo.png", POINTER, 0)],
)
def test_unread_source_is_no_pass(tree, path, content, status):
    tree.req("SW-REQ-001")
    tree.write("till.py", "# Implements: SW-REQ-001\ndef total(): ...\n")
    tree.write(path, content)
    outcome = tree.proof("audit", "--check=annotation_validity")
    assert (outcome.code, path in outcome.out) == (status, status == 3)
