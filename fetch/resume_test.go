package fetch_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

// interruptAt runs a fetch that is cancelled during the request with a number.
func (h *harness) interruptAt(number int) {
	h.Helper()
	ctx, cancel := context.WithCancel(h.Context())
	defer cancel()
	h.server.Inject(func(r github.Request) github.Fault {
		if r.Number < number {
			return github.None
		}
		cancel()
		return github.HangUp
	})
	before := h.bytes()
	if _, err := h.try(ctx); !errors.Is(err, context.Canceled) || h.bytes() != before {
		h.Fatalf("interrupting request %d gave %v", number, err)
	}
	h.server.Inject(nil)
}

func (h *harness) cached(name string) string {
	return filepath.Join(h.Cache, "localhost", "acme", "widget", name)
}

func (h *harness) rewrite(path string, change func([]byte) []byte) {
	h.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, change(text), 0o600)
	}
	if err != nil {
		h.Fatal(err)
	}
}

func TestResumesFromEveryRequest(t *testing.T) {
	h := start(t, varied())
	h.fetch()
	want := h.bytes()
	whole := h.usage
	for number := firstQuery; number <= whole.Requests; number++ {
		h.remove(h.Out)
		h.remove(h.Cache)
		h.interruptAt(number)
		spent := h.usage.Points
		h.fetch()
		// Pages that are read later may be packed a little differently.
		if spent += h.usage.Points; h.bytes() != want || spent > whole.Points+1 {
			t.Errorf("after request %d: %d points against %d; same corpus: %v", number, spent, whole.Points, h.bytes() == want)
		}
	}
}

func TestFinishedRepositoryIsNotReadAgainOnResuming(t *testing.T) {
	h := start(t, varied(), repository("acme/zebra", issue(1, day, 1)))
	h.Repos = []string{widget, "acme/zebra"}
	h.fetch()
	last := h.usage.Requests
	h.remove(h.Out)
	h.remove(h.Cache)
	h.interruptAt(last)
	if h.fetch(); h.usage.Points != 1 {
		t.Errorf("resuming cost %d points, want 1", h.usage.Points)
	}
}

func TestDamagedPagesAreReadAgain(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"torn":    func(text []byte) []byte { return text[:len(text)-40] },
		"altered": func(text []byte) []byte { return bytes.Replace(text, []byte("reader249"), []byte("reader942"), 1) },
		"reworded": func(text []byte) []byte {
			return bytes.ReplaceAll(text, []byte("Text 3000000005"), []byte("Test 3000000005"))
		},
		"zeroed": func(text []byte) []byte { return make([]byte, len(text)) },
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, varied())
			h.interruptAt(firstQuery + 6)
			h.rewrite(h.cached("pages.log"), damage)
			h.fetch()
			h.wantServed()
		})
	}
}

func TestDamagedRoomIsReadAgain(t *testing.T) {
	h := start(t, varied())
	h.fetch()
	for _, damage := range []func([]byte) []byte{
		func(text []byte) []byte { return text[:len(text)/2] },
		func(text []byte) []byte { text[len(text)-6] ^= 1; return text }, // its checksum
	} {
		h.remove(h.Out)
		h.rewrite(h.cached("room.json.gz"), damage)
		h.Offline = true
		h.fetchFails("damaged")
		h.Offline = false
		h.fetch()
		h.wantNote("damaged")
		h.wantServed()
	}
}

func TestOldPagesAreBroughtUpToDate(t *testing.T) {
	h := start(t, varied())
	h.interruptAt(firstQuery + 6)
	h.pass(7 * day)
	h.server.Edit(func(c *corpus.Corpus) { react(*findThread(c, widget+"#4"), h.now()) })
	h.fetch()
	h.wantServed()
	if h.saved().FetchedAt != h.now() {
		t.Errorf("the corpus is as of %v", h.saved().FetchedAt.UTC())
	}
}

func TestPagesOlderThanTheCorpusAreDropped(t *testing.T) {
	h := start(t, varied())
	h.interruptAt(firstQuery + 6)
	ours := h.Cache
	h.pass(time.Hour)
	h.server.Edit(func(c *corpus.Corpus) { react(*findThread(c, widget+"#4"), h.now()) })
	for _, h.Cache = range []string{t.TempDir(), ours} {
		h.fetch()
		h.wantServed()
	}
}

