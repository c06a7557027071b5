package classify

import (
	"sync"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

// past holds what a room works out only when it is asked, since each takes a pass over all its reactions.
type past struct {
	unseen map[*corpus.Message]bool // those that gaps kept out of the baseline

	ownHidden once[bool]
	delays    once[Delays]
	weeks     once[[]WeekCoverage]
	writers   once[[]int]
	timelines once[[]*Timeline]
}

type once[T any] struct {
	done  sync.Once
	value T
}

func (o *once[T]) get(compute func() T) T {
	o.done.Do(func() { o.value = compute() })
	return o.value
}

// Delays sets a room's pace, which ends at the window, beside all that came later.
// A person counts once on a message, as in the pace.
type Delays struct {
	Arrivals int     // at any delay
	Late     int     // of those, after the window
	Median   float64 // of all of them, in seconds
}

// Delays returns how long people took to react, with no limit of time. The room must come from [Analyze].
func (r *Room) Delays() Delays {
	return r.past.delays.get(func() Delays {
		delays := make([]float64, 0, r.Totals.Timed)
		var people personMap
		for p := range r.Places {
			delays = r.appendDelays(delays, p.Message, &people)
		}
		return Delays{Arrivals: len(delays), Late: len(delays) - r.Pace.Arrivals(), Median: stats.Median(delays)}
	})
}

// appendDelays appends, in order, the delay of each person's first reaction to a message that feeds the baseline.
func (r *Room) appendDelays(delays []float64, m *corpus.Message, people *personMap) []float64 {
	if len(m.Reactions) == 0 || m.Incomplete || r.past.unseen[m] {
		return delays
	}
	people.Reset(len(m.Reactions))
	var sides Sides
	for i := range m.Reactions {
		reaction := &m.Reactions[i]
		delay := reaction.At.Since(m.At)
		counts := reaction.Standing() && reaction.Timed() && delay >= -clockSkew && m.FromAudience(reaction)
		if counts && sides.count(people, reaction.User, sideOf(reaction.Emoji)) {
			delays = append(delays, max(delay, 0))
		}
	}
	return delays
}

// A WeekCoverage says what a [Week]'s count of reactions may lack.
type WeekCoverage struct {
	DarkSeconds float64 // in which no recorder was listening
	Untimed     int     // reactions to its messages that have no time, and so are in no week's count
	Partial     bool    // either is large enough that the count is only a floor
	Unread      bool    // so is its count of messages, since a gap or some threads were never read
}

// WeekCoverage returns one entry for each of the room's Weeks. The room must come from [Analyze].
func (r *Room) WeekCoverage() []WeekCoverage {
	return r.past.weeks.get(func() []WeekCoverage {
		weeks := make([]WeekCoverage, len(r.Weeks))
		for p := range r.Places {
			if i := len(weeks) - 1 - r.weeksAgo(p.Message.At); i >= 0 && i < len(weeks) {
				weeks[i].Untimed += p.Message.Tally().Untimed
			}
		}
		for i, w := range r.Weeks {
			start, untimed := w.End.Add(-week), weeks[i].Untimed
			weeks[i].DarkSeconds = r.gaps.seconds(start) - r.gaps.seconds(w.End)
			weeks[i].Unread = r.unread.seconds(start)-r.unread.seconds(w.End) > r.rules.Thresholds.MaxDarkShare*week.Seconds()
			weeks[i].Partial = r.inGaps(start, w.End) || float64(untimed) > r.rules.Thresholds.MaxDarkShare*float64(untimed+w.Reactions)
			if !r.Whole.Holds(start) {
				weeks[i].Partial, weeks[i].Unread = true, true
			}
		}
		return weeks
	})
}
