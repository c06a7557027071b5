package merge

import (
	"slices"

	"github.com/reactions/reactions/corpus"
)

type personEmoji struct{ user, emoji corpus.Name }

// Reactions returns the union of two readings of one message's reactions.
// A timed record beats an untimed one, and a recorded removal holds.
func Reactions(older, newer []corpus.Reaction) []corpus.Reaction {
	all, _ := match(older, newer)
	return all
}

// Refresh is like [Reactions] where newer is a complete reading, made at the
// given time: standing reactions that it lacks are marked as removed then.
func Refresh(older, newer []corpus.Reaction, at corpus.Time) []corpus.Reaction {
	all, seenAgain := match(older, newer)
	for i := range older {
		if r := &all[i]; !seenAgain[i] && r.Standing() && r.At <= at {
			r.RemovedAt = at
		}
	}
	return all
}

// match returns older, updated from newer, followed by what only newer has.
func match(older, newer []corpus.Reaction) (all []corpus.Reaction, seenAgain []bool) {
	all, seenAgain = slices.Clone(older), make([]bool, len(older))
	unmatched := make(map[personEmoji][]int, len(older))
	for i, r := range older {
		key := personEmoji{r.User, r.Emoji}
		unmatched[key] = append(unmatched[key], i)
	}
	for _, r := range newer {
		key := personEmoji{r.User, r.Emoji}
		candidates := unmatched[key]
		at := slices.IndexFunc(candidates, func(i int) bool { return sameReaction(older[i], r) })
		if at < 0 {
			all = append(all, r)
			continue
		}
		i := candidates[at]
		candidates[at] = candidates[0]
		unmatched[key], seenAgain[i] = candidates[1:], true
		all[i].Bot = all[i].Bot || r.Bot
		if !all[i].Timed() {
			all[i].At = r.At
		}
		if all[i].Standing() {
			all[i].RemovedAt = r.RemovedAt
		}
	}
	return all, seenAgain
}

// sameReaction reports whether two records of one person's emoji are one act.
func sameReaction(older, newer corpus.Reaction) bool {
	if older.Timed() && newer.Timed() {
		// Sources round differently; a reaction made again comes later than that.
		gap := newer.At.Since(older.At)
		return gap == 0 || (gap > -1 && gap < 1 && older.Standing() == newer.Standing())
	}
	if !older.Standing() {
		// Standing in the newer reading means that it was made again.
		return older.RemovedAt == newer.RemovedAt
	}
	return newer.Standing() || older.At <= newer.RemovedAt
}
