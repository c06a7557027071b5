package classify

import (
	"math"
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

const (
	trendSpan      = 182 * day // of each of the two times that are compared
	shortestSpan   = 60 * day
	trendThreads   = 5    // with fewer that drew a vote, an area is not tested
	trendFalseRate = 0.05 // of Benjamini–Hochberg, over a room's areas
)

// A Direction says which way an area's demand has gone.
type Direction string

// The directions.
const (
	Unmeasured   Direction = "" // the votes lack times, or too little of the room's past was read whole
	AreaRising   Direction = "rising"
	AreaFalling  Direction = "falling"
	NoClearTrend Direction = "no clear change"
	TooFewVotes  Direction = "too little data"
)

// A Trend compares an area's latest half-year with the one before, or the two halves of a shorter past.
type Trend struct {
	Direction      Direction
	From, Middle   corpus.Time // the earlier time is (From, Middle], and the later runs on to the as-of time
	Before, Recent Demand
	// RoomBefore and RoomRecent are the votes on all the room's requests.
	RoomBefore, RoomRecent int
	Threads                int     // that were tested
	P                      float64 // the chance of so large a change; 1 where it was not tested
}

// half returns 0 for a time in the earlier span, 1 in the later, and −1 for any other.
func (t Trend) half(at corpus.Time) int { return oneIf(at > t.From) + oneIf(at > t.Middle) - 1 }

// findTrends tests each area against the threads of the other areas. A project that
// begins to label its threads would else seem to rise in every area.
func (r *Room) findTrends(areas []*Area, inAreas, outside []*Want, voters map[*Want][]participant) {
	span := min(corpus.Time(trendSpan.Microseconds()), (r.AsOf-r.WholeFrom())/2)
	frame := Trend{Direction: TooFewVotes, From: r.AsOf - 2*span, Middle: r.AsOf - span, P: 1}
	if span < corpus.Time(shortestSpan.Microseconds()) || !r.Whole.Holds(frame.From) || r.inGaps(frame.From, r.AsOf) {
		return
	}
	all := slices.Concat(inAreas, outside)
	for _, w := range all {
		frame.RoomBefore += w.Between(frame.From, frame.Middle)
		frame.RoomRecent += w.Between(frame.Middle, r.AsOf)
	}
	pairs := frame.weigh(all, voters)
	labelled, unlabelled := sumPairs(inAreas, pairs), sumPairs(outside, pairs)
	var ps []float64
	for _, a := range areas {
		own := sumPairs(a.wants, pairs)
		rest := labelled.Without(own)
		if rest.N < trendThreads {
			rest = rest.With(unlabelled)
		}
		a.Trend = frame
		a.Trend.count(a, voters)
		if a.Trend.Threads = own.N; min(own.N, rest.N) >= trendThreads {
			a.Trend.judge(own, rest, r.rules.Thresholds.RisingPeople)
			ps = append(ps, a.Trend.P)
		}
	}
	cutoff := stats.BenjaminiHochberg(ps, trendFalseRate)
	for _, a := range areas {
		if t := &a.Trend; t.Direction != TooFewVotes && t.P > cutoff {
			t.Direction = NoClearTrend
		}
	}
}

// weigh returns each thread's pull in the two times. One person's votes of one day share one vote's weight,
// since they come from one visit. The logarithm keeps a thread that went viral from speaking for its area.
func (t Trend) weigh(wants []*Want, voters map[*Want][]participant) map[*Want][2]float64 {
	type visit struct {
		name corpus.Name
		day  int64
	}
	visitOf := func(p participant) visit { return visit{p.name, int64(p.votedAt) / day.Microseconds()} }
	wants = keep(wants, func(w *Want) bool { return !w.Message.Incomplete && w.Latest > t.From })
	votes := map[visit]int{}
	for _, w := range wants {
		for _, person := range voters[w] {
			if person.votedAt > t.From && person.name != corpus.Ghost {
				votes[visitOf(person)]++
			}
		}
	}
	pairs := map[*Want][2]float64{}
	for _, w := range wants {
		var sums [2]float64
		for _, person := range voters[w] {
			if half := t.half(person.votedAt); half >= 0 {
				sums[half] += 1 / float64(max(votes[visitOf(person)], 1))
			}
		}
		pairs[w] = [2]float64{math.Log1p(sums[0]), math.Log1p(sums[1])}
	}
	return pairs
}

func sumPairs(wants []*Want, pairs map[*Want][2]float64) (sum stats.Pairs) {
	for _, w := range wants {
		if pair, drew := pairs[w]; drew {
			sum.Add(pair[0], pair[1])
		}
	}
	return sum
}

func (t *Trend) count(a *Area, voters map[*Want][]participant) {
	var halves [2]demandCount
	for _, w := range a.wants {
		for _, person := range voters[w] {
			if half := t.half(person.votedAt); half >= 0 {
				halves[half].add(w, person)
			}
		}
	}
	t.Before, t.Recent = halves[0].total(a.Room), halves[1].total(a.Room)
}

// judge asks for two changes the same way: in the area itself, and in it beside the rest. The first
// alone would follow a project that grows as a whole, and the second would blame one area for another's rise.
func (t *Trend) judge(own, rest stats.Pairs, leastPeople int) {
	t.Direction = NoClearTrend
	change, alone := own.Change()
	lead, beside := own.Lead(rest)
	gained := t.Recent.People - t.Before.People
	switch {
	case change > 0 && lead > 0 && gained >= leastPeople:
		t.Direction, t.P = AreaRising, max(alone, beside)
	case change < 0 && lead < 0 && gained <= -leastPeople:
		t.Direction, t.P = AreaFalling, max(alone, beside)
	}
}
