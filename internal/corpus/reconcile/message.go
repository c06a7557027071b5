// Package reconcile combines two readings of one message, thread or list of
// reactions. Sources use it as they refresh, and package merge for whole corpora.
package reconcile

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// Message returns the union of two readings of one message. The newer describes
// it, and the older fills in what the newer does not know.
//
// People whom one reading names are taken to be among those whom the other only
// counts, so a total can be too low but never doubled. The result is Incomplete
// if the two together know only some of the times, or if either is Incomplete
// and the other does not make up for it.
func Message(older, newer corpus.Message) corpus.Message {
	m := newer
	if m.User == corpus.Ghost || m.User == (corpus.Name{}) {
		m.User = cmp.Or(older.User, m.User)
	}
	m.ParentID = cmp.Or(m.ParentID, older.ParentID)
	m.Kind = cmp.Or(m.Kind, older.Kind)
	m.URL = cmp.Or(m.URL, older.URL)
	m.UserName = cmp.Or(m.UserName, older.UserName)
	m.Role = cmp.Or(m.Role, older.Role)
	m.Hidden = cmp.Or(m.Hidden, older.Hidden)
	m.At = cmp.Or(m.At, older.At)
	if m.Text == "" {
		m.Text = older.Text
		if len(m.Mentions) == 0 {
			m.Mentions = older.Mentions
		}
	}
	m.Root = m.Root || older.Root
	m.Bot = m.Bot || older.Bot
	m.Reactions = Reactions(older.Reactions, newer.Reactions)
	m.Unattributed = stillUnattributed(&older, &newer, m.Reactions)
	m.Incomplete = stillIncomplete(&older, &newer, &m)
	return m
}

// stillUnattributed takes from each reading's counts the people that the union
// names and the reading did not, and keeps the larger remainder.
func stillUnattributed(older, newer *corpus.Message, union []corpus.Reaction) []corpus.Count {
	if len(older.Unattributed)+len(newer.Unattributed) == 0 {
		return nil
	}
	all, before, after := tallyByEmoji(union), tallyByEmoji(older.Reactions), tallyByEmoji(newer.Reactions)
	left := map[corpus.Name]int{}
	for _, c := range older.Unattributed {
		// The older count also took in people who have since withdrawn.
		e := c.Emoji
		left[e] = c.N - max(0, all[e].standing-before[e].standing, all[e].people-before[e].people)
	}
	for _, c := range newer.Unattributed {
		e := c.Emoji
		left[e] = max(left[e], c.N-max(0, all[e].standing-after[e].standing))
	}
	var counts []corpus.Count
	for e, n := range left {
		if n > 0 {
			counts = append(counts, corpus.Count{Emoji: e, N: n})
		}
	}
	slices.SortFunc(counts, func(a, b corpus.Count) int { return cmp.Compare(a.Emoji.String(), b.Emoji.String()) })
	return counts
}

type tally struct {
	standing int
	people   int // who have ever used the emoji here
}

func tallyByEmoji(reactions []corpus.Reaction) map[corpus.Name]tally {
	tallies := map[corpus.Name]tally{}
	seen := map[[2]corpus.Name]bool{}
	for _, r := range reactions {
		t, key := tallies[r.Emoji], [2]corpus.Name{r.User, r.Emoji}
		if r.Standing() {
			t.standing++
		}
		if !seen[key] || r.User == corpus.Ghost {
			t.people++
		}
		tallies[r.Emoji] = t
		seen[key] = true
	}
	return tallies
}

func stillIncomplete(older, newer, union *corpus.Message) bool {
	all := union.Tally()
	// knowsAll reports whether the union adds no reaction to a reading.
	knowsAll := func(m *corpus.Message) bool {
		has := m.Tally()
		return !m.Incomplete && has.Timed >= all.Timed && has.Untimed >= all.Untimed
	}
	switch {
	case newer.Incomplete:
		// A backfill lists everyone, and lacks only times, which the older may have.
		listsUntimed := len(newer.Unattributed) == 0 && newer.Tally().Untimed > 0
		return !listsUntimed || all.Untimed > 0 || !knowsAll(older)
	case older.Incomplete:
		return all.Untimed > 0 || !knowsAll(newer)
	}
	return all.Timed > 0 && all.Untimed > 0 && !knowsAll(older) && !knowsAll(newer)
}
