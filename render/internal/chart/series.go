package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// A Series is one measure of a room's history.
type Series struct {
	report.MeasureEntry
	classify.Series
	Timeline *classify.Timeline
}

// Cell words one era's figure for a table: its value, and then its interval and its basis.
func (s Series) Cell(era int) (cell struct{ Value, Detail string }) {
	e := s.Points[era]
	cell.Value = "–"
	if e.N > 0 {
		cell.Detail = words.Count(e.N, s.Counted)
	}
	if e.Known {
		cell.Value = s.Format(e.Value)
		cell.Detail = s.Interval(e) + "; " + words.Count(e.N, s.Counted)
	}
	return cell
}

// A valueScale places values, with its two ends at 0 and 1.
type valueScale struct {
	low, high   float64
	logarithmic bool
	ticks       []tick
}

// y is outside 0 to 1 for a value that the scale does not hold. A logarithmic one takes less than a second for one.
func (v valueScale) y(value float64) float64 {
	if v.logarithmic {
		return math.Log(max(value, 1)/v.low) / math.Log(v.high/v.low)
	}
	return value / v.high
}

// scale holds every value and the firm intervals. A thin era's interval would flatten the rest, and may run off the edge.
func (s Series) scale() valueScale {
	low, high := math.Inf(1), 0.0
	for _, e := range lists.Filter(s.Points, func(e classify.Estimate) bool { return e.Known }) {
		low, high = min(low, e.Value), max(high, e.Value)
		if !e.Thin && !math.IsInf(e.High, 1) {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	if s.IsTime {
		return timeScale(low, high)
	}
	finest := 0.01
	if s.Measure == classify.EmojiShare {
		finest = 0.001
	}
	ticks, top := linearTicks(high, finest, s.Format)
	return valueScale{high: top, ticks: ticks}
}

var roundDurations = []float64{
	1, 3, 10, 30, 60, 180, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600,
	day, 3 * day, 7 * day, 30 * day, 90 * day, 365 * day, 3 * 365.25 * day, 10 * 365.25 * day, 30 * 365.25 * day,
}

// timeScale has at least three ticks, since two would read as a linear scale.
func timeScale(low, high float64) valueScale {
	const spacing = 0.13
	above, _ := slices.BinarySearch(roundDurations, high)
	below, _ := slices.BinarySearch(roundDurations, low)
	above = min(max(above, 2), len(roundDurations)-1)
	below = min(max(below-1, 0), above-2)
	v := valueScale{low: roundDurations[below], high: roundDurations[above], logarithmic: true}
	for i, seconds := range roundDurations[below : above+1] {
		y := v.y(seconds)
		if i == 0 || seconds == v.high || (y-v.ticks[len(v.ticks)-1].x >= spacing && y <= 1-spacing) {
			v.ticks = append(v.ticks, tick{y, roundTime(words.Duration(seconds))})
		}
	}
	if v.low == 1 {
		v.ticks[0].label = "≤ 1 s"
	}
	return v
}

func (s Series) x(era float64) float64 { return (era + 0.5) / float64(len(s.Points)) }

// Chart draws each era's figure with its interval.
func (s Series) Chart() Chart {
	const labelledEras = 7 // with more, their figures would overlap on a phone
	scale, unit := s.scale(), s.Timeline.Unit
	d := newPlot(s.describe(), nil, scale.ticks)
	d.explain(joinedDot, "one "+unit)
	d.explain(upright("reach"), "its 95% interval")
	var joins strings.Builder
	for i, e := range s.Points {
		s.drawEra(d, i)
		// The line breaks at a thin era, so that it claims no trend through it.
		if at := float64(i); i > 0 && isFirm(e) && isFirm(s.Points[i-1]) {
			joins.WriteString(polyline([]point{{s.x(at - 1), scale.y(s.Points[i-1].Value)}, {s.x(at), scale.y(e.Value)}}))
		}
	}
	if joins.Len() > 0 {
		d.series("curve", joins.String())
	}
	for i, e := range s.Points {
		if !e.Known {
			continue
		}
		x, cell, class := s.x(float64(i)), s.Cell(i), "dot"
		drawInterval(d, x, scale.y(e.Low), scale.y(e.High))
		if e.Thin {
			class = "dot hollow"
			d.explain(spot(class), "too little data to compare")
		}
		d.dot(class, x, plotY(min(scale.y(e.Value), 1)), s.Timeline.Eras[i].Label+": "+cell.Value+" ("+cell.Detail+")")
		if len(s.Points) <= labelledEras {
			d.text("note", x, plotTop-9, strings.Replace(cell.Value, " days", " d", 1), "")
		}
	}
	yTitle := s.Title
	if scale.logarithmic {
		yTitle += " (logarithmic scale)"
	}
	return d.chart(strings.ToUpper(unit[:1])+unit[1:]+" (UTC)", yTitle)
}

func (s Series) drawEra(d *drawing, i int) {
	at, era := float64(i), s.Timeline.Eras[i]
	if era.Missed > 0.01*era.End.Since(era.Start) {
		d.rect("unseen-time", s.x(at-0.5), s.x(at+0.5), plotTop, plotFloor-plotTop, "")
		d.explain(box("unseen-time"), "the recorder missed some of it")
	}
	if era.Partial {
		d.rect("in-part", s.x(at-0.5), s.x(at+0.5), plotTop, plotFloor-plotTop, "")
		d.explain(box("in-part"), "the data covers only part of this "+s.Timeline.Unit)
	}
	if label := s.tickLabel(i); label != "" {
		d.line("axis", s.x(at), s.x(at), plotFloor, plotFloor+3)
		d.label("tick", s.x(at), 0.06, plotFloor+axisHeight-3, label)
	}
}

const (
	arrowUp   = "m-4 1l4-7l4 7z"
	arrowDown = "m-4-1l4 7l4-7z"
)

// drawInterval ends in an arrow where the scale, or the data, gives the interval no end.
func drawInterval(d *drawing, x, low, high float64) {
	const slack = 1e-9
	d.line("reach", x, x, plotY(max(low, 0)), plotY(min(high, 1)))
	arrow := func(class string, y int, outline, meaning string) {
		d.WriteString(marker(class, across(x), y, outline))
		d.explain(swatch{class, marker(class, "7", 8, arrowUp)}, meaning)
	}
	const cut = "the interval goes on past the edge"
	if math.IsInf(high, 1) {
		arrow("arrow hollow", plotTop, arrowUp, "the interval has no upper end")
	} else if high > 1+slack {
		arrow("arrow", plotTop, arrowUp, cut)
	}
	if low < -slack {
		arrow("arrow", plotFloor, arrowDown, cut)
	}
}

func isFirm(e classify.Estimate) bool { return e.Known && !e.Thin }

// tickLabel names at most about five eras, counted back from the latest.
func (s Series) tickLabel(era int) string {
	room, eras := 6, s.Timeline.Eras
	if strings.Contains(eras[era].Label, "Q") {
		room = 4
	}
	if every := (len(eras) + room - 1) / room; (len(eras)-1-era)%every != 0 {
		return ""
	}
	return eras[era].Label
}

func (s Series) describe() string {
	var known []string
	for i, e := range s.Points {
		if !e.Known {
			continue
		}
		when := s.Timeline.Eras[i].Label
		if s.Timeline.Eras[i].Partial {
			when = "part of " + when
		}
		if e.Thin {
			when += " (on little data)"
		}
		known = append(known, s.Format(e.Value)+" in "+when)
	}
	if len(known) > 2 {
		return fmt.Sprintf("%s: from %s to %s.", s.Title, known[0], known[len(known)-1])
	}
	return s.Title + ": " + words.List(known) + "."
}
