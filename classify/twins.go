package classify

import (
	"cmp"
	"slices"
)

// Twins are two messages with the same number of arrivals and different shapes:
// one count, two stories.
type Twins struct {
	Quick, Slow *Verdict // by span
}

// factor returns how many times longer the slow one took. A span under a second counts as one.
func (t Twins) factor() float64 { return max(t.Slow.Span, 1) / max(t.Quick.Span, 1) }

func compareTwins(a, b Twins) int {
	return cmp.Or(
		cmp.Compare(oneIf(b.Quick.Room == b.Slow.Room), oneIf(a.Quick.Room == a.Slow.Room)),
		cmp.Compare(b.factor(), a.factor()),
		comparePlaces(a.Quick.Place, b.Quick.Place),
		comparePlaces(a.Slow.Place, b.Slow.Place),
	)
}

// findTwins returns the best pair for each count. The best pair is always made
// of two shapes' extremes, so only those are compared.
func findTwins(verdicts []*Verdict) []Twins {
	type group struct {
		n    int
		room *Room // nil for all rooms together
	}
	extremes := map[group]map[Shape]Twins{}
	for _, v := range verdicts {
		if !v.Shaped() || v.Thread.Incomplete {
			continue
		}
		for _, g := range []group{{len(v.Arrivals), v.Room}, {len(v.Arrivals), nil}} {
			if extremes[g] == nil {
				extremes[g] = map[Shape]Twins{}
			}
			e := extremes[g][v.Shape]
			if e.Quick == nil || v.Span < e.Quick.Span {
				e.Quick = v
			}
			if e.Slow == nil || v.Span > e.Slow.Span {
				e.Slow = v
			}
			extremes[g][v.Shape] = e
		}
	}
	best := map[int]Twins{}
	for g, byShape := range extremes {
		for _, a := range byShape {
			for _, b := range byShape {
				pair := Twins{a.Quick, b.Slow}
				if a == b || pair.Quick.Span > pair.Slow.Span {
					continue
				}
				if old, ok := best[g.n]; !ok || compareTwins(pair, old) < 0 {
					best[g.n] = pair
				}
			}
		}
	}
	var twins []Twins
	for _, pair := range best {
		twins = append(twins, pair)
	}
	slices.SortFunc(twins, compareTwins)
	return twins
}
