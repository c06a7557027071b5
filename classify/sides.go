package classify

import (
	"math"
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
)

// Sides counts those for and against. Anyone on both sides is on neither.
type Sides struct{ For, Against int }

// Minority returns the smaller side's share of the two, with its Wilson 95% interval.
func (s Sides) Minority() (share, low, high float64) {
	return stats.Wilson(min(s.For, s.Against), s.For+s.Against)
}

func (s Sides) opposed(opts *Options) bool {
	least := opts.Thresholds.SplitPeople
	if opts.Method == Classic {
		least = 1
	}
	smaller := min(s.For, s.Against)
	return smaller >= least && float64(smaller)/float64(s.For+s.Against) >= opts.Thresholds.SplitShare
}

type side uint8

const (
	sideFor side = 1 << iota
	sideAgainst
	seen // the person has reacted, perhaps on neither side
)

var (
	emojiFor     = names("+1", "white_check_mark", "heavy_check_mark")
	emojiAgainst = names("-1", "x", "no_entry", "no_entry_sign")
)

func names(texts ...string) (list []corpus.Name) {
	for _, text := range texts {
		list = append(list, corpus.NameOf(text))
	}
	return list
}

func sideOf(emoji corpus.Name) side {
	switch {
	case slices.Contains(emojiFor, emoji):
		return sideFor
	case slices.Contains(emojiAgainst, emoji):
		return sideAgainst
	}
	return 0
}

// Vote returns 1 for an emoji that is for, −1 for one that is against, and 0 for any other.
func Vote(emoji corpus.Name) int {
	return oneIf(sideOf(emoji) == sideFor) - oneIf(sideOf(emoji) == sideAgainst)
}

func (s *Sides) add(which side, n int) {
	switch which {
	case sideFor:
		s.For += n
	case sideAgainst:
		s.Against += n
	}
}

// count notes that a person took a side, or none, and reports whether they are new.
func (s *Sides) count(people *personMap, person corpus.Name, which side) (first bool) {
	taken := people.At(person.Key())
	if person == corpus.Ghost {
		*taken = 0
	}
	before := *taken
	*taken |= seen | which
	s.add(before&^seen, -1)
	s.add(*taken&^seen, 1)
	return before == 0
}

func lacksTimes(m *corpus.Message) bool {
	last := len(m.Reactions) - 1 // the untimed sort last
	return len(m.Unattributed) > 0 || (last >= 0 && !m.Reactions[last].Timed())
}

var (
	emojiCheer    = names("heart", "hooray", "rocket")
	emojiConfused = corpus.NameOf("confused")
)

// stanceSide reads more emoji than a split does.
func (p Place) stanceSide(emoji corpus.Name) side {
	switch s := sideOf(emoji); {
	case s != 0:
		return s
	case slices.Contains(emojiCheer, emoji):
		return sideFor
	// On a report of a fault, 😕 means "that is bad".
	case emoji == emojiConfused && (!p.Message.Root || p.Thread == nil || p.Thread.Kind != corpus.Issue):
		return sideAgainst
	}
	return 0
}

// A tally is the people who reacted to one message, other than bots and its author.
type tally struct {
	Sides
	people int
	latest corpus.Time // when the last of them came
}

// tally counts the standing reactions after one time and up to another. From time
// zero, that includes those with no time and those known only as a count.
func (p Place) tally(after, upTo corpus.Time, people *personMap) (t tally) {
	m := p.Message
	people.Reset(len(m.Reactions))
	for i := range m.Reactions {
		r := &m.Reactions[i]
		within := r.At <= upTo && (after == 0 || r.At > after)
		if within && r.Standing() && m.FromAudience(r) && t.count(people, r.User, p.stanceSide(r.Emoji)) {
			t.people++
			t.latest = max(t.latest, r.At)
		}
	}
	if after == 0 {
		for _, c := range m.Unattributed {
			t.people += c.N
			t.add(p.stanceSide(c.Emoji), c.N)
		}
	}
	return t
}

// SidesSince returns the people who took a side on the message after a time, or with zero at any time.
func (p Place) SidesSince(after corpus.Time) Sides {
	return p.tally(after, math.MaxInt64, new(personMap)).Sides
}

// audience returns the people who had reacted to the message by a time, their sides, and when the last of them came.
func (p Place) audience(upTo corpus.Time, people *personMap) (int, Sides, corpus.Time) {
	t := p.tally(0, upTo, people)
	return t.people, t.Sides, t.latest
}
