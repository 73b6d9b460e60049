package broken

import "testing"

// Verifies: FAILED-5
func TestTotal(t *testing.T) { undefined() }
