"""Which test, suite or file each case of a report came from."""
