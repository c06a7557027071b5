// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		dir = filepath.Dir(dir)
	}
	t.Fatalf("no go.mod above the working folder (%v)", err)
	return ""
}

// Shared returns the path of a file in the "shared" folder beside the
// checkout, which holds data that the project may not redistribute. Where
// the file is absent the test is skipped, or in CI fails.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name+", which is not part of the repository")
	}
	return path
}

// Missing skips a test for want of a tool. In CI, which installs them all, it fails.
func Missing(t testing.TB, tool string) {
	t.Helper()
	if os.Getenv("REACTIONS_ALL_TOOLS") != "" {
		t.Fatalf("needs %s", tool)
	}
	t.Skipf("needs %s", tool)
}
