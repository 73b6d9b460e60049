package bank

import "testing"

// Verifies: FAILED-4
func TestTotal(t *testing.T) { t.Error("overdrawn") }
