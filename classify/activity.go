package classify

import (
	"cmp"
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
)

const month = 30 * 24 * time.Hour

// Activity is what one thread's reactions add up to, as of its room's time.
// Its Message is the opening one, or the first if that is missing.
type Activity struct {
	Place
	Reactions int         // standing, on all its messages
	Recent    int         // of those, in the last 7 days
	Before    int         // and in the 7 days before
	Latest    corpus.Time // of the last timed one

	Week, Month, AllTime Demand
	// RecentAudience is the part of Recent that is not by bots, or by authors on their own messages.
	RecentAudience int
	// ForSinceClosing is Week.For on a closed thread, less any who are known to have come before it closed.
	ForSinceClosing int
}

// Demand counts a thread's votes in one period.
type Demand struct {
	// Sides are the people who voted on the opening message. A reaction on a
	// comment may answer the comment and not the request, so those stay apart.
	Sides
	OnComments int // reactions of any kind
}

func findActivity(room *Room, opts *Options) (activity []*Activity, opposed []Opposed) {
	var people personMap
	split := map[*corpus.Message]bool{}
	for _, v := range room.Verdicts {
		if v.Shape == Split {
			split[v.Message] = true
		}
	}
	for i := range room.Threads {
		if a := newActivity(room, &room.Threads[i], &people); a != nil {
			activity = append(activity, a)
		}
	}
	for p := range room.Places {
		if lacksTimes(p.Message) && !split[p.Message] {
			if sides := votesSince(p.Message, 0, &people); sides.opposed(opts) {
				opposed = append(opposed, Opposed{p, sides})
			}
		}
	}
	return activity, opposed
}

func newActivity(room *Room, t *corpus.Thread, people *personMap) *Activity {
	var a Activity
	weekStart, monthStart := room.AsOf.Add(-week), room.AsOf.Add(-month)
	opening := t.Opening()
	for i := range t.Messages {
		m := &t.Messages[i]
		onComment, standing := oneIf(m != opening), 0
		for j, r := range m.Reactions {
			if r.Standing() {
				standing++
				a.Latest = max(a.Latest, r.At)
				a.Recent += oneIf(r.At > weekStart)
				a.RecentAudience += oneIf(r.At > weekStart && m.FromAudience(&m.Reactions[j]))
				a.Before += oneIf(r.At <= weekStart && r.At > weekStart.Add(-week))
				a.Week.OnComments += onComment * oneIf(r.At > weekStart)
				a.Month.OnComments += onComment * oneIf(r.At > monthStart)
			}
		}
		for _, c := range m.Unattributed {
			standing += c.N
		}
		a.Reactions += standing
		a.AllTime.OnComments += onComment * standing
	}
	if a.Reactions == 0 {
		return nil
	}
	a.Place = Place{room, t, cmp.Or(opening, &t.Messages[0])}
	if opening != nil {
		a.Week.Sides, a.Month.Sides = votesSince(opening, weekStart, people), votesSince(opening, monthStart, people)
		a.AllTime.Sides = votesSince(opening, 0, people)
	}
	if t.Closed() && a.Week.For > 0 {
		a.ForSinceClosing = votesSince(opening, max(weekStart, t.ClosedAt), people).For
	}
	return new(a)
}

// Rising picks the threads that are ahead of the period before, the largest gain
// first. Closed threads that still gain reactions are returned apart.
func Rising(activity []*Activity) (rising, closedGaining []*Activity) {
	for _, a := range activity {
		if a.Thread.Closed() && a.Recent > 0 {
			closedGaining = append(closedGaining, a)
		} else if a.Recent > a.Before {
			rising = append(rising, a)
		}
	}
	slices.SortStableFunc(rising, func(a, b *Activity) int {
		return cmp.Or(cmp.Compare(b.Recent-b.Before, a.Recent-a.Before), cmp.Compare(b.Recent, a.Recent))
	})
	slices.SortStableFunc(closedGaining, func(a, b *Activity) int { return cmp.Compare(b.Recent, a.Recent) })
	return rising, closedGaining
}
