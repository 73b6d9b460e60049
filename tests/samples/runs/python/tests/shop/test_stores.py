import unittest

import pytest


class TestMemory:
    size = 0

    # Verifies: FAILED-20
    def test_empty(self):
        assert self.size == 0

    # Verifies: PASSED-20
    def test_size(self):
        assert self.size < 2


# Verifies: FAILED-21
class TestDisk(TestMemory):
    size = 1

    # Verifies: PASSED-21
    def test_size(self):
        assert self.size


@pytest.fixture
def leaky():
    yield
    raise RuntimeError("left open")


# Verifies: FAILED-22
def test_broken_teardown(leaky):
    assert leaky is None


# Verifies: FAILED-23
@pytest.mark.xfail(strict=True)
def test_passes_unexpectedly():
    assert sum([]) == 0


class TestPool(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise RuntimeError("no pool")

    # Verifies: FAILED-24
    def test_lends(self):
        self.assertTrue(self)
