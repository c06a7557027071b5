package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// A Stance is how the people who reacted to a message stand to it, at any age.
// It outranks a shape: a burst of 👎 is not agreement.
type Stance string

// The stances. Most messages have neither.
const (
	Contested Stance = "contested" // several people on each side
	Rejected  Stance = "rejected"  // several against, and few for
)

// A Dispute is a message on which people disagree: it has a stance, or divided
// those who reacted first, or both.
type Dispute struct {
	Place
	Sides  Sides       // of everyone who reacted, at any time
	Stance Stance      // "" if it has none
	Since  corpus.Time // from when it has had this stance without a break; its own time, if the reactions have none
	Latest corpus.Time // when someone last took a side; likewise

	Split *Verdict // nil unless its shape is a split
	// Opposed says that its sides would make a split, but lack the times that a shape needs.
	Opposed bool
}

// Stances returns the disputes that are contested or rejected.
func (f *Findings) Stances() []*Dispute {
	return keep(f.Disputes, func(d *Dispute) bool { return d.Stance != "" })
}

// Opposed returns the disputes that would be splits if their reactions had times.
func (f *Findings) Opposed() []*Dispute {
	return keep(f.Disputes, func(d *Dispute) bool { return d.Opposed })
}

func compareDisputes(a, b *Dispute) int {
	return cmp.Or(cmp.Compare(b.Sides.For+b.Sides.Against, a.Sides.For+a.Sides.Against), comparePlaces(a.Place, b.Place))
}

func (s Sides) stance(t *Thresholds) Stance {
	both := float64(s.For + s.Against)
	switch smaller := min(s.For, s.Against); {
	case s.Against >= t.RejectedPeople && float64(s.For)/both < t.StanceShare:
		return Rejected
	case smaller >= t.ContestedSide && s.For+s.Against >= t.ContestedPeople && float64(smaller)/both >= t.StanceShare:
		return Contested
	}
	return ""
}

// Stance returns the people on each side of the message, timed or not, and its
// stance. That is "" if it has none, or if missing reactions could have made it.
func (p Place) Stance() (Stance, Sides) {
	sides := p.SidesSince(0)
	return p.stanceOf(sides), sides
}

func (p Place) stanceOf(sides Sides) Stance {
	if stance := sides.stance(&p.rules().Thresholds); stance != "" && !p.mayLackReactions() {
		return stance
	}
	return ""
}

// dispute returns nil for a message that has no stance and is not opposed.
func (p Place) dispute(people *personMap) *Dispute {
	isAgainst := func(r corpus.Reaction) bool { return p.stanceSide(r.Emoji) == sideAgainst }
	if len(p.Message.Unattributed) == 0 && !slices.ContainsFunc(p.Message.Reactions, isAgainst) {
		return nil
	}
	d := Dispute{Place: p, Sides: p.tally(0, p.Room.AsOf, people).Sides}
	d.Stance = p.stanceOf(d.Sides)
	d.Opposed = lacksTimes(p.Message) && d.Sides.opposed(&p.rules().Options)
	if d.Stance == "" && !d.Opposed {
		return nil
	}
	d.replay(people)
	return new(d)
}

// replay finds the dispute's times by going through its reactions in order, those with no time first.
func (d *Dispute) replay(people *personMap) {
	m, t := d.Message, &d.rules().Thresholds
	d.Since, d.Latest = m.At, m.At
	var sides Sides
	for _, c := range m.Unattributed {
		sides.add(d.stanceSide(c.Emoji), c.N)
	}
	stance := sides.stance(t)
	people.Reset(len(m.Reactions))
	for _, timed := range [...]bool{false, true} {
		for i := range m.Reactions {
			r := &m.Reactions[i]
			which := d.stanceSide(r.Emoji)
			if which == 0 || r.Timed() != timed || !r.Standing() || !m.FromAudience(r) {
				continue
			}
			sides.count(people, r.User, which)
			d.Latest = max(d.Latest, r.At)
			if now := sides.stance(t); now != stance {
				stance, d.Since = now, d.Latest
			}
		}
	}
}

// withSplits gives each split its place among a room's disputes.
func withSplits(disputes []*Dispute, verdicts []*Verdict) []*Dispute {
	byMessage := make(map[*corpus.Message]*Dispute, len(disputes))
	for _, d := range disputes {
		byMessage[d.Message] = d
	}
	for _, v := range verdicts {
		if v.Shape != Split {
			continue
		}
		d := byMessage[v.Message]
		if d == nil {
			d = &Dispute{Place: v.Place, Sides: v.SidesSince(0)}
			d.replay(new(personMap))
			disputes = append(disputes, d)
		}
		d.Split, d.Opposed = v, false
	}
	return disputes
}

// mayLackReactions reports whether whole reactions may be missing, and not only their times. A message that
// is incomplete and has untimed reactions was counted afterwards, unless its thread's reading failed too.
func (p Place) mayLackReactions() bool {
	m := p.Message
	if m.Incomplete && (!lacksTimes(m) || (p.Thread != nil && p.Thread.Incomplete)) {
		return true
	}
	return p.Room != nil && p.Room.unreadEarly(m.At, p.Room.AsOf)
}
