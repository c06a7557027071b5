package chart

import (
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// Pace draws the curve against which a room's messages are judged. The room must have an arrival.
func Pace(r *classify.Room) Chart {
	axis := delayAxis(r.Pace.Window())
	median := words.Duration(r.MedianDelay)
	d := newPlot(fmt.Sprintf("The room’s usual pace, from %s within %s of posting. Half of those came within %s.",
		words.Count(r.Pace.Arrivals(), "arrival"), words.Duration(r.Pace.Window()), median), axis.ticks(), percentTicks)
	d.series("curve", polyline(axis.trace(r.Pace.Share)))
	d.explain(stroke("curve"), "the usual pace, fitted to "+words.Count(r.Pace.Arrivals(), "arrival"))
	d.line("guide", axis.x(r.MedianDelay), axis.x(r.MedianDelay), plotY(0.5), plotFloor)
	d.explain(upright("guide"), "half came within "+median)
	return d.chart(delayAxisTitle, "Share of people’s first reactions that have come, of those within "+words.Duration(r.Pace.Window()))
}

// Fit sets a message's arrivals against what its method expects.
func Fit(v *classify.Verdict) Chart {
	axis := delayAxis(v.Pace.Window())
	expected := "expected from the room’s usual pace"
	if v.Method() == classify.Classic {
		expected = "expected from an even spread"
	}
	arrivals := words.Count(len(v.Arrivals), "arrival")
	d := newPlot("How its "+arrivals+" added up, beside what is "+expected+". The two differ by at most "+words.Percent(v.KS)+".",
		axis.ticks(), percentTicks)
	xs := lists.Map(v.Arrivals, func(a classify.Arrival) float64 { return axis.x(a.Delay) })
	d.series("curve expected", polyline(axis.trace(v.Expected)))
	d.series("curve "+string(v.Shape), polyline(staircase(xs)))
	d.explain(stroke("curve "+string(v.Shape)), "this message’s "+arrivals)
	d.explain(stroke("curve expected"), expected)
	return d.chart(delayAxisTitle, "Share of its arrivals that have come")
}
