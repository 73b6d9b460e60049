package exits

import (
	"os"
	"testing"
)

// Verifies: FAILED-6
func TestExits(t *testing.T) { os.Exit(1) }

// Verifies: MISSING-2
func TestTotal(t *testing.T) {}
