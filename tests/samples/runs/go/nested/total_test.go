package nested

import "testing"

func TestCleanup(t *testing.T) {
	t.Cleanup(func() { t.Error("left open") })
	// Verifies: FAILED-21
	t.Run("saves", func(t *testing.T) {})
}

func TestNames(t *testing.T) {
	// Verifies: SKIPPED-20
	t.Run("reads", func(t *testing.T) { t.Skip() })
	t.Run("on disk", func(t *testing.T) {
		// Verifies: PASSED-20
		t.Run("reads", func(t *testing.T) {})
	})
}

// Verifies: FAILED-22
func TestPanics(t *testing.T) { panic("nil map") }
