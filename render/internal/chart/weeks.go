package chart

import (
	"fmt"
	"html/template"
	"slices"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// Weeks are a room's latest weeks. They count reactions, or messages where reactions have no times.
type Weeks struct {
	Noun    string
	Rows    []Week
	Partial bool // some week is
	peak    int
}

// A Week is one row of their table.
type Week struct {
	End       corpus.Time
	Messages  int
	Reactions string // empty where they have no times
	count     int
	partial   bool
}

// WeeksOf returns up to a year of them.
func WeeksOf(r *classify.Room) Weeks {
	view, timed := Weeks{Noun: "message"}, r.Totals.Timed > 0
	if timed {
		view.Noun = "reaction"
	}
	for i, w := range r.Weeks {
		seen := r.WeekCoverage()[i]
		row := Week{End: w.End, Messages: w.Messages, count: w.Messages, partial: seen.Unread}
		if timed {
			row.Reactions = report.WeeklyReactions(r, i)
			row.count = w.Reactions
			row.partial = seen.Partial
		}
		view.Rows = append(view.Rows, row)
		view.peak = max(view.peak, row.count)
	}
	view.Partial = slices.ContainsFunc(view.Rows, func(row Week) bool { return row.partial })
	return view
}

// WritersOf returns the same weeks, counting the people who wrote in each.
func WritersOf(r *classify.Room) Weeks {
	view, writers := WeeksOf(r), r.Writers()
	view.Noun, view.peak = "writer", slices.Max(writers)
	for i := range view.Rows {
		view.Rows[i].count, view.Rows[i].partial = writers[i], r.WeekCoverage()[i].Unread
	}
	return view
}

// Empty reports whether there is no bar to draw.
func (v Weeks) Empty() bool { return v.peak == 0 }

// slots is at least a quarter's, so that a young room's few bars have the width that they will have later.
func (v Weeks) slots() int { return max(len(v.Rows), 13) }

func (v Weeks) drawBars(d *drawing, floor, height, top int, tip func(Week) string) {
	slots := float64(v.slots())
	for i, w := range v.Rows {
		class, meaning, slot := "bar", "one week", slots-float64(len(v.Rows)-i)
		if i == len(v.Rows)-1 {
			class, meaning = "bar now", "the latest week"
		}
		// Unmarked, a week that was not seen whole would read as a fall.
		if w.partial {
			d.rect("unseen-time", slot/slots, (slot+1)/slots, floor-height, height, tip(w))
			d.explain(box("unseen-time"), "a week that was not seen whole")
			class, meaning = "bar hollow", "what was seen of such a week"
		}
		if w.count > 0 {
			tall := (w.count*height + top - 1) / top
			d.rect(class, (slot+0.1)/slots, (slot+0.9)/slots, floor-tall, tall, tip(w))
			d.explain(box(class), meaning)
		}
	}
}

func (v Weeks) describe(w Week) string {
	if w.partial {
		return words.Count(w.count, v.Noun) + " seen in the week to " + report.Date(w.End) + ", which was not seen whole"
	}
	return words.Count(w.count, v.Noun) + " in the week to " + report.Date(w.End)
}

// Chart needs at least one week.
func (v Weeks) Chart() Chart {
	last := v.Rows[len(v.Rows)-1]
	ticks := []tick{{1, report.Date(last.End)}}
	if start := 1 - share(len(v.Rows), v.slots()); start < 0.5 {
		ticks = append(ticks, tick{start, report.Date(v.Rows[0].End.Add(-7 * 24 * time.Hour))})
	}
	if middle := len(v.Rows) / 2; len(v.Rows) == v.slots() {
		ticks = append(ticks, tick{share(middle, len(v.Rows)), report.Date(v.Rows[middle-1].End)})
	}
	values, top := linearTicks(float64(v.peak), 1, func(n float64) string { return words.Number(int(n)) })
	d := newPlot(fmt.Sprintf("The last %s: at most %s in one, and %s.",
		words.Count(len(v.Rows), "week"), words.Count(v.peak, v.Noun), v.describe(last)), ticks, values)
	v.drawBars(d, plotFloor, plotFloor-plotTop, int(top), v.describe)
	return d.chart(dateTitle, words.Capitalized(v.Noun)+"s in the week")
}

// Sparkline draws a room's weeks for a row.
func Sparkline(r *classify.Room) template.HTML {
	const height = 36
	d, weeks := newDrawing("spark", height+1, ""), WeeksOf(r)
	d.line("axis", 0, 1, height, height)
	weeks.drawBars(d, height, height, weeks.peak, func(Week) string { return "" })
	return d.done()
}
