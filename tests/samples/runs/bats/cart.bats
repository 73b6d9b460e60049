teardown() { [ "$BATS_TEST_DESCRIPTION" != "closes" ]; }

# Verifies: PASSED-1
@test "opens" {
  true
}

# Verifies: FAILED-1
@test "adds up" {
  false
}

# Verifies: SKIPPED-1
@test "rings" {
  skip "needs a till"
}

# Verifies: FAILED-2
@test "closes" {
  true
}
