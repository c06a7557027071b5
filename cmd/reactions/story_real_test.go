package main

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

func TestTheDefaultFetchSaysWhatTheWholeHistorySays(t *testing.T) {
	whole, err := file.Read(t.Context(), testkit.Shared(t, "real/gui.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	s := startStory(t, whole)
	for _, thread := range whole.Rooms[0].Threads {
		slices.Sort(thread.Labels) // as a fetch stores them
	}
	const path = "whole.json"
	if err := file.Write(t.Context(), path, whole); err != nil {
		t.Fatal(err)
	}
	s.now = whole.FetchedAt.UTC()
	s.run("fetch", whole.Rooms[0].ID, "--api-url", s.server.URL, "--cache", "cache")
	fetched, err := file.Read(t.Context(), defaultCorpus)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d of %d threads, for %+v", len(fetched.Rooms[0].Threads), len(whole.Rooms[0].Threads), s.server.TakeUsage())

	// agree compares a table, less the rows that view empties. It may change the others.
	agree := func(name string, least int, view func(row map[string]any)) {
		read := func(flags ...string) []map[string]any {
			return slices.DeleteFunc(s.table(name, flags...), func(row map[string]any) bool { view(row); return len(row) == 0 })
		}
		want := read("--corpus", path)
		if diff := cmp.Diff(want, read()); diff != "" || len(want) < least {
			t.Errorf("%s has %d rows (-file +fetched):\n%.5000s", name, len(want), diff)
		}
	}
	agree("queue", 20, func(map[string]any) {})
	agree("wanted", 1, func(map[string]any) {})
	agree("responses", 3, func(row map[string]any) {
		if delete(row, "whole_since"); row["quarter"] == "all" || row["quarter"].(string) < "2025-Q4" {
			clear(row)
		}
	})
	agree("accounts", 10, func(row map[string]any) {
		delete(row, "why") // the counts are of the threads at hand
		if delete(row, "known_by"); !hasPartIn(&fetched.Rooms[0], row["user"]) {
			clear(row)
		}
	})
}

func hasPartIn(room *corpus.Room, login any) bool {
	return slices.ContainsFunc(room.Threads, func(t corpus.Thread) bool {
		return slices.ContainsFunc(t.Messages, func(m corpus.Message) bool { return m.User.String() == login })
	})
}
