package fetch_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

const canary = "acme/canary"

// withACanary has a public repository that points at another, all of whose words hold "canary".
func withACanary(t *testing.T, private bool) *harness {
	inside := labelled(issue(1, day, 1, by("canary-writer", "member", "canary text", message("comment", 1, 0))), "canary label")
	inside.Title = "canary title"
	other := repository(canary, inside, release("canary-tag", day, 0))
	other.Private = private
	twin := closedAs(corpus.Duplicate, issue(2, day, 0))
	twin.DuplicateOf = canary + "#1"
	twin.Events = []corpus.Event{{Kind: corpus.EventReferenced, User: corpus.NameOf("ada"), At: ago(day), Value: canary + "#1"}}
	h := start(t, repository(widget, issue(1, day, 1), twin), other)
	h.Repos = []string{"acme"}
	return h
}

// wantNoCanary runs a fetch for the public, and searches all that it says and leaves.
func (h *harness) wantNoCanary() {
	h.Helper()
	h.PublicOnly = true
	said := ""
	h.Progress = func(p fetch.Progress) { said += p.Repo }
	result, err := h.try(h.Context())
	left := testkit.ReadTree(h, filepath.Dir(h.Out))
	left["the log"] = fmt.Sprint(said, h.notes, result, err)
	for place, text := range left {
		if strings.HasSuffix(place, ".gz") {
			text = unzipped(h, text)
		}
		if strings.Contains(strings.ToLower(place+text), "canary") {
			h.Errorf("%s holds the canary:\n%.1500s", place, text)
		}
	}
}

func TestPublicOnlyNeitherReadsNorNamesAPrivateRepository(t *testing.T) {
	stored := func(h *harness) { h.fetch() }
	for name, arrange := range map[string]func(*harness){
		"under its owner":        func(*harness) {},
		"named":                  func(h *harness) { h.Repos = []string{widget, canary} },
		"named and out of sight": func(h *harness) { h.Repos = []string{widget, canary}; h.server.Conceal(canary) },
		"in the corpus":          func(h *harness) { stored(h); h.Repos = nil },
		"in the cache alone":     func(h *harness) { stored(h); h.remove(h.Out); h.Repos = []string{widget} },
		"in unfinished pages": func(h *harness) {
			h.Repos = []string{canary}
			h.interruptAt(firstQuery + 1)
			h.Repos = []string{widget}
		},
		"in the list alone": func(h *harness) {
			h.ThreadList = filepath.Join(filepath.Dir(h.Out), "threads.json")
			stored(h)
			h.remove(h.Out)
			h.remove(h.Cache)
		},
		"offline":          func(h *harness) { stored(h); h.Offline = true },
		"with a bad token": func(h *harness) { stored(h); h.Getenv = environment("GH_TOKEN", "stale") },
		"as a thread's new home": func(h *harness) {
			h.Repos = []string{widget}
			stored(h)
			h.server.Transfer(widget, 1, canary, 9)
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := withACanary(t, true)
			arrange(h)
			h.server.Inject(func(r github.Request) github.Fault {
				if strings.Contains(r.Body, "canary") {
					t.Error("the private repository was read")
				}
				return github.None
			})
			h.wantNoCanary()
			if rooms := h.saved().Rooms; len(rooms) != 1 || rooms[0].ID != widget {
				t.Errorf("the corpus is\n%s", h.bytes())
			}
		})
	}
}

func TestPublicOnlyLeavesAPlaceholderForARepositoryThatWasPublic(t *testing.T) {
	setPrivate := func(h *harness, private bool) { h.server.Edit(func(c *corpus.Corpus) { c.Rooms[1].Private = private }) }
	for name, arrange := range map[string]func(*harness){
		"seen to be private": func(h *harness) { setPrivate(h, true) },
		"out of sight":       func(h *harness) { h.server.Conceal(canary) },
		"not asked for":      func(h *harness) { setPrivate(h, true); h.Repos = []string{widget} },
		"already withheld":   func(h *harness) { h.server.Conceal(canary); h.fetchIncomplete("may be private") },
		"with no corpus":     func(h *harness) { h.server.Conceal(canary); h.remove(h.Out) },
		"as in the workflow": func(h *harness) {
			h.server.Conceal(canary)
			h.Repos, h.DefaultRepos, h.Prune = nil, []string{widget, canary}, true
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := withACanary(t, false)
			h.fetch()
			arrange(h)
			for range 2 {
				h.wantNoCanary()
				if h.err != nil || !slices.ContainsFunc(h.saved().Rooms, func(r corpus.Room) bool { return r.Withheld && r.WasPublic }) {
					t.Fatalf("%v; the corpus is\n%s", h.err, h.bytes())
				}
			}
			setPrivate(h, false)
			h.server.Reveal(canary)
			h.Repos = []string{"acme"}
			h.fetch()
			if room := h.room(canary); room.Private || len(room.Threads) != 2 || strings.Contains(h.bytes(), "withheld") {
				t.Errorf("once it is public again, the corpus is\n%s", h.bytes())
			}
		})
	}
}

func TestPublicOnlyWithNothingPublicIsAnError(t *testing.T) {
	h := withACanary(t, true)
	h.Repos = []string{canary}
	if h.wantNoCanary(); h.err == nil || !strings.Contains(h.err.Error(), "no public repository") {
		t.Errorf("got %v", h.err)
	}
}

func TestPublicOnlyKeepsNoTextOfAThreadMovedOutOfSight(t *testing.T) {
	h := withACanary(t, true)
	h.Repos = []string{widget}
	h.server.Edit(func(c *corpus.Corpus) { findThread(c, widget+"#1").Title = "canary plans" })
	h.fetch()
	h.server.Transfer(widget, 1, canary, 9)
	h.server.Conceal(canary)
	h.wantNoCanary()
	h.fetch() // a schedule must not fail for ever
}

func unzipped(t testing.TB, packed string) string {
	r, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	text, _ := io.ReadAll(r) // the program has just written it
	return string(text)
}

func TestPublicOnlyKeepsPrivateLinksOutOfUnfinishedPages(t *testing.T) {
	h := withACanary(t, true)
	h.MaxWait = 0
	h.server.Edit(func(c *corpus.Corpus) { c.Rooms[0].Threads[0] = repository(widget, issue(1, day, 250)).Threads[0] })
	h.failWhen(github.RateLimited, "reactions(last:$")
	if h.wantNoCanary(); findThread(h.saved(), widget+"#2") == nil {
		t.Error("the thread with the link was not read")
	}
}
