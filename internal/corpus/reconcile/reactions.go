package reconcile

import (
	"math"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// Reactions returns the union of two readings of one message's reactions.
// A timed record beats an untimed one, and a recorded removal holds. Where both
// have a person's emoji standing at different times, the earlier time is kept.
// The arguments are left unchanged.
func Reactions(older, newer []corpus.Reaction) []corpus.Reaction {
	p := pairUp(older, newer, sameMoment, continues, bothStanding, overlap)
	return p.union()
}

// Refresh is like [Reactions] where newer is a complete reading, made at the
// given time: standing reactions that it lacks are marked as removed then, and
// a timed reaction that it shows standing after all stands again.
func Refresh(older, newer []corpus.Reaction, at corpus.Time) []corpus.Reaction {
	p := pairUp(older, newer, sameMoment, continues, overlap)
	all := p.union()
	for i, j := range p.partner {
		switch r := &all[i]; {
		case j == unpaired && r.Standing() && r.At <= at:
			r.RemovedAt = at
		case j != unpaired && newer[j].Standing() && r.RemovedAt < at:
			r.RemovedAt = 0
		}
	}
	return all
}

// union returns older, updated from newer, followed by what only newer has.
func (p *pairing) union() []corpus.Reaction {
	all := slices.Grow(slices.Clone(p.older), len(p.fresh))
	for i, j := range p.partner {
		if j != unpaired {
			r, other := &all[i], p.newer[j]
			if !r.Timed() || !sameMoment(*r, other) {
				r.At = Earliest(r.At, other.At)
			}
			r.RemovedAt = Earliest(r.RemovedAt, other.RemovedAt)
			r.Bot = r.Bot || other.Bot
		}
	}
	for _, j := range p.fresh {
		all = append(all, p.newer[j])
	}
	return all
}

// Earliest returns the earlier of the times that are known.
func Earliest(a, b corpus.Time) corpus.Time {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// sameMoment pairs records that arrived, or else left, together. Sources round
// times differently, so a second's difference is none.
func sameMoment(older, newer corpus.Reaction) bool {
	if older.Timed() && newer.Timed() {
		return math.Abs(newer.At.Since(older.At)) < 1 && coexist(older, newer)
	}
	return !older.Standing() && older.RemovedAt == newer.RemovedAt
}

// continues pairs a record with what became of it, where one lacks its time.
// An untimed reaction that stands after a removal was made again.
func continues(older, newer corpus.Reaction) bool {
	if older.Timed() && newer.Timed() {
		return false
	}
	return (older.Standing() || newer.Standing() && newer.Timed()) && coexist(older, newer)
}

// bothStanding holds because a person has an emoji on a message once at most.
func bothStanding(older, newer corpus.Reaction) bool {
	return older.User != corpus.Ghost && older.Standing() && newer.Standing()
}

// overlap pairs a removal that was seen with one inferred from a later reading.
func overlap(older, newer corpus.Reaction) bool {
	return older.Timed() != newer.Timed() && !older.Standing() && !newer.Standing() && coexist(older, newer)
}

// coexist reports whether neither record was removed before the other arrived.
func coexist(a, b corpus.Reaction) bool {
	return (a.Standing() || b.At <= a.RemovedAt) && (b.Standing() || a.At <= b.RemovedAt)
}
