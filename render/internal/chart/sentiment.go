package chart

import (
	"fmt"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
)

// Sentiment draws a room's trend, which must have a period.
func Sentiment(t lens.Trend) Chart {
	last := len(t.Periods) - 1
	at := func(i int) point {
		return point{(float64(i) + 0.5) / float64(len(t.Periods)), (t.Periods[i].Sentiment + 1) / 2}
	}
	ticks := []tick{{0, report.Date(t.Periods[0].Start)}}
	if last >= 6 {
		ticks = append(ticks, tick{share(last/2, last+1), report.Date(t.Periods[last/2].Start)})
	}
	d := newPlot(fmt.Sprintf("Over %s, sentiment is %s.", words.Count(t.Overall.Reactions, "reaction"), words.Decimal(t.Overall.Sentiment, 2)),
		ticks, []tick{{0, "−1"}, {0.25, "−0.5"}, {0.5, "0"}, {0.75, "0.5"}, {1, "1"}})
	if last > 0 {
		d.text("tick end", 1, plotFloor+axisHeight-3, report.Date(t.Periods[last].Start), "")
	}
	// The line breaks at a thin period, so that it claims no trend through it.
	line := ""
	for i := 1; i <= last; i++ {
		if !t.Periods[i-1].Thin() && !t.Periods[i].Thin() {
			line += polyline([]point{at(i - 1), at(i)})
		}
	}
	if line != "" {
		d.series("curve", line)
	}
	for i, p := range t.Periods {
		sample, meaning := joinedDot, "one "+t.Unit
		if p.Thin() {
			sample, meaning = spot("dot hollow"), "a "+t.Unit+" with fewer than "+words.Count(lens.ThinPeriod, "reaction")
		}
		if p.Reactions > 0 {
			d.dot(sample.class, at(i).x, plotY(at(i).y),
				words.Decimal(p.Sentiment, 2)+" from "+words.Count(p.Reactions, "reaction")+" in the "+t.Unit+" of "+report.Date(p.Start))
			d.explain(sample, meaning)
		}
	}
	d.rect("in-part", share(last, last+1), 1, plotTop, plotFloor-plotTop, "")
	d.explain(box("in-part"), "the data ends within this "+t.Unit)
	return d.chart("Start of the "+t.Unit+" (UTC)", "Sentiment, from −1 (all negative) to 1 (all positive)")
}
