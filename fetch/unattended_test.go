package fetch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

const zebra = "acme/zebra"

func (h *harness) room(name string) corpus.Room {
	h.Helper()
	rooms := h.saved().Rooms
	at := slices.IndexFunc(rooms, func(room corpus.Room) bool { return room.ID == name })
	if at < 0 {
		h.Fatalf("the corpus has no room %s; notes: %q", name, h.notes)
	}
	return rooms[at]
}

func (h *harness) wantWithheld(name string, want bool) {
	h.Helper()
	if room := h.room(name); room.Withheld != want || room.Private != want || len(room.Threads) == 0 {
		h.Errorf("%s: withheld %v, private %v, %d threads", name, room.Withheld, room.Private, len(room.Threads))
	}
}

func twoRepositories(t *testing.T) *harness {
	h := start(t, repository(widget, issue(1, day, 1)), repository(zebra, issue(1, day, 1)))
	h.Repos = []string{widget, zebra}
	return h
}

func TestRepositoryThatGoesOutOfSightIsWithheld(t *testing.T) {
	for name, names := range map[string]struct{ repos, settings []string }{
		"in the corpus": {}, "in the settings": {settings: []string{widget, zebra}},
		"named": {repos: []string{widget, zebra}}, "named alone": {repos: []string{zebra}}, "by its owner": {repos: []string{"acme"}},
	} {
		t.Run(name, func(t *testing.T) {
			h := twoRepositories(t)
			h.fetch()
			h.Repos = names.repos
			h.DefaultRepos = names.settings
			h.server.Conceal(zebra)
			h.fetchIncomplete("acme/zebra was not found on github.com. It may be private now")
			h.wantWithheld(zebra, true)
			h.wantWithheld(widget, false)

			h.Offline = true
			h.remove(h.Out)
			h.fetch()
			h.wantWithheld(zebra, true)

			h.Offline = false
			h.server.Reveal(zebra)
			h.fetch()
			h.wantWithheld(zebra, false)
		})
	}
}

func TestWithholdingIsSavedThoughTheFetchFails(t *testing.T) {
	h := twoRepositories(t)
	h.fetch()
	h.server.Conceal(zebra)
	h.Repos = []string{zebra, "acme/wigdet"}
	if _, err := h.try(t.Context()); err == nil {
		t.Error("the typing mistake passed")
	}
	h.wantWithheld(zebra, true)

	h.Repos = nil
	h.fetch() // a schedule must not fail for ever
	h.wantNote("not published until a fetch finds it public again")
}

func TestThreadMovedOutOfSightIsWithheld(t *testing.T) {
	h := twoRepositories(t)
	h.Repos = []string{widget}
	h.fetch()
	h.server.Transfer(widget, 1, zebra, 9)
	h.server.Conceal(zebra)
	h.fetchIncomplete("acme/widget#1: not found")
	if !findThread(h.saved(), widget+"#1").Withheld {
		t.Error("the thread would still be published")
	}
	h.server.Reveal(zebra)
	h.fetch()
	if moved := findThread(h.saved(), zebra+"#9"); moved.Withheld || !slices.Equal(moved.FormerIDs, []string{widget + "#1"}) {
		t.Errorf("got %+v", moved)
	}
}

func TestFormerIDsFollowRenamesAndTransfers(t *testing.T) {
	h := twoRepositories(t)
	h.fetch()
	h.Repos = nil
	h.server.Rename(widget, "acme/gizmo")
	h.fetch()
	h.server.Rename("acme/gizmo", "other/gadget")
	h.fetch()
	h.server.Transfer("other/gadget", 1, zebra, 9)
	for range 2 {
		h.fetch()
		got := fmt.Sprint(h.room("other/gadget").FormerIDs, findThread(h.saved(), zebra+"#9").FormerIDs)
		if got != "[acme/widget acme/gizmo] [other/gadget#1 acme/widget#1 acme/gizmo#1]" {
			t.Errorf("the former ids are %s", got)
		}
	}
}

func TestNewRepositoryWithAnOldName(t *testing.T) {
	newcomer := func() corpus.Room { return repository(widget, issue(1, time.Hour, 0)) }
	for name, test := range map[string]struct {
		arrange  func(*harness)
		earlier  string // the start of the earlier room's name
		withheld bool
	}{
		"after a deletion": {func(h *harness) { h.fetch() }, widget + ".former-", true},
		"after a rename":   {func(h *harness) { h.fetch(); h.server.Rename(widget, "acme/zed") }, "acme/zed", false},
		"with no id held": {
			func(h *harness) { h.hold(repository(widget, issue(1, 9*day, 40, comments(1, 5, 0)...))) }, widget + ".former-", true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, repository(widget, issue(1, 9*day, 40, comments(1, 5, 0)...)))
			test.arrange(h)
			h.pass(day)
			h.server.Create(newcomer())
			if _, err := h.try(t.Context()); err != nil {
				t.Fatal(err)
			}
			rooms := h.saved().Rooms
			if len(rooms) != 2 || strings.Contains(h.bytes(), "removed_at") || encoded(rooms[0].Threads) != encoded(newcomer().Threads) {
				t.Fatalf("the two repositories are mixed:\n%.2000s", h.bytes())
			}
			if old := rooms[1]; !strings.HasPrefix(old.ID, test.earlier) || old.Withheld != test.withheld || len(old.Threads[0].Messages) != 6 {
				t.Errorf("the earlier room is %s; withheld: %v", old.ID, old.Withheld)
			}
		})
	}
}

