package shop

import "testing"

// Verifies: PASSED-1
func TestTotal(t *testing.T) {}

// Verifies: FAILED-1
func TestTotalWithTax(t *testing.T) { t.Error("got 3, want 4") }

// Verifies: FAILED-2
func TestBasket(t *testing.T) {
	// Verifies: PASSED-2
	t.Run("when empty", func(t *testing.T) {})
	// Verifies: FAILED-3
	t.Run("when full", func(t *testing.T) { t.Fatal("overflow") })
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) {
			// Verifies: PASSED-3
			t.Run("inner", func(t *testing.T) {})
		})
	}
}

// Verifies: SKIPPED-1
func TestTill(t *testing.T) { t.Skip("needs a till") }

// Verifies: SKIPPED-2
func TestEverySubtestSkips(t *testing.T) {
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) { t.Skip() })
	}
}

// Verifies: PASSED-4
func FuzzTotal(f *testing.F) {
	f.Add(1)
	f.Fuzz(func(t *testing.T, n int) {})
}

// Verifies: MISSING-1
func BenchmarkTotal(b *testing.B) {}
