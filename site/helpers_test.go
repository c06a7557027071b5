package site_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/site"
)

var defaultOptions = site.Options{StaleAfter: 8 * 24 * time.Hour}

func report(t testing.TB, c *corpus.Corpus, opts publish.Options) *publish.Report {
	t.Helper()
	c.Normalize()
	r, err := publish.Prepare(c, classify.DefaultOptions(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func build(t testing.TB, c *corpus.Corpus) (dir string) {
	t.Helper()
	dir = t.TempDir()
	buildInto(t, dir, c, defaultOptions)
	return dir
}

func buildInto(t testing.TB, dir string, c *corpus.Corpus, opts site.Options) {
	t.Helper()
	if _, err := site.Build(t.Context(), report(t, c, publish.Options{}), dir, opts); err != nil {
		t.Fatal(err)
	}
}

func realCorpus(t testing.TB) *corpus.Corpus {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func small() *corpus.Corpus { return simulate.Corpus(2500, 2) }

// inRooms deals a small corpus's threads into n rooms.
func inRooms(n int) *corpus.Corpus {
	c, dealt := small(), 0
	rooms := make([]corpus.Room, n)
	for i := range rooms {
		rooms[i] = corpus.Room{ID: fmt.Sprint("fictional/room-", i), Source: "simulated"}
	}
	for _, room := range c.Rooms {
		for _, thread := range room.Threads {
			rooms[dealt%n].Threads = append(rooms[dealt%n].Threads, thread)
			dealt++
		}
	}
	c.Rooms = rooms
	return c
}

func eachMessage(c *corpus.Corpus, do func(*corpus.Message)) *corpus.Corpus {
	for _, room := range c.Rooms {
		for _, thread := range room.Threads {
			for i := range thread.Messages {
				do(&thread.Messages[i])
			}
		}
	}
	return c
}

func untimed() *corpus.Corpus {
	return eachMessage(small(), func(m *corpus.Message) {
		for i := range m.Reactions {
			m.Reactions[i].At = 0
		}
	})
}

const payload = `</script></title></svg><img src=x onerror=alert(1)><script>window.hacked=1</script>"'&` + "\x1b[31m\u202e" +
	` @everyone #12 =cmd|' /C calc'!A0 ../../x WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW`

// hostile has the payload in every field of text.
func hostile() *corpus.Corpus {
	c := eachMessage(simulate.Corpus(900, 2), func(m *corpus.Message) {
		m.ID, m.URL, m.Role, m.Kind, m.UserName = m.ID+payload, "javascript:alert(1)", payload, payload, payload
		m.Text = "Why? " + payload + "\n\n[a](javascript:alert(1)) ![b](https://example.invalid/b.png) " +
			"<https://example.invalid/\"onclick=\"x>\n\n" + payload
		for i := range m.Reactions {
			if i%4 == 3 {
				m.Reactions[i].Emoji = corpus.NameOf(payload)
			}
		}
	})
	c.Simulated = false
	for i := range c.Rooms {
		room := &c.Rooms[i]
		room.ID, room.Name, room.Source = "../"+payload+[]string{"a", "A", "b", "B"}[i], "", payload
		room.Frame = corpus.Frame{Mode: payload, Note: payload, Labels: []string{payload}}
		room.Gaps = []corpus.Gap{{Start: room.FetchedAt.Add(-time.Minute), Reason: payload}}
		for j := range room.Threads {
			t := &room.Threads[j]
			t.ID, t.Title, t.URL, t.Labels = "../"+t.ID+payload, payload, "data:text/html,"+payload, []string{payload}
			if t.Milestone != "" {
				t.Milestone, t.Labels = payload, []string{payload, "area/" + payload, "area/other"}
			}
		}
	}
	return c
}

// oneOfEachKind returns the site's pages, with only the largest of each family.
func oneOfEachKind(t *testing.T, dir string) []string {
	files, largest := testkit.ReadTree(t, dir), map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		kind, _, _ := strings.Cut(strings.TrimSuffix(name, ".html"), "-")
		// Very long threads only slow the audit down.
		if size := len(files[name]); strings.HasSuffix(name, ".html") && size > len(files[largest[kind]]) && (kind != "thread" || size < 80<<10) {
			largest[kind] = name
		}
	}
	return slices.Sorted(maps.Values(largest))
}
