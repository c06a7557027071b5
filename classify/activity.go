package classify

import (
	"cmp"

	"github.com/reactions/reactions/corpus"
)

// Activity is what one thread's reactions add up to, as of its room's time.
// Its Message is the opening one, or the first if that is missing.
type Activity struct {
	Place
	Reactions int         // standing, on all its messages
	Recent    int         // of those, in the period, which is 7 days by default
	Before    int         // and in as long before it
	Latest    corpus.Time // of the last timed one

	People int   // behind Recent, without bots, or authors on their own messages
	Lean   Sides // among them, on the opening post alone: a reaction to a reply is about that reply
	// Partial says that reactions which were missed, or have no time, could undo its rise.
	Partial bool
	// RisingSince is when its present rise became news, or zero if it is not news: rising,
	// with at least 3 people. It stays the same for as long as that rise lasts.
	RisingSince corpus.Time
}

func newActivity(room *Room, t *corpus.Thread, people *personMap) *Activity {
	var a Activity
	for i := range t.Messages {
		m := &t.Messages[i]
		for j := range m.Reactions {
			if r := &m.Reactions[j]; r.Standing() {
				a.Reactions++
				a.Latest = max(a.Latest, r.At)
			}
		}
		for _, c := range m.Unattributed {
			a.Reactions += c.N
		}
	}
	if a.Reactions == 0 {
		return nil
	}
	a.Place = Place{Room: room, Thread: t, Message: cmp.Or(t.Opening(), &t.Messages[0])}
	a.countPeriod(room.periodStart(), room.AsOf, people)
	return new(a)
}

// During returns a copy whose period is the time after one instant and up to another.
// That sets Recent, Before, People, Lean, Partial and RisingSince.
func (a Activity) During(after, upTo corpus.Time) *Activity {
	a.countPeriod(after, upTo, new(personMap))
	return &a
}

// OnRepliesSince counts the standing reactions to the thread's replies after a time, or with zero all of them.
func (p Place) OnRepliesSince(after corpus.Time) (n int) {
	for i := range p.Thread.Messages {
		m := &p.Thread.Messages[i]
		if m.Root {
			continue
		}
		for _, r := range m.Reactions {
			n += oneIf(r.Standing() && (after == 0 || r.At > after))
		}
		for _, c := range m.Unattributed {
			n += c.N * oneIf(after == 0)
		}
	}
	return n
}
