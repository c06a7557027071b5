package similar

import (
	"slices"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/terms"
)

// inSeries knows "Support X on ARM" and "Support Y on ARM" for two needs, where a third thread fills
// the same gap in a third way. Without one, X and Y may be two words for one thing.
func (s *space) inSeries(l *link) bool {
	// One error message is reported with many paths and prefixes.
	quotesFailure := func(thread int32) bool { return reportsFailure(s.threads[thread].Thread.Title) }
	if l.called.Message != nil || l.referenced || slices.ContainsFunc(l.pair[:], quotesFailure) {
		return false
	}
	title := func(thread int32) []string { return terms.Of(s.threads[thread].Thread.Title) }
	older, newer := title(l.pair[0]), title(l.pair[1])
	if !differInOneGap(older, newer) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(s.nearestTo(l.pair[0]), s.nearestTo(l.pair[1])), func(m match) bool {
		third := title(m.other)
		return differInOneGap(third, older) && differInOneGap(third, newer)
	})
}

// differInOneGap reports whether two titles have the same frame of terms, around words that they do not share.
func differInOneGap(a, b []string) bool {
	const leastFrame = 2
	frame := 0
	for ; len(a) > 0 && len(b) > 0 && a[0] == b[0]; frame++ {
		a, b = a[1:], b[1:]
	}
	for ; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; frame++ {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	// Versions and line numbers differ between reports of one fault.
	a, b = lists.Filter(a, isWordy), lists.Filter(b, isWordy)
	overlap := slices.ContainsFunc(a, func(term string) bool { return slices.Contains(b, term) })
	return frame >= leastFrame && len(a) > 0 && len(b) > 0 && !overlap
}