func TestTwoRunsTakeTurns(t *testing.T) {
	h := start(t, varied(), repository("acme/zebra", issue(1, day, 1)))
	waiting := make(chan struct{})
	h.server.Inject(func(github.Request) github.Fault {
		<-waiting // the first run holds the cache until the second has found it busy
		return github.None
	})
	var runs sync.WaitGroup
	for _, repo := range []string{widget, "acme/zebra"} {
		o := h.Options
		o.Repos = []string{repo}
		o.Note = func(text string) {
			if strings.Contains(text, "another fetch") {
				close(waiting)
			}
		}
		runs.Go(func() {
			if _, err := fetch.Run(t.Context(), o); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if h.wantServed(); len(h.saved().Rooms) != 2 {
		t.Error("one run's room was lost")
	}
}

func TestOffline(t *testing.T) {
	h := start(t, varied())
	h.Offline = true
	h.fetchFails("no finished fetch of acme/widget")
	h.Offline = false
	h.fetch()
	h.server.Edit(func(c *corpus.Corpus) { withdraw(find(c, bigPost), 7) })
	h.fetch()
	want := h.bytes()

	h.pass(day)
	h.server.Close()
	h.Offline = true
	h.APIURL = ""
	h.Getenv = environment()
	for _, h.Repos = range [][]string{{widget}, {"ACME"}} {
		h.remove(h.Out)
		if h.fetch(); h.bytes() != want {
			t.Errorf("%v: the corpus differs", h.Repos)
		}
	}
}

var writeFixture = flag.Bool("write-cache-fixture", false, "write testdata/cache-v3, which must never change once released")

func fixtureRepository() corpus.Room {
	return repository(widget, labelled(issue(1, 9*day, 7, message("comment", 10, 1)), "bug"),
		thread(corpus.Pull, 2, 8*day, 0, message("review", 20, 1), message("review_comment", 21, 1)),
		thread(corpus.Discussion, 3, 7*day, 1, message("comment", 30, 0), replyTo(":c30", message("reply", 31, 1))))
}

// addPlanning gives the fixture's repository what version 1 of the cache lacks.
func addPlanning(c *corpus.Corpus) {
	findThread(c, widget+"#1").Milestone = "v2"
	c.Rooms[0].Threads = append(c.Rooms[0].Threads, repository(widget, release("v1", 6*day, 2)).Threads...)
}

// openFixture reads a cache offline. Each fixture has a finished fetch, and a
// refresh from an hour later that lacks only its last page.
func (h *harness) openFixture(fixture string) {
	h.Helper()
	if err := os.CopyFS(h.Cache, os.DirFS(fixture)); err != nil {
		h.Fatal(err)
	}
	h.Offline = true
	h.fetch()
	h.wantServed()
	h.Offline = false
	h.pass(2 * time.Hour)
}

func (h *harness) wantResumed(points int) {
	h.Helper()
	h.fetch()
	h.wantServed()
	if h.usage.Points != points || h.saved().FetchedAt != ago(-time.Hour) {
		h.Errorf("resuming cost %d points, and is as of %v", h.usage.Points, h.saved().FetchedAt.UTC())
	}
}

func TestOpensVersion1Cache(t *testing.T) {
	h := start(t, fixtureRepository())
	h.openFixture("testdata/cache-v1")
	h.server.Edit(addPlanning)
	h.server.Edit(addModeration)
	h.fetch()
	h.wantServed()
}

func TestVersion1CacheGivesBackALostCorpus(t *testing.T) {
	h := start(t, fixtureRepository())
	h.openFixture("testdata/cache-v1")
	h.remove(h.Out)
	h.remove(h.Cache)
	if err := os.CopyFS(h.Cache, os.DirFS("testdata/cache-v1")); err != nil {
		t.Fatal(err)
	}
	h.Frame = corpus.Frame{}
	h.fetch()
	if h.wantNote("taken from the cache"); h.saved().Rooms[0].Frame.Mode != corpus.FrameAll {
		t.Error("the room has lost its frame")
	}
}

func TestOpensVersion2Cache(t *testing.T) {
	h := start(t, fixtureRepository())
	h.server.Edit(addPlanning)
	h.ThreadList = filepath.Join(h.Cache, "threads.json") // in the cache, its name would depend on the corpus's path
	h.Repos = nil
	h.openFixture("testdata/cache-v2")
	h.server.Edit(addModeration)
	h.wantResumed(5)
	if _, err := os.Stat(h.cached("roles.json")); err == nil {
		t.Error("the roles are still there")
	}
}

// addModeration gives the fixture's repository what version 2 of the cache lacks.
func addModeration(c *corpus.Corpus) {
	find(c, widget+"#1:c10").Hidden = "spam"
	findThread(c, widget+"#1").Events = []corpus.Event{event(corpus.EventLabeled, "ada", 8*day, "bug")}
	findThread(c, widget+"#3").Upvotes = 4
}

func TestOpensVersion3Cache(t *testing.T) {
	const fixture = "testdata/cache-v3"
	h := start(t, fixtureRepository())
	h.server.Edit(addPlanning)
	h.server.Edit(addModeration)
	h.ThreadList = filepath.Join(h.Cache, "threads.json")
	if *writeFixture {
		h.fetch()
		h.pass(time.Hour)
		h.interruptAt(firstQuery + h.usage.Points - 1)
		h.remove(filepath.Join(h.Cache, "lock"))
		h.remove(fixture)
		t.Skip("wrote the fixture:", os.CopyFS(fixture, os.DirFS(h.Cache)))
	}
	h.Repos = nil
	h.openFixture(fixture)
	h.wantResumed(1)

	h.rewrite(filepath.Join(h.Cache, "format"), func([]byte) []byte { return []byte("reactions fetch cache, version 4\n") })
	h.fetchFails("has version 4")
}
