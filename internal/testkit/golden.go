package testkit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Golden compares outputs, by name, with the files in dir, which must hold no
// others. With UPDATE_GOLDEN=1 it rewrites the folder instead.
func Golden(t *testing.T, dir string, outputs map[string]string) {
	t.Helper()
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.RemoveAll(dir); err != nil {
			t.Fatal(err)
		}
		for name, output := range outputs {
			WriteFile(t, filepath.Join(dir, name), output)
		}
	}
	want := ReadTree(t, dir)
	for name, output := range outputs {
		if diff := cmp.Diff(want[name], output); diff != "" {
			t.Errorf("%s differs (-want +got); UPDATE_GOLDEN=1 rewrites it:\n%s", name, diff)
		}
		delete(want, name)
	}
	for name := range want {
		t.Errorf("%s has lost its test", filepath.Join(dir, name))
	}
}