func TestPagesOfAnotherRepositoryAreNotResumed(t *testing.T) {
	h := start(t, varied())
	h.interruptAt(firstQuery + 6)
	h.server.Create(repository(widget, issue(1, time.Hour, 0)))
	h.fetch()
	h.wantServed()
}

func TestRepositoriesThatSwapNames(t *testing.T) {
	h := start(t, repository(widget, issue(1, day, 3)), repository(zebra, issue(2, day, 5)))
	h.Repos = []string{widget, zebra}
	h.fetch()
	h.server.Rename(widget, "acme/spare")
	h.server.Rename(zebra, widget)
	h.server.Rename("acme/spare", zebra)
	h.fetch()
	if h.wantThreads("2"); len(h.saved().Rooms) != 2 || findThread(h.saved(), zebra+"#1") == nil {
		t.Errorf("got %s", h.bytes())
	}
}

// aged starts with a corpus whose threads the default frame no longer chooses,
// and which records a removal.
func aged(t *testing.T) *harness {
	h := start(t, repository(widget, issue(1, day, 2), closed(issue(2, day, 0, message("comment", 1, 3))),
		closed(thread(corpus.Pull, 3, day, 0)), closed(thread(corpus.Discussion, 4, day, 0))))
	h.Frame = corpus.Frame{}
	h.fetch()
	h.server.Edit(func(c *corpus.Corpus) { withdraw(find(c, widget+"#2:c1"), 0) })
	h.pass(400 * day)
	h.fetch()
	return h
}

func TestLostCorpusComesBackFromTheCache(t *testing.T) {
	h := aged(t)
	want := h.bytes()
	ours := h.Out
	h.Out += ".other"
	h.fetch()
	h.wantThreads("1") // another corpus takes nothing from ours, and takes nothing away

	h.Out = ours
	for _, h.Repos = range [][]string{{widget}, nil} {
		h.remove(h.Out)
		if h.fetch(); h.bytes() != want {
			t.Errorf("with the names %v, the corpus is\n%s", h.Repos, h.bytes())
		}
	}
}

func TestStalestRepositoryGoesFirst(t *testing.T) {
	var rooms []corpus.Room
	for n := range 6 {
		rooms = append(rooms, repository(fmt.Sprint("acme-org/idle", n)), repository(fmt.Sprint("acme-org/r", n), issue(1, day, 1)))
	}
	h := start(t, rooms...)
	h.Repos = []string{"acme-org"}
	h.fetch()
	h.server.SetQuota(h.usage.Points / 3)
	h.MaxWait = 0
	for range 5 {
		h.pass(day)
		_, _ = h.try(t.Context()) // each day is cut short
	}
	for _, room := range h.saved().Rooms {
		if room.FetchedAt == ago(0) {
			t.Errorf("%s was never reached", room.ID)
		}
	}
}

func TestLargeRepositoryCompletesOverSeveralRuns(t *testing.T) {
	for name, keepsCache := range map[string]bool{"with its cache": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			var threads []corpus.Thread
			for n := 1; n <= 150; n++ {
				threads = append(threads, issue(n, 400*day, 0, message("comment", n, 0)))
			}
			h := start(t, repository(widget, threads...))
			h.Frame = corpus.Frame{}
			h.MaxWait = 0
			h.server.SetQuota(7)
			h.fetchIncomplete("hourly rate limit")
			h.wantNote("still to be read")
			if room := h.room(widget); room.Unread == 0 || room.Unread+len(room.Threads) != 150 {
				t.Fatalf("%d threads are read, and %d are not", len(room.Threads), room.Unread)
			}
			for runs := 1; h.room(widget).Unread > 0 || strings.Contains(h.bytes(), `"incomplete"`); runs++ {
				if h.pass(day); !keepsCache {
					h.remove(h.Cache)
				}
				if _, err := h.try(t.Context()); err != nil || runs > 4 {
					t.Fatalf("run %d: %v", runs, err)
				}
			}
			h.wantServed()
		})
	}
}

func TestOneForbiddenPartSpoilsNoOther(t *testing.T) {
	h := start(t, repository(widget, issue(1, 9*day, 0, comments(1, 150, 0)...)))
	h.failWhen(github.ForbiddenAuthor, "comments(")
	if got := h.fetch().Repos[0]; got.Messages.Total != 151 || got.Incomplete > 0 {
		t.Errorf("with an author refused: %+v", got)
	}
	h.remove(h.Out)
	h.remove(h.Cache)
	h.failWhen(github.ForbiddenRow, "comments(")
	h.fetchIncomplete("acme/widget#1: ")
	if got := h.room(widget).Threads[0]; len(got.Messages) != 150 || !got.Incomplete {
		t.Errorf("with a comment refused: %d messages; incomplete: %v", len(got.Messages), got.Incomplete)
	}
}

func TestNullSearchHitCostsNothing(t *testing.T) {
	h := start(t, mixedAges())
	h.Frame = corpus.Frame{Mode: corpus.FrameTop, Top: 4, MinReactions: 1}
	h.failWhen(github.NullHit)
	h.fetch()
	if h.wantThreads("6 8 64 63"); len(h.notes) > 0 {
		t.Errorf("the notes are %q", h.notes)
	}
}
