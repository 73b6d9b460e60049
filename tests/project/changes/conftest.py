import pytest

CODE = """\
# Implements: SW-REQ-1
def expire(session):
    return session.idle > 30


def other():
    return 1
"""
TEST = """\
# Verifies: SW-REQ-1
def test_expiry():
    assert expire(idle)
"""


@pytest.fixture
def chain(tree):
    """STK-REQ-1, its child and its grandchild, with code and a test. Not yet committed."""
    tree.req("STK-REQ-1", description="A session ends after 30 minutes.")
    tree.req("SYS-REQ-1", "STK-REQ-1")
    tree.req("SW-REQ-1", "SYS-REQ-1")
    tree.write("src/session.py", CODE)
    tree.write("tests/test_session.py", TEST)
    return tree


@pytest.fixture
def signed(tree):
    """Runs a command with --by and --reason; it must exit with `code`."""

    def run(*arguments, code=0):
        outcome = tree.proof(*arguments, "--by", "reviewer", "--reason", "Read it.")
        assert outcome.code == code, outcome.err
        return outcome

    return run


@pytest.fixture
def edit(tree):
    """Replaces text in a file, or in a requirement."""

    def replace(name, old, new):
        path = name if "." in name else tree.path_of(name)
        assert old in tree.read(path)
        tree.write(path, tree.read(path).replace(old, new).encode())

    return replace


@pytest.fixture
def reviewed(chain, signed):
    signed("trace", "review", "--all")
    chain.commit()
    return chain
