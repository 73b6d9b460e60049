import unittest

import pytest


# Verifies: PASSED-1
def test_total():
    assert sum([1, 2]) == 3


# Verifies: FAILED-1
def test_total_with_tax():
    assert sum([1, 2]) == 4


# Verifies: PASSED-2
@pytest.mark.parametrize("text", ["a.b", "c::d", "[e]/f"])
def test_every_case_passes(text):
    assert text


@pytest.mark.parametrize("number", [1, 0, 2])
def test_one_case_fails(number):
    """Verifies: FAILED-2"""
    assert number


# Verifies: SKIPPED-1
@pytest.mark.skip(reason="needs a till")
def test_till():
    assert sum([]) == 1


# Verifies: SKIPPED-2
@pytest.mark.xfail
def test_known_fault():
    assert sum([]) == 1


# Verifies: FAILED-3
def test_broken_setup(no_such_fixture):
    assert no_such_fixture


# Verifies: MISSING-1
def test_deselected():
    assert sum([]) == 0


# Verifies: FAILED-4
class TestBasket:
    # Verifies: PASSED-3
    def test_empty(self):
        assert sum([]) == 0

    def test_total(self):
        assert sum([]) == 1


class Shared:
    # Verifies: PASSED-4
    def test_inherited(self):
        assert sum([]) == 0


class TestHeir(Shared):
    pass


class TestParts(unittest.TestCase):
    # Verifies: FAILED-5
    def test_subtests(self):
        for number in (1, 0):
            with self.subTest(number=number):
                self.assertTrue(number)
