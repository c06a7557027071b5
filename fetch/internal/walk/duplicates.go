package walk

import (
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/duplicate"
)

// A duplicate hands its votes to its original, so the default frame needs it
// however old it is. Whether GitHub's field marks it or a comment does, it shows
// in the original's timeline. Only reading it tells it from a passing mention.

// A referrer is a thread of the same repository that another's timeline names.
type referrer struct {
	number int
	kind   string
}

// planDuplicates adds the threads that may be duplicates of the open ones just
// read, or of their duplicates.
func (w *walker) planDuplicates() {
	if !w.isPlainDefault() {
		return
	}
	for grown := true; grown; {
		grown = false
		for _, t := range slices.Clone(w.threads) {
			if len(t.referrers) == 0 || (t.head.Closed() && (!w.referring[t.id] || !t.seemsDuplicate())) {
				continue
			}
			for _, from := range t.referrers {
				id := idOf(w.Repo.Name, from.number)
				w.referring[id] = true
				w.add(id, from.kind)
			}
			t.referrers = nil
			grown = true
		}
	}
}

func (t *thread) seemsDuplicate() bool {
	return t.head.StateReason == corpus.Duplicate ||
		slices.ContainsFunc(t.messages, func(m *message) bool { return duplicate.IsClaimed(m.Text) })
}
