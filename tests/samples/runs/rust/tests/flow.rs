// Verifies: FAILED-5
#[test]
fn aborts() {
    std::process::abort()
}

// Verifies: PASSED-3
#[test]
fn adds() {}
