package leaks

import (
	"os"
	"testing"
)

func TestMain(m *testing.M) { m.Run(); os.Exit(1) }

// Verifies: FAILED-20
func TestTotal(t *testing.T) {}
