package classify

import (
	"cmp"
	"slices"
)

// rankWanted puts the wanted in order. Where many votes have no time, momentum
// would put a thread with one timed vote above a thread with a hundred others.
func (f *Findings) rankWanted() {
	var votes, timed int
	for _, w := range f.Wanted {
		votes += w.Votes - w.Upvotes
		timed += len(w.Times)
	}
	f.ByVotes = float64(votes-timed) > f.Options.Thresholds.MaxDarkShare*float64(votes) || (timed == 0 && len(f.Wanted) > 0)
	if f.ByVotes {
		slices.SortFunc(f.Wanted, f.compareWanted)
	}
}

func (f *Findings) compareWanted(a, b *Want) int {
	if f.ByVotes && a.Votes != b.Votes {
		return cmp.Compare(b.Votes, a.Votes)
	}
	return compareWants(a, b)
}

// Rank returns the place from 1 that w would take among the wanted, once its own thread and its duplicates have left them.
func (f *Findings) Rank(w *Want) int {
	ahead, _ := slices.BinarySearchFunc(f.Wanted, w, f.compareWanted)
	rank := ahead + 1
	for _, member := range append([]Place{w.Place}, w.Duplicates...) {
		if own := member.Want(); own != nil {
			_, listed := slices.BinarySearchFunc(f.Wanted[:ahead], own, f.compareWanted)
			rank -= oneIf(listed)
		}
	}
	return rank
}
