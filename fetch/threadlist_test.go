package fetch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// keepOnlyTheList fetches with a list of threads, and then loses everything else.
func (h *harness) keepOnlyTheList() string {
	h.Helper()
	h.ThreadList = filepath.Join(h.TempDir(), "threads.json")
	h.fetch()
	h.remove(h.Out)
	h.remove(h.Cache)
	list, err := os.ReadFile(h.ThreadList)
	if err != nil {
		h.Fatal(err)
	}
	return string(list)
}

func TestListAloneLosesOnlyRemovals(t *testing.T) {
	h := aged(t)
	list := h.keepOnlyTheList()
	for _, text := range []string{"writer", "reader", "Text", "Thread", "2026"} {
		if strings.Contains(list, text) {
			t.Errorf("the list holds %q:\n%s", text, list)
		}
	}

	// A run that gets nowhere, or part of the way, does not shorten the list.
	h.Repos = nil
	h.failWhen(github.Timeout, "... on PullRequest{id")
	h.fetchIncomplete("acme/widget#3")
	if unread := h.room(widget).Unread; unread != 1 {
		t.Errorf("%d threads are unread", unread)
	}
	h.server.Inject(nil)
	h.fetch()
	h.wantServed()
}

func TestListFollowsWhatHappenedWhileTheCorpusWasLost(t *testing.T) {
	h := aged(t)
	h.keepOnlyTheList()
	h.server.Create(repository(zebra))
	h.server.Rename(widget, "acme/gizmo")
	h.server.Transfer("acme/gizmo", 2, zebra, 9)
	h.server.Delete("acme/gizmo", 3)
	h.Repos = nil
	h.fetch()
	list := h.keepOnlyTheList()
	h.fetch()
	h.wantThreads("1 4")
	moved := findThread(h.saved(), zebra+"#9")
	if moved == nil || len(moved.Messages) != 2 || !slices.Contains(moved.FormerIDs, widget+"#2") || strings.Contains(list, "#3") {
		t.Errorf("the moved thread is %+v, and the list\n%s", moved, list)
	}
}

func TestListOverwritesNothingElse(t *testing.T) {
	h := twoRepositories(t)
	h.fetch()
	h.ThreadList = h.Out
	h.fetchFails("name the same file")
	h.Out += ".other"
	h.fetchFails("is a corpus")
	h.rewrite(h.ThreadList, func([]byte) []byte { return []byte("# My notes\n") })
	h.fetchFails("Mend or move that file")
}

func TestRepositoryRemovedFromTheSettings(t *testing.T) {
	h := start(t, repository(widget, issue(1, day, 1), issue(2, day, 1)), repository(zebra, issue(1, day, 1)), repository("other/moved"))
	h.Repos = []string{"acme"}
	h.ThreadList = filepath.Join(t.TempDir(), "threads.json")
	h.fetch()
	h.server.Transfer(widget, 2, "other/moved", 9)
	h.server.Rename(widget, "acme/gizmo")
	h.Repos = nil
	h.DefaultRepos = []string{widget}
	h.fetch()
	h.wantNote("acme/zebra is not in the settings' repos, but is in the corpus, so it is still fetched and published; --prune drops it")

	h.Prune = true
	h.DefaultRepos = []string{"acme/gimzo"}
	h.fetchFails("acme/gimzo was not found")
	h.DefaultRepos = []string{"acme/gizmo"}
	for _, h.Prune = range []bool{true, false} {
		h.Frame = corpus.Frame{}
		if h.fetch(); strings.Contains(h.bytes(), zebra) || len(h.saved().Rooms) != 2 {
			t.Errorf("want the renamed repository and the one that its thread moved to, in\n%s", h.bytes())
		}
	}
}
