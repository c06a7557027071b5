package outfolder

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAStreamReplacesWhateverDiffersFromIt(t *testing.T) {
	dir, long := t.TempDir(), strings.Repeat("x", 100_000)
	for _, pieces := range [][]string{{"a", long, "b"}, {"a", long, "c"}, {"a", long}, {"a", long, "d"}, {"a", long + "e"}, {}, {}, {"f"}} {
		_, err := Write(dir, "site", func(stage Stage) error {
			return stage.Stream("data/file", func(w io.Writer) (err error) {
				for i := 0; i < len(pieces) && err == nil; i++ {
					_, err = io.WriteString(w, pieces[i])
				}
				return err
			})
		})
		got, _ := os.ReadFile(filepath.Join(dir, "data", "file"))
		if want := strings.Join(pieces, ""); err != nil || string(got) != want {
			t.Errorf("the file has %d bytes, want %d (%v)", len(got), len(want), err)
		}
	}
}

func TestAFailureNamesItsOwnFileOnceEvenIfTheWriterDropsIt(t *testing.T) {
	_, err := Write(t.TempDir(), "site", func(stage Stage) error {
		return stage.Stream("outer", func(outer io.Writer) error {
			_, _ = io.WriteString(outer, "a file, and so no folder")
			return stage.Stream("outer/inner", func(inner io.Writer) error {
				_, _ = io.WriteString(inner, "lost")
				return nil
			})
		})
	})
	if err == nil || strings.Count(err.Error(), "cannot write") != 1 || !strings.Contains(err.Error(), "inner") {
		t.Errorf("got %v", err)
	}
}
