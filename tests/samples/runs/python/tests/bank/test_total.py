# Verifies: FAILED-6
def test_total():
    assert sum([1, 2]) == 0
