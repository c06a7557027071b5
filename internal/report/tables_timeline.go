package report

import (
	"math"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/table"
)

// A point is one measure in one era.
type point struct {
	unit   string
	era    classify.Era
	series classify.Series
	classify.Estimate
}

func timelinePoints(r *classify.Room) (points []point) {
	for _, t := range r.Timelines() {
		for _, s := range t.Series {
			for i, e := range s.Points {
				points = append(points, point{t.Unit, t.Eras[i], s, e})
			}
		}
	}
	return points
}

func seriesFields[T any](series func(T) classify.Series) table.Fields[T] {
	return table.Fields[T]{
		table.Text("measure", "messages_per_week, reactions_per_week, median_delay_s (within the window), reply_median_s, "+
			"maintainer_median_s or emoji_share", func(record T) string { return string(series(record).Measure) }),
		table.Text("emoji", "With emoji_share, the emoji: one of the room's 8 most used, or -1",
			func(record T) string { return series(record).Emoji.String() }).OrNull(),
	}
}

var timelineTable = roomParts("timeline", "each room's activity, pace, waits and emoji by quarter and by year", timelinePoints,
	table.Lift(pointFields(), func(row part[*classify.Room, point]) point { return row.part })...)

func pointFields() table.Fields[point] {
	known := func(p point) bool { return p.Known }
	return slices.Concat(table.Fields[point]{
		table.Text("unit", "year or quarter, in UTC; each room has rows for both", func(p point) string { return p.unit }),
		table.Text("period", "Such as 2026 or 2026-Q1", func(p point) string { return p.era.Label }),
		table.Time("start", "The period's start, or that of the data if later", func(p point) corpus.Time { return p.era.Start }),
		table.Time("end", "Its end, or the as-of time if earlier", func(p point) corpus.Time { return p.era.End }),
		table.Boolean("partial", "The period was cut by one of those", func(p point) bool { return p.era.Partial }),
		table.Seconds("missed_s", "The time in gaps that were never read, which rates leave out", func(p point) float64 { return p.era.Missed }),
	}, seriesFields(func(p point) classify.Series { return p.series }), table.Fields[point]{
		table.Number("value", "The measure; empty where there was nothing to measure, or a median was not reached",
			func(p point) float64 { return p.Value }).When(known),
		table.Number("low", "The lower end of its 95% interval", func(p point) float64 { return p.Low }).When(known),
		table.Number("high", "The upper end; empty where the data sets no bound",
			func(p point) float64 { return p.High }).When(func(p point) bool { return p.Known && !math.IsInf(p.High, 1) }),
		table.Count("n", "The messages, reactions, arrivals or threads behind it", func(p point) int { return p.N }),
		table.Count("threads", "The threads that those lie in", func(p point) int { return p.Threads }),
		table.Boolean("thin", "It rests on too little to be compared", func(p point) bool { return p.Thin }),
	})
}

type change = part[*classify.Room, classify.Change]

var changesTable = roomParts("changes", "the changes in those that are more than chance", Changes,
	seriesFields(func(c change) classify.Series { return c.part.Series }).With(
		table.Text("from_period", "The earlier period", func(c change) string { return c.whole.Timelines()[0].Eras[c.part.From].Label }),
		table.Text("to_period", "The later one: the next that has enough data, or the last",
			func(c change) string { return c.whole.Timelines()[0].Eras[c.part.To].Label }),
		table.Number("from_value", "The measure in the earlier period",
			func(c change) float64 { return c.part.Series.Points[c.part.From].Value }),
		table.Number("to_value", "The measure in the later one", func(c change) float64 { return c.part.Series.Points[c.part.To].Value }),
		table.Probability("p", "The chance of so large a change in a steady room; it passes Benjamini-Hochberg at 5% over all the room's tests",
			func(c change) float64 { return c.part.P }),
	)...)
