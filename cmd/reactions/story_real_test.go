package main

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

func TestTheDefaultFetchSaysWhatTheWholeHistorySays(t *testing.T) {
	path := testkit.Shared(t, "real/gui.json.gz")
	whole, err := file.Read(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	s := startStory(t, whole)
	s.now = whole.FetchedAt.UTC()
	s.env["HOME"], s.env["XDG_CACHE_HOME"] = t.TempDir(), t.TempDir()
	s.run("fetch", whole.Rooms[0].ID, "--api-url", s.server.URL, "--cache", "cache")
	fetched, err := file.Read(t.Context(), defaultCorpus)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d of %d threads, for %+v", len(fetched.Rooms[0].Threads), len(whole.Rooms[0].Threads), s.server.TakeUsage())

	for _, name := range []string{"accounts", "queue", "wanted", "responses"} {
		got, want := s.table(name), s.table(name, "--corpus", path)
		if name == "responses" {
			isPartial := func(row map[string]any) bool {
				return !slices.Contains([]any{"2025-Q4", "2026-Q1", "2026-Q2", "2026-Q3"}, row["period"])
			}
			t.Log(got)
			got, want = slices.DeleteFunc(got, isPartial), slices.DeleteFunc(want, isPartial)
		}
		if diff := cmp.Diff(want, got); diff != "" || len(want) == 0 {
			t.Errorf("%s has %d rows (-file +fetched):\n%.5000s", name, len(want), diff)
		}
	}
}
