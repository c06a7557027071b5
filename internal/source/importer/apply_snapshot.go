package importer

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// deletedText stands in for a deleted message's text. Being text, it keeps an
// older export from filling the old words in again.
const deletedText = "[deleted]"

// smallestZoneStep is the least by which two time zones differ, in seconds.
const smallestZoneStep = 15 * 60

// update applies one reading to a message that is already known.
func (j *job) update(k *known, m *reading) error {
	held, shown := *k.Message, m.Message
	if m.fromTable && held.At != 0 && m.At != 0 && math.Abs(m.At.Since(held.At)) >= smallestZoneStep {
		// Mixing the two readings' times would give false delays.
		return m.from.errorf("the message %.60q was posted at %s, but an earlier import has %s; to correct --timezone or "+
			"--date-order, import into a new file, and if this is another message, give its table another --room",
			m.ID, timetext.Format(m.At), timetext.Format(held.At))
	}
	if m.aside {
		shown = held
		shown.Reactions, shown.Unattributed = m.Reactions, nil
	}
	if isThreadStartLink(shown.URL) {
		shown.URL = cmp.Or(held.URL, shown.URL)
	} else if isThreadStartLink(held.URL) {
		held.URL = cmp.Or(shown.URL, held.URL)
	}
	if m.whole {
		j.removeAbsent(&held, m, k.asOf)
	}
	var merged corpus.Message
	if m.asOf >= k.asOf {
		merged = reconcile.Message(held, shown)
	} else {
		if held.Tally().Timed == 0 && !held.Incomplete {
			shown.Unattributed = nil // a newer export has counted them since
		}
		merged = reconcile.Message(shown, held)
	}
	// Which thread the message opens, if any, is settled with the threads.
	merged.Root = k.Root
	if sameReactions(merged.Reactions, k.Reactions) {
		merged.Reactions = k.Reactions
	}
	if m.deletedAt != 0 {
		merged.Text, merged.Mentions, merged.Unattributed = deletedText, nil, nil
		merged.Reactions = reconcile.Refresh(merged.Reactions, nil, m.deletedAt)
	}
	*k.Message, k.asOf = merged, max(k.asOf, m.asOf)
	return nil
}

const keptFromBlindExport = "reactions kept although the export lacks them, since it holds no reaction at all, as some ways of " +
	"exporting never do; if they have gone, give --complete"

// removeAbsent marks the reactions that a whole reading lacks as removed, where
// the reading is provably the newer.
func (j *job) removeAbsent(held *corpus.Message, m *reading, heldAsOf corpus.Time) {
	newer := m.asOf > heldAsOf
	refreshed, union := reconcile.Refresh(held.Reactions, m.Reactions, m.asOf), reconcile.Reactions(held.Reactions, m.Reactions)
	for i, r := range held.Reactions {
		switch {
		case refreshed[i].Standing() || !union[i].Standing():
		case slices.ContainsFunc(m.Unattributed, func(c corpus.Count) bool { return c.Emoji == r.Emoji }):
			refreshed[i] = r // the person may be among those who are only counted
		case m.blind && m.asOf >= heldAsOf:
			refreshed[i] = r
			j.warn(keptFromBlindExport, m.from)
		case m.datesReactions && m.newestEvent() < r.At && newer && !j.Complete:
			refreshed[i] = r
			j.warn("reactions kept although the export lacks them, since its copy of their message is older than they are", m.from)
		case newer:
		case m.asOf == heldAsOf && r.Timed() && r.At < m.asOf:
			// The export holds a later event, so it was made after the reaction.
		default:
			refreshed[i] = r
			j.warn("reactions kept although the export lacks them, since it does not look newer than the corpus; "+
				"if it is, say when it was made with --exported-at", m.from)
		}
	}
	if m.asOf >= heldAsOf {
		held.Reactions = refreshed
	}
	switch {
	case newer && !m.blind:
		held.Unattributed = nil
	case newer:
		for _, c := range held.Unattributed {
			j.report.Warnings.Add(keptFromBlindExport, c.N, m.from.String())
		}
	}
}

// removeUnmentioned removes the reactions on the held messages that r lacks.
func (j *job) removeUnmentioned(r *room, held *corpus.Room) {
	mentioned := map[string]bool{}
	for _, m := range r.readings {
		mentioned[m.ID] = true
	}
	nothing := &reading{asOf: r.FetchedAt, from: place{file: r.readings[0].from.file}}
	for _, t := range held.Threads {
		for i := range t.Messages {
			if !mentioned[t.Messages[i].ID] {
				j.removeAbsent(&t.Messages[i], nothing, held.FetchedAt)
			}
		}
	}
}

// sameReactions reports whether two lists differ in order at most.
func sameReactions(a, b []corpus.Reaction) bool {
	if len(a) != len(b) || slices.Equal(a, b) {
		return len(a) == len(b)
	}
	balance := map[corpus.Reaction]int{}
	for i := range a {
		balance[a[i]]++
		balance[b[i]]--
	}
	maps.DeleteFunc(balance, func(_ corpus.Reaction, n int) bool { return n == 0 })
	return len(balance) == 0
}
