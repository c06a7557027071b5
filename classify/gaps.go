package classify

import (
	"sort"

	"github.com/reactions/reactions/corpus"
)

// gaps is the time that a room's recorder missed, as sorted, disjoint stretches.
type gaps []stretch

type stretch struct {
	start, end corpus.Time
	later      float64 // the seconds in all following stretches
}

// joinGaps joins the chosen gaps, which are sorted by start, up to asOf.
func joinGaps(all []corpus.Gap, asOf corpus.Time, chosen func(corpus.Gap) bool) gaps {
	var g gaps
	for _, gap := range all {
		end := earliest(gap.End, asOf)
		switch last := len(g) - 1; {
		case !chosen(gap) || end <= gap.Start:
		case last >= 0 && gap.Start <= g[last].end:
			g[last].end = max(g[last].end, end)
		default:
			g = append(g, stretch{start: gap.Start, end: end})
		}
	}
	for i := len(g) - 2; i >= 0; i-- {
		g[i].later = g[i+1].later + g[i+1].end.Since(g[i+1].start)
	}
	return g
}

// after returns the stretches that end after t.
func (g gaps) after(t corpus.Time) gaps {
	return g[sort.Search(len(g), func(i int) bool { return g[i].end > t }):]
}

// seconds returns how much time is in gaps from t on.
func (g gaps) seconds(t corpus.Time) float64 {
	if g = g.after(t); len(g) == 0 {
		return 0
	}
	return g[0].end.Since(max(g[0].start, t)) + g[0].later
}

// touches reports whether any of the horizon seconds after posted are in a gap.
func (g gaps) touches(posted corpus.Time, horizon float64) bool {
	g = g.after(posted)
	return len(g) > 0 && g[0].start.Since(posted) < horizon
}

// share returns how many of the arrivals expected within the horizon would have
// fallen in gaps. An early minute weighs far more than a late one.
func (g gaps) share(posted corpus.Time, horizon float64, pace Pace) float64 {
	var lost float64
	for _, s := range g.after(posted) {
		if s.start.Since(posted) >= horizon {
			break
		}
		lost += pace.Share(min(s.end.Since(posted), horizon)) - pace.Share(s.start.Since(posted))
	}
	if lost == 0 {
		return 0
	}
	return lost / pace.Share(horizon)
}

// covers reports whether more than a share of the time between two others is in gaps.
func (g gaps) covers(from, to corpus.Time, share float64) bool {
	return to > from && g.seconds(from)-g.seconds(to) > share*to.Since(from)
}

// inGaps reports whether gaps cover too much of a stretch to say when its reactions came.
func (r *Room) inGaps(from, to corpus.Time) bool {
	return len(r.gaps) > 0 && r.gaps.covers(from, to, r.rules.Thresholds.MaxDarkShare)
}

// unreadEarly reports whether gaps that were never read cover too much of the window after posted.
func (r *Room) unreadEarly(posted, end corpus.Time) bool {
	return len(r.unread) > 0 &&
		r.unread.share(posted, min(end.Since(posted), r.Pace.Window()), r.Pace) > r.rules.Thresholds.MaxDarkShare
}

// mayHideReply weighs gaps twice: by the room's pace within the window, and by
// real time over the whole wait, since a reply can come at any time.
func (r *Room) mayHideReply(posted, end corpus.Time) bool {
	return r.unread.covers(posted, end, r.rules.Thresholds.MaxDarkShare) || r.unreadEarly(posted, end)
}
