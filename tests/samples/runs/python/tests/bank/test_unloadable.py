import no_such_module


# Verifies: FAILED-7
def test_never_collected():
    assert no_such_module
