// Verifies: FAILED-3
#[cfg(test)]
mod tests {
    // Verifies: FAILED-4
    #[test]
    fn adds() {
        panic!("wrong")
    }

    // Verifies: PASSED-2
    #[test]
    fn rings() {}
}
