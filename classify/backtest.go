package classify

import (
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
)

const (
	backtestCuts = 8
	backtestStep = 90 * day
	backtestTop  = 10
)

// A Backtest checks momentum on a room's own past. At each of 8 cuts, 90 days
// apart, it picks 10 of the open threads, and adds up the votes that they gained
// in the next 90 days.
type Backtest struct {
	Room       *Room
	ByMomentum int
	ByCount    int // picked by their votes at the cut
	Best       int // picked by hindsight
	Cuts       int // that had a thread to pick, and no gap after them
	// Hindsight says that the room's frame chose threads by what became of them,
	// so the test lacks some that would have been picked at the time.
	Hindsight bool
}

func (r *Room) backtestCut(j int) corpus.Time { return r.AsOf.Add(-time.Duration(j+1) * backtestStep) }

// A pick is a thread as it stood at a cut.
type pick struct {
	want          *Want
	votes, gained int
}

func backtest(room *Room, wants []*Want) Backtest {
	b := Backtest{Room: room}
	wants = keep(wants, func(w *Want) bool { return w.isRequest() && !w.Message.Incomplete })
	var picks []pick
	for j := range backtestCuts {
		cut := room.backtestCut(j)
		picks = picks[:0]
		for _, w := range wants {
			if votes := countUpTo(w.Times, cut); votes > 0 && wasOpen(w.Place, cut) {
				picks = append(picks, pick{w, votes, w.Between(cut, cut.Add(backtestStep))})
			}
		}
		if len(picks) == 0 || room.inGaps(cut, cut.Add(backtestStep)) {
			continue
		}
		b.Cuts++
		b.Hindsight = b.Hindsight || !room.Whole.Holds(cut) || room.Frame.Mode == corpus.FrameTop
		b.ByMomentum += gainOfTop(picks, func(p pick) float64 { return p.want.momentumAt[j] })
		b.ByCount += gainOfTop(picks, func(p pick) float64 { return float64(p.votes) })
		b.Best += gainOfTop(picks, func(p pick) float64 { return float64(p.gained) })
	}
	return b
}

// wasOpen is false for a thread that was settled at an unknown time.
func wasOpen(p Place, at corpus.Time) bool {
	t := p.Thread
	return p.Message.At <= at && (!t.Closed() || t.ClosedAt > at) && (!t.Answered || t.AnsweredAt > at)
}

func gainOfTop(picks []pick, score func(pick) float64) (gained int) {
	top := make([]pick, 0, backtestTop+1)
	beats := func(a, b pick) bool {
		return score(a) > score(b) || (score(a) == score(b) && a.want.Thread.ID < b.want.Thread.ID)
	}
	for _, p := range picks {
		rank := len(top)
		for rank > 0 && beats(p, top[rank-1]) {
			rank--
		}
		top = slices.Insert(top, rank, p)
		top = top[:min(len(top), backtestTop)]
	}
	for _, p := range top {
		gained += p.gained
	}
	return gained
}
