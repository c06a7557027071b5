package chart

import (
	"cmp"
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// Coverage draws when a room's recorder was listening.
func Coverage(r *classify.Room) Chart {
	const height, thinnest = 22, 0.003
	start := min(cmp.Or(r.First, r.AsOf), r.AsOf)
	if len(r.Gaps) > 0 {
		start = min(start, r.Gaps[0].Start)
	}
	x := func(t corpus.Time) float64 { return min(t.Since(start)/max(r.AsOf.Since(start), 1), 1) }
	d := newDrawing("plot", height+axisHeight,
		fmt.Sprintf("From %s to %s, the recorder had %s.", report.Date(start), report.Date(r.AsOf), words.Count(len(r.Gaps), "gap")))
	d.rect("listening", 0, 1, 0, height, "")
	d.explain(box("listening"), "listening")
	drawn := -1.0
	for _, gap := range r.Gaps {
		from := min(x(gap.Start), 1-thinnest)
		if to := max(x(cmp.Or(gap.End, r.AsOf)), from+thinnest); to > drawn+thinnest/2 {
			d.rect("gap", from, to, 0, height, words.Line(gap.Reason, 40)+", from "+report.DateTime(gap.Start))
			d.explain(box("gap"), "a gap: not listening")
			drawn = to
		}
	}
	d.axis(height, dateTicks(start, r.AsOf))
	return d.chart(dateTitle, "The recorder")
}
