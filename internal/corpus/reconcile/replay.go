package reconcile

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

// Replay turns a log of one message's reactions into their final states. An
// addition is a standing reaction, and a removal is one with only RemovedAt.
// Logs repeat events and hold them out of order. The result takes over their memory.
func Replay(events []corpus.Reaction) []corpus.Reaction {
	slices.SortStableFunc(events, func(a, b corpus.Reaction) int {
		return cmp.Compare(cmp.Or(a.At, a.RemovedAt), cmp.Or(b.At, b.RemovedAt))
	})
	reactions := events[:0]
	standing := make(map[[2]corpus.Name]int, len(events))
	seen := make(map[corpus.Reaction]bool, len(events))
	for _, e := range events {
		if seen[e] && e.User != corpus.Ghost {
			continue
		}
		seen[e] = true
		key := [2]corpus.Name{e.User, e.Emoji}
		switch i, stands := standing[key]; {
		case e.Standing() && stands && e.User != corpus.Ghost:
		case e.Standing():
			standing[key] = len(reactions)
			reactions = append(reactions, e)
		case stands && !e.Timed():
			reactions[i].RemovedAt = e.RemovedAt
			delete(standing, key)
		default:
			// A removal alone is kept too: the corpus may hold its addition.
			reactions = append(reactions, e)
		}
	}
	return reactions
}
