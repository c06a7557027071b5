package merge_test

import (
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
)

func onDay(n int) corpus.Time {
	if n == 0 {
		return 0
	}
	return corpus.TimeOf(time.Date(2024, 1, n, 0, 0, 0, 0, time.UTC))
}

// fetchOf holds one thread, which was opened on day 1.
func fetchOf(mode string, since, fetched int) *corpus.Corpus {
	opening := corpus.Message{ID: "a/b#1:issue", Root: true, At: onDay(1)}
	c := &corpus.Corpus{Rooms: []corpus.Room{{
		ID: "a/b", Frame: corpus.Frame{Mode: mode}, CompleteSince: onDay(since), FetchedAt: onDay(fetched),
		Threads: []corpus.Thread{{ID: "a/b#1", State: "open", Messages: []corpus.Message{opening, {ID: "a/b#1:c1", At: onDay(2)}}}},
	}}}
	c.Normalize()
	return c
}

func TestSpansJoinOnlyWithNoTimeBetween(t *testing.T) {
	for name, test := range map[string]struct {
		older, newer *corpus.Corpus
		want         int
	}{
		"overlapping":          {fetchOf("recent", 10, 30), fetchOf("recent", 20, 40), 10},
		"apart":                {fetchOf("recent", 10, 20), fetchOf("recent", 30, 40), 30},
		"after all":            {fetchOf("all", 0, 30), fetchOf("recent", 20, 40), 1},
		"then the top":         {fetchOf("recent", 10, 30), fetchOf("top", 0, 40), 0},
		"the top at that time": {fetchOf("recent", 10, 30), fetchOf("top", 0, 30), 10},
		"then an unknown one":  {fetchOf("recent", 10, 30), fetchOf("", 0, 40), 0},
	} {
		if c, err := merge.Union(test.older, test.newer); err != nil || c.Rooms[0].CompleteSince != onDay(test.want) {
			t.Errorf("%s: whole since %v, want day %d; %v", name, c.Rooms[0].CompleteSince.UTC(), test.want, err)
		}
	}
}

func TestOnlyAFetchThatReadsHidingCanUndoIt(t *testing.T) {
	for readsEvents, want := range map[bool]string{true: "", false: "spam"} {
		older, newer := fetchOf("all", 0, 10), fetchOf("all", 0, 20)
		older.Rooms[0].Threads[0].Messages[1].Hidden = "spam"
		older.Rooms[0].Threads[0].Events = []corpus.Event{{Kind: corpus.EventReferenced, At: onDay(3), Value: "a/private#1"}}
		if readsEvents {
			newer.Rooms[0].Threads[0].Events = []corpus.Event{{Kind: corpus.EventAssigned, At: onDay(4)}}
		}
		c, err := merge.Union(older, newer)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Rooms[0].Threads[0]; got.Messages[1].Hidden != want || len(got.Events) != 1 {
			t.Errorf("got %+v", got)
		}
	}
}
