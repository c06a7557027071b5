package merge_test

import (
	"slices"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

func TestReactionsAndRefresh(t *testing.T) {
	for _, test := range []struct{ older, newer, union, refreshedAt20 string }{
		{"a1 b2", "b2 c3", "a1 b2 c3", "a1-20 b2 c3"},
		{"a1", "a", "a1", "a1"},
		{"a", "a1", "a1", "a1"},
		{"a1.25", "a1", "a1.25", "a1.25"},
		{"a1", "a9", "a1", "a1-20 a9"},
		{"a1", "a-5", "a1-5", "a1-5"},
		{"a-5", "a1", "a1-5", "a1"},
		{"a1-5", "a1", "a1-5", "a1"},
		{"a1-5", "a", "a a1-5", "a a1-5"},
		{"a1-5", "a9", "a1-5 a9", "a1-5 a9"},
		{"a9", "a-5", "a-5 a9", "a-5 a9-20"},
		{"a-8", "a1-5", "a1-5", "a1-5"},
		{"a1-5 a9", "a", "a1-5 a9", "a1-5 a9"},
		{"a1-5 a9", "a-12", "a1-5 a9-12", "a1-5 a9-12"},
		{"a", "a1-5 a9", "a1-5 a9", "a1-5 a9"},
		{"a30", "", "a30", "a30"},
		{"ghost1 ghost2", "ghost2 ghost3", "ghost1 ghost2 ghost3", "ghost1-20 ghost2 ghost3"},
		{"ghost1.75", "ghost2", "ghost1.75", "ghost1.75"},
		{"ghost1 ghost2", "ghost", "ghost1 ghost2", "ghost1 ghost2-20"},
		{"ghost ghost", "ghost4", "ghost ghost4", "ghost-20 ghost4"},
	} {
		older, newer := reactions(test.older), reactions(test.newer)
		if got := spell(reconcile.Reactions(older, newer)); got != test.union {
			t.Errorf("Reactions(%q, %q) = %q, want %q", test.older, test.newer, got, test.union)
		}
		if got := spell(reconcile.Refresh(older, newer, at(20))); got != test.refreshedAt20 {
			t.Errorf("Refresh(%q, %q) = %q, want %q", test.older, test.newer, got, test.refreshedAt20)
		}
		if !slices.Equal(older, reactions(test.older)) || !slices.Equal(newer, reactions(test.newer)) {
			t.Errorf("%q or %q was changed", test.older, test.newer)
		}
	}
}

// eitherOrder calls check with each of two sources as the later fetch.
func eitherOrder(t *testing.T, export, capture func(fetched float64) *corpus.Corpus, check func(*corpus.Room)) {
	t.Helper()
	check(union(t, export(1000), capture(2000)))
	check(union(t, export(2000), capture(1000)))
}

func TestExportAndCaptureOfOneMessage(t *testing.T) {
	partial := message("b7", 0)
	partial.Incomplete = true
	for name, test := range map[string]struct {
		export, capture corpus.Message
		named           string
		untimed         int
		incomplete      bool
	}{
		"all captured":           {message("a b", 0), message("a5 b7", 0), "a5 b7", 0, false},
		"one missed":             {message("a b c", 0), message("a5 b7", 0), "a5 b7 c", 1, true},
		"not in the export":      {message("a", 0), message("a5 b7", 0), "a5 b7", 0, false},
		"counts all captured":    {message("", 2), message("a5 b7", 0), "a5 b7", 0, false},
		"counts partly":          {message("a", 4), message("a5 b7", 0), "a5 b7", 3, true},
		"counts on both sides":   {message("", 5), message("a", 2), "a", 5, false},
		"no times at all":        {message("a", 0), message("b", 0), "a b", 2, false},
		"capture began too late": {message("b", 0), partial, "b7", 0, true},
	} {
		eitherOrder(t, func(at float64) *corpus.Corpus { return holding(at, test.export) },
			func(at float64) *corpus.Corpus { return holding(at, test.capture) }, func(r *corpus.Room) {
				m := r.Threads[0].Messages[0]
				if spell(m.Reactions) != test.named || m.Tally().Untimed != test.untimed || m.Incomplete != test.incomplete {
					t.Errorf("%s: got %q, %+v, incomplete %v", name, spell(m.Reactions), m.Tally(), m.Incomplete)
				}
			})
	}
}

func TestWithdrawalLeavesAnOlderCount(t *testing.T) {
	m := union(t, holding(10, message("", 2)), holding(30, message("a5 b7-20", 0))).Threads[0].Messages[0]
	if want := (corpus.Tally{Timed: 1, Removed: 1}); m.Tally() != want {
		t.Errorf("got %+v, want %+v", m.Tally(), want)
	}
}

func TestLaterFetchWithEveryTimeCompletesAMessage(t *testing.T) {
	cut := message("a5", 0)
	cut.Incomplete = true
	if reconcile.Message(cut, message("a5 b7", 0)).Incomplete {
		t.Error("the message is still incomplete")
	}
}

func TestStubLeavesWhatIsKnown(t *testing.T) {
	full := message("", 0)
	full.User, full.Text, full.ParentID = corpus.NameOf("otter"), "Ship?", "p"
	got := reconcile.Message(full, corpus.Message{ID: full.ID, User: corpus.Ghost})
	if got.User != full.User || got.Text != full.Text || got.At != full.At || got.ParentID != "p" || !got.Root {
		t.Errorf("got %+v", got)
	}
}

func TestMessageInDifferentThreads(t *testing.T) {
	for name, test := range map[string]struct {
		export, capture []corpus.Thread
		want            string
	}{
		"parent unknown":  {[]corpus.Thread{thread("a", "abc")}, []corpus.Thread{thread("b", "bd")}, "a:Abcd"},
		"top unknown":     {[]corpus.Thread{thread("a", "ab")}, []corpus.Thread{thread("b", "cd")}, "a:Abcd"},
		"neither has top": {[]corpus.Thread{thread("a", "bc")}, []corpus.Thread{thread("b", "cd")}, "a:bcd"},
		"a longer chain": {[]corpus.Thread{thread("a", "ab"), thread("c", "d")},
			[]corpus.Thread{thread("b", "c"), thread("e", "e")}, "a:Abcd e:E"},
		"a cycle": {[]corpus.Thread{thread("a", "b")}, []corpus.Thread{thread("b", "a")}, "a:ab"},
	} {
		eitherOrder(t, func(at float64) *corpus.Corpus { return source(at, test.export...) },
			func(at float64) *corpus.Corpus { return source(at, test.capture...) }, func(r *corpus.Room) {
				if got := layout(r); got != test.want {
					t.Errorf("%s: got %q, want %q", name, got, test.want)
				}
			})
	}
}

func TestIDsThatRepeatInEachThreadJoinNothing(t *testing.T) {
	numbered := func(id string, seconds float64) corpus.Thread {
		return corpus.Thread{ID: id, Messages: []corpus.Message{{ID: "1", At: at(seconds)}, {ID: "2", At: at(seconds + 1)}}}
	}
	if got := layout(union(t, source(100, numbered("1", 1)), source(200, numbered("2", 5)))); got != "1:12 2:12" {
		t.Errorf("got %q", got)
	}
}

func TestIncompleteThreads(t *testing.T) {
	with := func(t corpus.Thread, kind string, incomplete bool) func(float64) *corpus.Corpus {
		t.Kind, t.Incomplete = kind, incomplete
		return func(at float64) *corpus.Corpus { return source(at, t) }
	}
	want := func(incomplete bool, why string) func(*corpus.Room) {
		return func(r *corpus.Room) {
			if r.Threads[0].Incomplete != incomplete {
				t.Error(why)
			}
		}
	}
	whole, part := thread("a", "ab"), thread("b", "bc")
	eitherOrder(t, with(whole, "", false), with(whole, "", true), want(false, "a complete reading should clear the mark"))
	eitherOrder(t, with(whole, "", true), with(whole, "", true), want(true, "two incomplete readings should keep it"))
	eitherOrder(t, with(whole, "", true), with(part, "", false), want(true, "a complete part should not clear it"))
	want(true, "a later fetch that was cut short should set it")(
		union(t, with(whole, corpus.Issue, false)(1000), with(whole, corpus.Issue, true)(2000)))
}

func TestRoomKeepsTheCapturesGapsAndFrame(t *testing.T) {
	gaps := []corpus.Gap{{Start: at(1), End: at(5), Reason: "crash"}, {Start: at(9), Reason: "disconnected"}}
	export := func(at float64) *corpus.Corpus {
		c := source(at)
		c.Rooms[0].Name, c.Rooms[0].Direct, c.Rooms[0].Frame.Mode = "#general", true, corpus.FrameImport
		return c
	}
	capture := func(at float64) *corpus.Corpus {
		c := source(at)
		c.Rooms[0].Gaps, c.Rooms[0].Frame.Mode = slices.Clone(gaps), corpus.FrameCapture
		return c
	}
	eitherOrder(t, export, capture, func(r *corpus.Room) {
		if !slices.Equal(r.Gaps, gaps) || r.Frame.Mode != corpus.FrameCapture || r.Name != "#general" || !r.Private || r.FetchedAt != at(2000) {
			t.Errorf("got %+v", r)
		}
	})
	closed := capture(20)
	closed.Rooms[0].Gaps[1].End = at(15)
	if got := union(t, closed, capture(10)).Gaps; len(got) != 2 || got[1].End != at(15) {
		t.Errorf("a gap seen open and then closed gives %+v", got)
	}
}

func TestSimulatedAndRealDoNotCombine(t *testing.T) {
	simulated := source(1)
	simulated.Simulated = true
	if _, err := merge.Union(simulated, source(2)); err == nil {
		t.Error("no error")
	}
}

func BenchmarkManyAnonymousReactions(b *testing.B) {
	var older, newer []corpus.Reaction
	for i := range 50_000 {
		older = append(older, corpus.Reaction{User: corpus.Ghost, Emoji: up, At: at(float64(4 * i))})
		newer = append(newer, corpus.Reaction{User: corpus.Ghost, Emoji: up, At: at(float64(4*i + 2))})
	}
	for b.Loop() {
		if got := len(reconcile.Reactions(older, newer)); got != 100_000 {
			b.Fatal(got)
		}
	}
}
