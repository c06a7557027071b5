package index

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

func indexOf(t *testing.T, c *corpus.Corpus) *Index {
	t.Helper()
	c.Normalize()
	f, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	return Of(f)
}

func TestSearch(t *testing.T) {
	opened, closer := corpus.TimeOf(time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC)), corpus.NameOf("closer")
	room := corpus.Room{ID: "o/r", FetchedAt: opened.Add(time.Hour)}
	for n, post := range []string{
		"Support notebook files|Cells should run in place", "Open ipynb|", "Búsqueda lenta|See 4 for readToString",
		"数据库崩溃|", "Hello|cheap watches", "Jupyter please|", "Moved|",
	} {
		title, text, _ := strings.Cut(post, "|")
		id := fmt.Sprint("o/r#", n+1)
		opening := corpus.Message{ID: id, Root: true, At: opened + corpus.Time(n), Text: text}
		room.Threads = append(room.Threads, corpus.Thread{ID: id, Kind: corpus.Issue, Title: title, Messages: []corpus.Message{opening}})
	}
	room.Threads[1].State, room.Threads[1].DuplicateOf = "closed", "o/r#1"
	room.Threads[4].Messages[0].Hidden = "spam"
	room.Threads[6].State, room.Threads[6].DuplicateOf = "closed", "o/private#1"
	called, closing := &room.Threads[5], opened.Add(time.Minute)
	called.State, called.ClosedAt = "closed", closing
	called.Events = []corpus.Event{{Kind: corpus.EventClosed, User: closer, At: closing}}
	called.Messages = append(called.Messages, corpus.Message{ID: "reply", User: closer, At: closing, Text: "Closing as a dupe of #1."})
	x := indexOf(t, &corpus.Corpus{Rooms: []corpus.Room{room}})

	for query, want := range map[string]string{
		"notebooks": "1", "cell": "1", "ipynb": "1 2→1", "jupyter": "1 6→1", "moved": "7", "BUSQUEDA": "3", "read_to_string": "3",
		"崩溃": "4", "#4": "4 3?", "watches": "", "the of": "", "": "", `notebook" OR (zebra* quagga`: "1?",
	} {
		got := lists.Map(x.Search(query, 10), func(h Hit) string {
			text := h.Thread.ID
			if h.Original.Thread != nil {
				text += "→" + h.Original.Thread.ID
			}
			if !h.Close {
				text += "?"
			}
			return strings.ReplaceAll(text, "o/r#", "")
		})
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestAPartIsFoundByTheTitlesOfDuplicatesOutsideIt(t *testing.T) {
	opened := corpus.TimeOf(time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC))
	room := corpus.Room{ID: "o/r", FetchedAt: opened.Add(time.Hour)}
	for n, title := range []string{"Support notebook files", "Open ipynb"} {
		id := fmt.Sprint("o/r#", n+1)
		opening := corpus.Message{ID: id, Root: true, At: opened + corpus.Time(n)}
		room.Threads = append(room.Threads, corpus.Thread{ID: id, Kind: corpus.Issue, Title: title, Messages: []corpus.Message{opening}})
	}
	room.Threads[1].State, room.Threads[1].DuplicateOf = "closed", "o/r#1"
	c := &corpus.Corpus{Rooms: []corpus.Room{room}}
	c.Normalize()
	f, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	part := f.Only(func(*classify.Room) bool { return true }, func(p classify.Place) bool { return p.Thread.ID == "o/r#1" })
	if hits := Of(part).Search("ipynb", 10); len(hits) != 1 || hits[0].Thread != &part.Rooms[0].Threads[0] {
		t.Errorf("got %+v", hits)
	}
}

func TestPostingsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var w postingsWriter
		var want []posting
		for _, thread := range slices.Sorted(slices.Values(rapid.SliceOfDistinct(rapid.IntRange(0, 1<<22), rapid.ID).Draw(t, "threads"))) {
			weight := rapid.IntRange(1, mostWeight).Draw(t, "weight")
			w.add(thread, float64(weight)/mostWeight)
			want = append(want, posting{thread, weight})
		}
		if got := postings(w.text).read(); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestPartsAreFewAndHoldEverything(t *testing.T) {
	x := &Index{}
	for i := range 5000 {
		x.entries = append(x.entries, entry{fmt.Sprint("t", 10000+i), postings(strings.Repeat("@@", 1+i%97))})
	}
	parts, fields := x.Parts(20), 0
	for _, part := range parts {
		fields += len(strings.Fields(part.Text))
	}
	if len(parts) > 20 || len(parts) < 19 || fields != 2*len(x.entries) {
		t.Errorf("%d parts hold %d fields", len(parts), fields)
	}
	if compareTerms("\U00020000", "\ufa0e") >= 0 {
		t.Error("terms are not in a browser's order")
	}
}
