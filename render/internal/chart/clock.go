package chart

import (
	"fmt"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// Clock has a bar for each hour of the week, and a row for each day. It draws counts,
// and not the smoothed rates of the burst test, so an hour in which nobody came has no bar.
func Clock(r *classify.Room) Chart {
	const row, spacing = 24, 3
	x := func(hour int) float64 { return float64(hour) / 24 }
	peak, total := slices.Max(r.Visits), 0
	for _, n := range r.Visits {
		total += n
	}
	if total == 0 {
		return Chart{}
	}
	d := newDrawing("plot", 7*row+axisHeight, report.DescribeClock(r)+".")
	for h, n := range r.Visits {
		base, class, meaning := (h/24+1)*row, "bar", "an hour at or below the average"
		if h%24 == 0 {
			d.inGutter(base-9, report.Weekday(h)[:3])
			d.line("grid", 0, 1, base, base)
		}
		if n*len(r.Visits) > total {
			class, meaning = "bar now", "an hour above the average"
		}
		if tall := (n*(row-spacing) + peak - 1) / peak; n > 0 {
			d.rect(class, x(h%24)+0.002, x(h%24+1)-0.002, base-tall, tall, fmt.Sprintf("%s %02d:00: %s", report.Weekday(h), h%24, words.Number(n)))
			d.explain(box(class), meaning)
		}
	}
	var ticks []tick
	for hour := 0; hour <= 24; hour += 6 {
		ticks = append(ticks, tick{x(hour), fmt.Sprintf("%02d:00", hour)})
	}
	d.axis(7*row, ticks)
	return d.chart("Hour of the day (UTC)", "People who wrote or reacted, added over all weeks; the tallest bar is "+words.Number(peak))
}
