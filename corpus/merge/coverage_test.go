package merge_test

import (
	"slices"
	"testing"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// covering makes a room with one complete thread, opened at the given time.
func covering(mode string, opened, fetched float64, gaps ...corpus.Gap) *corpus.Corpus {
	c := holding(fetched, corpus.Message{ID: room + "/" + mode, At: at(opened), Root: true})
	c.Rooms[0].Frame.Mode, c.Rooms[0].Gaps = mode, gaps
	return c
}

func TestTimeBetweenAnExportAndACaptureIsAGap(t *testing.T) {
	got := union(t, covering(corpus.FrameCapture, 500, 900), covering(corpus.FrameImport, 10, 100)).Gaps
	if want := []corpus.Gap{{Start: at(100), End: at(500), Reason: "before_recording"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := union(t, covering(corpus.FrameImport, 10, 600), covering(corpus.FrameCapture, 500, 900)).Gaps; len(got) > 0 {
		t.Errorf("sources that overlap give %+v", got)
	}
}

func TestExportBackfillsTheGapsThatItSpans(t *testing.T) {
	for _, test := range []struct {
		from, to float64
		want     []bool
	}{
		{10, 1000, []bool{true, true}},
		{10, 400, []bool{true, false}},
		{10, 250, []bool{false, false}},
		{250, 1000, []bool{false, true}},
	} {
		capture := covering(corpus.FrameCapture, 100, 900, corpus.Gap{Start: at(200), End: at(300)}, corpus.Gap{Start: at(900)})
		var got []bool
		for _, g := range union(t, capture, covering(corpus.FrameImport, test.from, test.to)).Gaps {
			got = append(got, g.Backfilled)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("an export from %v to %v backfills %v, want %v", test.from, test.to, got, test.want)
		}
	}
}

func TestExportThatLacksRepliesBackfillsNothing(t *testing.T) {
	export, cut := covering(corpus.FrameImport, 10, 1000), thread("a", "a")
	cut.Incomplete = true
	export.Rooms[0].Threads = append(export.Rooms[0].Threads, cut)
	if gap := union(t, export, covering(corpus.FrameCapture, 100, 900, corpus.Gap{Start: at(200), End: at(300)})).Gaps[0]; gap.Backfilled {
		t.Errorf("got %+v", gap)
	}
}

func TestOlderTimesCompleteABackfill(t *testing.T) {
	for _, test := range []struct {
		backfill   string
		incomplete bool
	}{{"a b", false}, {"a b c", true}, {"", true}, {"a5", true}} {
		backfill := message(test.backfill, 0)
		backfill.Incomplete = true
		if got := reconcile.Message(message("a5 b7", 0), backfill).Incomplete; got != test.incomplete {
			t.Errorf("after a backfill of %q, incomplete is %v", test.backfill, got)
		}
	}
}
