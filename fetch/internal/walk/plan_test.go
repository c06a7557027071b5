package walk

import (
	"slices"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/github/api"
)

// A corpus only grows, so long-quiet threads must not all be read weekly.
func TestRestingThreadsTakeTurns(t *testing.T) {
	const threads = 210
	today := corpus.TimeOf(time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC))
	held := corpus.Room{ID: "acme/widget", FetchedAt: today, Frame: corpus.Frame{Mode: corpus.FrameRecent, Days: 365}}
	messages := slices.Repeat([]corpus.Message{{At: today.Add(-70 * week)}}, restingAllowance/200)
	for n := 1; n <= threads; n++ {
		held.Threads = append(held.Threads, corpus.Thread{ID: idOf(held.ID, n), State: "closed", Messages: messages})
	}
	held.Threads[0].State = "open" // and no longer listed as open, which ends its rest

	readings := map[int]int{}
	for _, now := range []corpus.Time{today, today.Add(week)} {
		w := newWalker(Job{Repo: api.Repo{Name: held.ID}, Frame: held.Frame, Held: held}, now)
		w.plan(0)
		for _, read := range w.threads {
			readings[read.number]++
		}
		if kept := len(w.threads) + len(w.Room.Threads); kept != threads || len(w.threads) > threads/2+1 || len(w.Notes) != 1 {
			t.Errorf("%d threads are read and %d kept, with the notes %q", len(w.threads), kept, w.Notes)
		}
	}
	for n := 2; n <= threads; n++ {
		if readings[n] != 1 {
			t.Errorf("#%d is read %d times in two weeks", n, readings[n])
		}
	}
	if readings[1] != 2 {
		t.Error("a thread that has been closed waits for its turn")
	}
}

// A comment that is hidden on a quiet thread is published until that thread's turn.
func TestEachRefreshTakesTheNextTurn(t *testing.T) {
	for _, days := range []time.Duration{1, 2, 7, 30} {
		interval := days * 24 * time.Hour
		at := func(run time.Duration) corpus.Time { // a schedule is never punctual
			return corpus.TimeOf(time.Date(2026, 3, 2, 6, 0, 0, 0, time.UTC).Add(run*interval + run%3*20*time.Minute))
		}
		for run := range time.Duration(10) {
			if this, next := turnAt(at(run+1), at(run)), turnAt(at(run+2), at(run+1)); next != this+1 {
				t.Errorf("every %v, turn %d follows %d", interval, next, this)
			}
		}
	}
}
