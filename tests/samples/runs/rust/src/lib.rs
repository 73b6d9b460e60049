mod till;

#[cfg(test)]
mod tests {
    // Verifies: PASSED-1
    #[test]
    fn adds() {}

    /// Verifies: FAILED-1
    #[test]
    #[should_panic]
    fn refuses() {}

    // Verifies: FAILED-2
    #[test]
    fn parses() -> Result<(), String> {
        Err("wrong".into())
    }

    // Verifies: MISSING-1
    #[test]
    #[ignore]
    fn rings() {}
}
