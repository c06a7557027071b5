package walk

import (
	"maps"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
)

// A former maintainer has no role today, and did nothing in the frame's year. The
// old open threads that they answered would seem to have had no maintainer's reply.
// One merge proves the standing, so the frame takes the latest by each account.

// mergesListed bounds the search, which costs at most a point for each hundred.
const mergesListed = 5000

func (w *walker) listMerges() {
	r := w.inRepository("merges", "pullRequests(first:$size,after:$after,states:[MERGED],orderBy:{field:CREATED_AT,direction:DESC})")
	r.PerItem = batch.Load{Rows: 1}
	seen := 0
	warned := false
	failed := func(err error) {
		if !warned {
			w.notef("warning: %s: its merges could not all be listed (%v), so former maintainers may be missed", w.Repo.Name, err)
		}
		warned = true
	}
	readListing(w, r, "", failed, func(pull *merge) bool {
		if name, _ := pull.MergedBy.name(); name != corpus.Ghost && w.merges[name] == 0 {
			w.merges[name] = pull.Number
		}
		seen++
		return seen < mergesListed
	})
}

func (w *walker) planMerges() {
	for _, number := range slices.Sorted(maps.Values(w.merges)) {
		if t := w.add(idOf(w.Repo.Name, number), corpus.Pull); t != nil {
			t.leftOver = false
		}
	}
}
