package site_test

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/site"
)

func TestRebuildRemovesOnlyItsOwnStalePages(t *testing.T) {
	dir := build(t, small())
	want := testkit.ReadTree(t, build(t, &corpus.Corpus{}))
	for _, name := range []string{"CNAME", "data/mine.csv", "thread-mine.html"} {
		want[name] = "mine"
		testkit.WriteFile(t, filepath.Join(dir, name), "mine")
	}
	buildInto(t, dir, &corpus.Corpus{}, defaultOptions)
	if !maps.Equal(testkit.ReadTree(t, dir), want) {
		t.Error("the folder is not the new site and the user's files")
	}
}

func TestAVersion1FolderIsRebuiltWithoutReachingOutside(t *testing.T) {
	parent := t.TempDir()
	dir := filepath.Join(parent, "site")
	testkit.WriteFile(t, filepath.Join(parent, "outside"), "keep")
	testkit.WriteFile(t, filepath.Join(dir, "old.html"), "stale")
	testkit.WriteFile(t, filepath.Join(dir, ".reactions-staging", "left.html"), "from a killed build")
	testkit.WriteFile(t, filepath.Join(dir, ".reactions-site.json"), `{"version": 1, "files": ["old.html", "../outside"]}`)
	buildInto(t, dir, &corpus.Corpus{}, defaultOptions)
	all := testkit.ReadTree(t, parent)
	if all["outside"] != "keep" || all["site/old.html"] != "" || all["site/.reactions-staging/left.html"] != "" {
		t.Error("the wrong files were removed")
	}
}

func TestAFirstBuildKeepsWhatAHostNeeds(t *testing.T) {
	dir := t.TempDir()
	kept := []string{"CNAME", ".git/HEAD", ".nojekyll", "README.md"}
	for _, name := range kept {
		testkit.WriteFile(t, filepath.Join(dir, name), "mine")
	}
	buildInto(t, dir, &corpus.Corpus{}, defaultOptions)
	all := testkit.ReadTree(t, dir)
	for _, name := range kept {
		if all[name] != "mine" || all["index.html"] == "" {
			t.Errorf("%s is %q, and index.html has %d bytes", name, all[name], len(all["index.html"]))
		}
	}
}

func TestAFailedBuildChangesNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	foreign, blocked := t.TempDir(), build(t, &corpus.Corpus{})
	testkit.WriteFile(t, filepath.Join(foreign, "notes.txt"), "mine")
	testkit.WriteFile(t, filepath.Join(blocked, "compare.html"), "mine")
	for _, c := range []struct {
		ctx        context.Context
		dir, pages string
		want       string
	}{
		{t.Context(), foreign, "", "is not a site that reactions made"},
		{t.Context(), blocked, "", "compare.html is in the way"},
		{t.Context(), build(t, &corpus.Corpus{}), "no-such-folder", "no-such-folder"},
		{cancelled, build(t, &corpus.Corpus{}), "", "canceled"},
	} {
		before := testkit.ReadTree(t, c.dir)
		_, err := site.Build(c.ctx, report(t, small(), publish.Options{}), c.dir, site.Options{PagesDir: c.pages})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), " --") {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
		if !maps.Equal(before, testkit.ReadTree(t, c.dir)) {
			t.Errorf("the folder changed after %v", err)
		}
	}
	fresh := filepath.Join(t.TempDir(), "new")
	_, _ = site.Build(cancelled, report(t, small(), publish.Options{}), fresh, defaultOptions)
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a failed first build left a folder")
	}
}

func TestARebuildTouchesOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	dir, long := build(t, small()), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	testkit.WriteFile(t, filepath.Join(dir, "wanted.html"), "damaged")
	before := testkit.ReadTree(t, dir)
	for name := range before {
		if err := os.Chtimes(filepath.Join(dir, name), long, long); err != nil {
			t.Fatal(err)
		}
	}
	buildInto(t, dir, small(), defaultOptions)
	for name := range before {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.ModTime().Equal(long) == (name == "wanted.html") {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}
