package fetch_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

func manyIssues(name string, n int) corpus.Room {
	var threads []corpus.Thread
	for number := 1; number <= n; number++ {
		threads = append(threads, issue(number, 9*day, 1, message("comment", number, 0)))
	}
	return repository(name, threads...)
}

// watchAliases records how many aliases each query has.
func (h *harness) watchAliases() *[]int {
	counts := new([]int)
	h.server.Inject(func(r github.Request) github.Fault {
		if r.GraphQL {
			*counts = append(*counts, r.Aliases)
		}
		return github.None
	})
	return counts
}

func TestRequestsStartModestAndGrow(t *testing.T) {
	h := start(t, manyIssues(widget, 100))
	aliases := h.watchAliases()
	h.fetch()
	grew := false
	for i, n := range *aliases {
		if grew = grew || n > 32; i < 3 && n > 16 && (*aliases)[i-1] < 16 {
			t.Errorf("a query of %d aliases came before one of 16 had worked: %v", n, *aliases)
		}
	}
	if !grew {
		t.Errorf("the queries stayed small: %v", *aliases)
	}
}

func TestValidationTimeoutsAreLearnedOnceForAllRepositories(t *testing.T) {
	for _, most := range []int{1, 6, 24} {
		t.Run(fmt.Sprint(most), func(t *testing.T) {
			var rooms []corpus.Room
			for n := range 10 {
				rooms = append(rooms, manyIssues(fmt.Sprint("acme/r", n), most+2))
			}
			h := start(t, rooms...)
			h.Repos = []string{"acme"}
			h.server.SetQuirks(github.Quirks{MaxAliases: most})
			aliases := h.watchAliases()
			read := len(h.fetch().Repos)
			refused := 0
			for _, n := range *aliases {
				if n > most {
					refused++
				}
			}
			if h.wantServed(); read != len(rooms) || refused == 0 || refused >= len(rooms) {
				t.Errorf("%d repositories were read, and %d of %d queries refused", read, refused, len(*aliases))
			}
		})
	}
}

func TestUnknownErrorIsTriedSmaller(t *testing.T) {
	h := start(t, varied())
	h.server.Inject(func(r github.Request) github.Fault {
		if r.Openings > 30 {
			return github.Unheard
		}
		return github.None
	})
	h.fetch()
	h.wantServed()
	h.failWhen(github.Unheard)
	h.fetchFails("too elaborate")
}

func (h *harness) wantOneNote(text string) {
	h.Helper()
	if strings.Count(strings.Join(h.notes, "\n"), text) != 1 {
		h.Errorf("notes are %q; want just one with %q", h.notes, text)
	}
}

func TestRowsAreBelievedOverTheirCountWhenTwoReadingsAgree(t *testing.T) {
	h := start(t, varied())
	h.server.SetQuirks(github.Quirks{Overcount: true})
	for range 2 {
		h.fetch()
		h.wantServed()
		h.wantOneNote("GitHub counts more than it shows")
	}
	if removed := h.removals(); removed != nil {
		t.Errorf("the reactions of %v count as removed", removed)
	}
}

func TestRowsThatKeepChangingAreNotBelieved(t *testing.T) {
	h := start(t, repository(widget, issue(1, day, 3)))
	h.server.SetQuirks(github.Quirks{Overcount: true})
	h.server.Inject(func(r github.Request) github.Fault {
		h.server.Edit(func(c *corpus.Corpus) {
			find(c, widget+"#1:issue").Reactions[0].User = corpus.NameOf(fmt.Sprint("u", r.Number))
		})
		return github.None
	})
	h.fetchIncomplete("less than it said")
}

func TestGoesOnWithoutDiscussionsThatTheTokenMayNotRead(t *testing.T) {
	h := start(t, varied())
	h.Frame = corpus.Frame{}
	h.server.SetQuirks(github.Quirks{NoScopes: true})
	h.fetch()
	h.wantOneNote("public_repo")
	h.wantThreads("1 2 4 5")

	h.server.SetQuirks(github.Quirks{})
	h.fetch()
	h.wantServed()

	h.server.SetQuirks(github.Quirks{NoScopes: true})
	h.fetch()
	if held := findThread(h.saved(), widget+"#3"); !held.Incomplete || len(held.Messages) != 107 {
		t.Errorf("the held discussion has %d messages; marked as unchecked: %v", len(held.Messages), held.Incomplete)
	}
}

func TestFieldRefusedEverywhereGetsOneNote(t *testing.T) {
	h := start(t, planned(), manyIssues(zebra, 3))
	h.Repos = []string{"acme"}
	h.fetch()
	h.server.SetQuirks(github.Quirks{Forbidden: []string{"issueType"}})
	h.fetch()
	h.wantOneNote("the field issueType (refused 7 times)")
	h.wantServed() // with the type that was read before
}
