package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/scratch"
)

// Rising picks the open threads that are ahead of the period before, the most people
// first, and then the largest gain. It withholds the partial.
func Rising(activity []*Activity) []*Activity {
	rising := keep(activity, func(a *Activity) bool { return !a.Thread.Closed() && a.Recent > a.Before && !a.Partial })
	slices.SortStableFunc(rising, compareGains)
	return rising
}

// ClosedGaining picks the threads of StillWanted that gained a reaction in their period.
func (f *Findings) ClosedGaining(activity []*Activity) []*Activity {
	wanted := make(map[*corpus.Thread]bool, len(f.StillWanted))
	for _, w := range f.StillWanted {
		wanted[w.Thread] = true
	}
	gaining := keep(activity, func(a *Activity) bool { return a.Recent > 0 && wanted[a.Thread] })
	slices.SortStableFunc(gaining, compareGains)
	return gaining
}

func compareGains(a, b *Activity) int {
	return cmp.Or(cmp.Compare(b.People, a.People), cmp.Compare(b.Recent-b.Before, a.Recent-a.Before), cmp.Compare(b.Recent, a.Recent))
}

// countPeriod sets the figures for the time after one instant and up to another.
func (a *Activity) countPeriod(after, upTo corpus.Time, people *personMap) {
	*a = Activity{Place: a.Place, Reactions: a.Reactions, Latest: a.Latest}
	earlier := max(after-(upTo-after), 0)
	if a.Latest <= earlier {
		return
	}
	unknown, incomplete := a.Reactions, a.Thread.Incomplete
	for i := range a.Thread.Messages {
		m := &a.Thread.Messages[i]
		incomplete = incomplete || m.Incomplete
		for j := range m.Reactions {
			if r := &m.Reactions[j]; r.Standing() && r.Timed() {
				unknown--
				a.Recent += oneIf(after < r.At && r.At <= upTo)
				a.Before += oneIf(earlier < r.At && r.At <= after)
			}
		}
	}
	a.countPeople(after, upTo, people)
	if a.Recent <= a.Before {
		return
	}
	// A thread that opened within the period had nothing before it to miss.
	if opened := a.Message; opened.At <= after || !opened.Root {
		a.Partial = incomplete || a.Before+unknown >= a.Recent || a.Room.inGaps(max(earlier, opened.At), after)
	}
	if !a.Partial && !a.Thread.Closed() && a.People >= a.rules().Thresholds.RisingPeople {
		a.RisingSince = a.riseStart(upTo-after, upTo)
	}
}

func (a *Activity) countPeople(after, upTo corpus.Time, people *personMap) {
	if a.Recent == 0 {
		return
	}
	a.Lean = a.tally(after, upTo, people).Sides
	people.Reset(a.Recent)
	for i := range a.Thread.Messages {
		m := &a.Thread.Messages[i]
		for j := range m.Reactions {
			if r := &m.Reactions[j]; r.Timed() && after < r.At && r.At <= upTo && r.Standing() && m.FromAudience(r) {
				a.People += oneIf(new(Sides).count(people, r.User, 0))
			}
		}
	}
}

// An act is a timed reaction anywhere in a thread.
type act struct {
	at       corpus.Time
	person   corpus.Name
	audience bool
}

func (a *Activity) acts(upTo corpus.Time) []act {
	var acts []act
	for i := range a.Thread.Messages {
		m := &a.Thread.Messages[i]
		for j := range m.Reactions {
			if r := &m.Reactions[j]; r.Standing() && r.Timed() && r.At <= upTo {
				acts = append(acts, act{r.At, r.User, m.FromAudience(r)})
			}
		}
	}
	slices.SortFunc(acts, func(a, b act) int { return cmp.Compare(a.at, b.at) })
	return acts
}

// riseStart replays the thread to find when its present rise became news. A lull
// shorter than the period does not end a rise, or a count near the limit would make many.
func (a *Activity) riseStart(period, upTo corpus.Time) (start corpus.Time) {
	acts, least := a.acts(upTo), a.rules().Thresholds.RisingPeople
	var held scratch.Map[uint32, int32]
	held.Reset(len(acts))
	people := 0
	hold := func(r act, n int) {
		if count := held.At(r.person.Key()); r.audience {
			people += n * oneIf(r.person == corpus.Ghost || *count == 0 || int(*count)+n == 0)
			*count += int32(n)
		}
	}
	// At each moment acts[recent:next] are in the period, and acts[before:recent] in the one before.
	var before, recent, next int
	due := func(i int, periods corpus.Time) corpus.Time {
		if i == len(acts) {
			return upTo + 1
		}
		return acts[i].at + periods*period
	}
	var ended corpus.Time
	for wasNews := false; ; {
		now := min(due(next, 0), due(recent, 1), due(before, 2))
		if now > upTo {
			return start
		}
		for ; due(next, 0) == now; next++ {
			hold(acts[next], 1)
		}
		for ; due(recent, 1) == now; recent++ {
			hold(acts[recent], -1)
		}
		for due(before, 2) == now {
			before++
		}
		isNews := people >= least && next-recent > recent-before
		if isNews && !wasNews && (start == 0 || now-ended >= period) {
			start = now
		} else if wasNews && !isNews {
			ended = now
		}
		wasNews = isNews
	}
}
