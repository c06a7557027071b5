package classify

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

const (
	mostQuarters  = 12 // a longer history is told by year
	timelineEmoji = 8  // the most used, which get a series each; so does 👎
)

// A Timeline is a room's history, as far back as it was read whole, in years or in quarters.
type Timeline struct {
	Unit    string // "year" or "quarter", in UTC
	Eras    []Era
	Series  []Series
	Changes []Change // by series, then by time; only the first of a room's timelines has any

	searched bool // for changes
}

// An Era is one year or quarter, cut to the time that the room holds whole.
type Era struct {
	Label      string // "2026" or "2026-Q1"
	Start, End corpus.Time
	Partial    bool    // it was cut
	Missed     float64 // its seconds in gaps that were never read
	Untimed    int     // its reactions that have no time, and are dated by their messages
}

// A Measure is what a [Series] follows.
type Measure string

// The measures.
const (
	MessageRate  Measure = "messages_per_week"
	ReactionRate Measure = "reactions_per_week"
	ArrivalDelay Measure = "median_delay_s"      // within the window, on the era's messages
	ReplyWait    Measure = "reply_median_s"      // as in [Responses]
	TeamWait     Measure = "maintainer_median_s" // likewise
	EmojiShare   Measure = "emoji_share"         // of all standing reactions, by either method
)

// A Series is one measure in each era.
type Series struct {
	Measure Measure
	Emoji   corpus.Name // with EmojiShare
	Points  []Estimate
}

// An Estimate is a figure with its 95% interval.
type Estimate struct {
	Value, Low, High float64 // High is infinite where the data sets no bound
	Known            bool    // false where there was nothing to measure, or a median was not reached
	N                int     // the messages, reactions, arrivals or threads behind it
	Threads          int     // that those lie in
	Thin             bool    // it rests on too little to be compared
}

// A Change is a difference between two eras that passes Benjamini–Hochberg at 5% over all the room's tests.
type Change struct {
	Series   Series
	From, To int // index the eras and the series' points
	P        float64
}

// Timelines returns the room's history twice: first by quarter if that makes at most 12 and
// else by year, and then in the other unit. It is empty if the room has no dated message, or no time read whole.
// The room must come from [Analyze].
func (r *Room) Timelines() []*Timeline {
	return r.past.timelines.get(func() []*Timeline {
		if r.First == 0 || r.First > r.AsOf || !r.Whole.Holds(r.AsOf) {
			return nil
		}
		quarters, years := r.tallyEras()
		if quarterOf(r.AsOf)-quarterOf(r.WholeFrom()) >= mostQuarters {
			return []*Timeline{r.timeline(Timeline{Unit: "year", searched: true}, years), r.timeline(Timeline{Unit: "quarter"}, quarters)}
		}
		return []*Timeline{r.timeline(Timeline{Unit: "quarter", searched: true}, quarters), r.timeline(Timeline{Unit: "year"}, years)}
	})
}

// timeline fills in one that has only its unit, and whether to search it.
func (r *Room) timeline(t Timeline, tallies []eraTally) *Timeline {
	for i := range tallies {
		t.Eras = append(t.Eras, tallies[i].Era)
	}
	all := []testedSeries{
		r.rateSeries(MessageRate, tallies, func(e *eraTally) *flow { return &e.messages }),
		r.rateSeries(ReactionRate, tallies, func(e *eraTally) *flow { return &e.reactions }),
		delaySeries(tallies),
		r.waitSeries(ReplyWait, t.Eras, func(x response) stats.Wait { return x.reply }),
	}
	if r.RolesKnown && !r.RolesInDoubt() {
		all = append(all, r.waitSeries(TeamWait, t.Eras, func(x response) stats.Wait { return x.maintainer }))
	}
	for _, emoji := range followedEmoji(tallies) {
		all = append(all, shareSeries(emoji, tallies))
	}
	all = keep(all, func(s testedSeries) bool {
		return slices.ContainsFunc(s.Points, func(e Estimate) bool { return e.N > 0 })
	})
	for _, s := range all {
		t.Series = append(t.Series, s.Series)
	}
	if t.searched {
		t.Changes = findChanges(all)
	}
	return &t
}

// eras returns the room's quarters for a length of 1, and its years for 4.
func (r *Room) eras(length Quarter) (eras []Era) {
	first := QuarterOf(r.WholeFrom()) / length * length
	for q := first; q == first || q.Start() < r.AsOf; q += length {
		start, end := q.Start(), (q + length).Start()
		era := Era{Label: strconv.Itoa(int(q) / 4), Start: max(start, r.WholeFrom()), End: min(end, r.AsOf)}
		if length == 1 {
			era.Label = q.String()
		}
		era.Partial = era.End.Since(era.Start) < end.Since(start)-day.Seconds()
		era.Missed = r.unread.seconds(era.Start) - r.unread.seconds(era.End)
		eras = append(eras, era)
	}
	return eras
}

// followedEmoji returns the most used emoji, and 👎 if it was used at all.
func followedEmoji(tallies []eraTally) (followed []corpus.Name) {
	counts := map[corpus.Name]int{}
	for i := range tallies {
		for _, u := range tallies[i].dialect.Emoji {
			if counts[u.Emoji] == 0 {
				followed = append(followed, u.Emoji)
			}
			counts[u.Emoji] += u.Count
		}
	}
	slices.SortFunc(followed, func(a, b corpus.Name) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a.String(), b.String()))
	})
	if against := slices.Index(followed, corpus.NameOf("-1")); against >= timelineEmoji {
		return append(followed[:timelineEmoji], followed[against])
	}
	return followed[:min(len(followed), timelineEmoji)]
}

// Tested reports whether one of its series was tested for change. If not, a lack of changes says nothing.
func (t *Timeline) Tested(s Series) bool { return t.searched && len(s.comparable()) > 1 }

// comparable returns the eras that may be tested against each other.
func (s Series) comparable() (eras []int) {
	for i, point := range s.Points {
		if !point.Thin {
			eras = append(eras, i)
		}
	}
	return eras
}

// findChanges tests each era against the one before that has enough data, and the last
// against the first, since a slow drift shows in no single step.
func findChanges(all []testedSeries) []Change {
	var tests []Change
	var ps []float64
	for _, s := range all {
		usable := s.comparable()
		test := func(from, to int) {
			p := s.pValue(from, to)
			tests = append(tests, Change{s.Series, from, to, p})
			ps = append(ps, p)
		}
		for i := 1; i < len(usable); i++ {
			test(usable[i-1], usable[i])
		}
		if len(usable) > 2 {
			test(usable[0], usable[len(usable)-1])
		}
	}
	cutoff := stats.BenjaminiHochberg(ps, dialectLevel)
	return keep(tests, func(c Change) bool { return c.P <= cutoff })
}
