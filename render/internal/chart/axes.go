package chart

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

const (
	axisHeight = 18
	plotTop    = 18
	plotFloor  = 130

	day       = 86400.0
	dateTitle = "Date (UTC)"
)

// A tick is a labelled place on an axis, from 0 to 1.
type tick struct {
	x     float64
	label string
}

// roundTime rewords the round durations that read oddly on an axis.
var roundTime = strings.NewReplacer("60 s", "1 min", "60 min", "1 h", "365 days", "1 year").Replace

// newPlot starts a chart with two axes.
func newPlot(summary string, along, values []tick) *drawing {
	d := newDrawing("plot", plotFloor+axisHeight, summary)
	for _, t := range values {
		d.value(plotY(t.x), t.label)
	}
	d.axis(plotFloor, along)
	return d
}

func plotY(y float64) int { return plotFloor - int(math.Round(y*(plotFloor-plotTop))) }

func (d *drawing) series(class string, data string) { d.path(class, plotTop, plotFloor-plotTop, data) }

// value rules a line across the picture, and labels it in the gutter.
func (d *drawing) value(y int, label string) {
	d.line("grid", 0, 1, y, y)
	d.inGutter(y, label)
}

func (d *drawing) inGutter(y int, label string) {
	d.gutter = true
	fmt.Fprintf(d, `<text class="tick end" x="-6" y="%d">%s</text>`, y+4, html.EscapeString(label))
}

// roundStep returns the first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least x.
func roundStep(x float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(x))))
	steps := []float64{1, 2, 5, 10}
	i, _ := slices.BinarySearch(steps, x/unit*(1-1e-9))
	return unit * steps[min(i, len(steps)-1)]
}

// linearTicks returns round values from 0 to a top that is at least most, and that top. They are at least finest apart.
func linearTicks(most, finest float64, format func(float64) string) (ticks []tick, top float64) {
	step := roundStep(max(most/4, finest))
	steps := max(int(math.Ceil(most/step-1e-9)), 1)
	for i := range steps + 1 {
		ticks = append(ticks, tick{share(i, steps), format(float64(i) * step)})
	}
	return ticks, float64(steps) * step
}

var percentTicks = []tick{{0, "0%"}, {0.25, "25%"}, {0.5, "50%"}, {0.75, "75%"}, {1, "100%"}}

// dateTicks marks the two ends of a span, and the new years that there is room for, or else its middle.
func dateTicks(start, end corpus.Time) []tick {
	span := max(end.Since(start), 1)
	layout := "Jan 2006"
	if span < 3*day {
		layout = "2 Jan, 15:04"
	} else if span < 180*day {
		layout = "2 Jan 2006"
	}
	ticks := []tick{{0, start.UTC().Format(layout)}}
	for year := start.UTC().Year() + 1; year <= end.UTC().Year() && span >= 180*day; year++ {
		x := corpus.TimeOf(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)).Since(start) / span
		if x > 0.26 && x < 0.74 && x-ticks[len(ticks)-1].x > 0.13 {
			ticks = append(ticks, tick{x, strconv.Itoa(year)})
		}
	}
	if len(ticks) == 1 && span >= 3*day {
		ticks = append(ticks, tick{0.5, (start + (end-start)/2).UTC().Format(strings.Replace(layout, "2 Jan 2006", "2 Jan", 1))})
	}
	return append(ticks, tick{1, end.UTC().Format(layout)})
}

func (d *drawing) axis(y int, ticks []tick) {
	d.line("axis", 0, 1, y, y)
	for _, t := range ticks {
		if t.x > 0 && t.x < 1 {
			d.line("axis", t.x, t.x, y, y+3)
		}
		d.label("tick", t.x, 0.02, y+axisHeight-3, t.label)
	}
}

// A delayAxis runs from posting to its value in seconds. It is logarithmic,
// except that it is nearly linear below a few seconds, so that it can start at 0.
type delayAxis float64

const (
	delayAxisKnee  = 10.0
	delayAxisTitle = "Time since posting (logarithmic scale)"
)

func (a delayAxis) x(delay float64) float64 {
	return min(math.Log1p(max(delay, 0)/delayAxisKnee)/math.Log1p(float64(a)/delayAxisKnee), 1)
}

func (a delayAxis) delay(x float64) float64 {
	return delayAxisKnee * math.Expm1(x*math.Log1p(float64(a)/delayAxisKnee))
}

func (a delayAxis) ticks() []tick {
	const spacing = 0.15 // leaves room for the labels on a phone
	ticks := []tick{{0, "0"}}
	for _, delay := range []float64{10, 60, 600, 3600, 6 * 3600, 86400, 7 * 86400, 30 * 86400, 365 * 86400} {
		if x := a.x(delay); x-ticks[len(ticks)-1].x >= spacing && x <= 1-1.25*spacing {
			ticks = append(ticks, tick{x, roundTime(words.Duration(delay))})
		}
	}
	return append(ticks, tick{1, words.Duration(float64(a))})
}

// trace samples a function of the delay along the axis.
func (a delayAxis) trace(y func(delay float64) float64) []point {
	points := make([]point, 49)
	for i := range points {
		x := share(i, len(points)-1)
		points[i] = point{x, y(a.delay(x))}
	}
	return points
}
