package render

import (
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

type shapesView struct {
	Totals           classify.Totals
	Headline, Chance string
	RoomID           string // if it is one room's
	Rows             []shapeRow
}

type shapeRow struct {
	report.ShapeEntry
	classify.ShapeSummary
	Example *classify.Verdict
}

func newShapesView(t classify.Totals, verdicts []*classify.Verdict, opts classify.Options) shapesView {
	view := shapesView{Totals: t, Chance: report.DescribeChance(opts, t.Shaped), Headline: fmt.Sprintf(
		"Of %s, %s trickled in and %s came in a burst",
		words.Count(t.Shaped, "shaped message"), words.Number(t.Shapes[classify.Trickle]), words.Number(report.CountBursts(verdicts)))}
	if n := lists.Count(verdicts, func(v *classify.Verdict) bool { return report.IsBurst(v) && v.WorkingHours }); n > 0 {
		view.Chance += " The room’s working hours explain " + words.Number(n) + " of the bursts."
	}
	for _, entry := range report.ShapeGuide {
		if same := lists.Filter(verdicts, func(v *classify.Verdict) bool { return v.Shape == entry.Shape }); len(same) > 0 {
			view.Rows = append(view.Rows, shapeRow{entry, classify.Summarize(same), bestExample(same)})
		}
	}
	return view
}

func (v shapesView) examples() []classify.Place {
	return lists.Map(v.Rows, func(row shapeRow) classify.Place { return row.Example.Place })
}

// isPlainExample reports whether the shape's advice suits the message.
func isPlainExample(v *classify.Verdict) bool {
	stance, _ := v.Stance()
	return !v.WorkingHours && !v.Announcement() && (stance == "" || v.Shape == classify.Split)
}

// bestExample prefers a settled verdict with enough arrivals to see, but
// not too many, and then the clearest of its kind.
func bestExample(verdicts []*classify.Verdict) *classify.Verdict {
	const enough = 12
	size := func(v *classify.Verdict) int {
		if n := len(v.Arrivals); n <= 30 && !v.Provisional && isPlainExample(v) {
			return min(n, enough)
		}
		return 0
	}
	clarity := func(v *classify.Verdict) float64 {
		if v.Shape == classify.Trickle {
			return -v.KS
		}
		return v.KS
	}
	best, bestSize := verdicts[0], size(verdicts[0])
	for _, v := range verdicts[1:] {
		// A stance is costly to find, so the size is asked for only where it could win.
		clearer := clarity(v) > clarity(best)
		if most := min(len(v.Arrivals), enough); most < bestSize || (most == bestSize && !clearer) {
			continue
		}
		if n := size(v); n > bestSize || (n == bestSize && clearer) {
			best, bestSize = v, n
		}
	}
	return best
}
