package chart

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// A lifeLine shows a thread's years: those for it add up above the line and
// those against below, with what happened to the thread marked along the top.
type lifeLine struct {
	classify.Life
	size   lifeSize
	votes  bool            // For holds only its votes
	chosen *classify.Surge // is labelled before any other
	wait   *band           // if set, how long the thread has gone without a reply
}

type lifeSize struct {
	plot     int     // the height of both sides together
	step     float64 // people closer than this share of the width make one step
	stops    int     // about how many dates have details
	detailed bool    // it has a ruled axis, a fuller key, and the room's releases
}

var (
	itemSize = lifeSize{plot: 54, step: 0.025, stops: 8}
	pageSize = lifeSize{plot: 120, step: 0.002, stops: 50, detailed: true}
)

const lifeRow = 15 // the height of a row of labels or marks, and of a label on the axis

// Life draws a thread's life line at full size. It is empty unless the thread [HasLife].
func Life(p classify.Place) Chart { return lifeLine{Life: p.Life(), size: pageSize}.draw() }

// SmallLife draws the life line beside a finding, and counts what the finding's sentence counts.
func SmallLife(item report.Item) Chart {
	l := lifeLine{Life: item.Life(), size: itemSize}
	switch evidence := item.Evidence.(type) {
	case *classify.Want:
		l.For, l.Untimed.For, l.votes = evidence.Times, evidence.Votes-len(evidence.Times), true
	case *classify.Surge:
		if l.chosen = evidence; !slices.Contains(l.Surges, evidence) { // it is one of writers
			l.Surges, l.Latecomers = []*classify.Surge{evidence}, nil
		}
	case classify.Ask:
		l.wait = &band{from: l.x(evidence.Since), to: 1, class: "queue", label: "waiting " + words.Duration(evidence.Waited)}
	}
	return l.draw()
}

func (l lifeLine) x(t corpus.Time) float64 {
	return min(max(t.Since(l.Opened), 0)/max(l.AsOf.Since(l.Opened), 1), 1)
}

// HasLife reports whether there are people to draw. Where most have no time, a line of the others would look like the whole story.
func HasLife(l classify.Life) bool {
	timed := len(l.For) + len(l.Against)
	return timed+len(l.Latecomers) > 0 && timed >= l.Untimed.For+l.Untimed.Against
}

func (l lifeLine) nobody() bool { return !HasLife(l.Life) }

func countUpTo(times []corpus.Time, t corpus.Time) int {
	n, _ := slices.BinarySearch(times, t+1)
	return n
}

// showsLatecomers keeps the picture plain, unless the two sides leave it empty or hide a surge, as one on the replies is hidden.
func (l lifeLine) showsLatecomers() bool {
	hidden := func(s *classify.Surge) bool {
		during := func(times []corpus.Time) int { return countUpTo(times, s.Last) - countUpTo(times, s.Began-1) }
		return (l.size.detailed || s == l.chosen) && 2*(during(l.For)+during(l.Against)) < s.Latecomers
	}
	return len(l.Latecomers) > 0 && (len(l.For)+len(l.Against) == 0 || slices.ContainsFunc(l.Surges, hidden))
}

func (l lifeLine) draw() Chart {
	if l.nobody() {
		if l.wait == nil {
			return Chart{}
		}
		l.For, l.Against, l.Latecomers, l.size.plot = nil, nil, nil, 10
	}
	if !l.showsLatecomers() {
		l.Latecomers = nil
	}
	top, bands := lifeRow+2, l.bands()
	if len(bands) > 0 {
		top += lifeRow
	}
	above := max(len(l.For), len(l.Latecomers))
	perPerson := float64(l.size.plot) / float64(max(above+len(l.Against), 4))
	down := int(math.Ceil(perPerson * float64(len(l.Against))))
	up := int(perPerson * float64(above))
	floor := top + l.size.plot
	zero := floor - down

	d := newDrawing("life", floor+axisHeight, l.describe())
	l.drawValues(d, zero, above, perPerson)
	if len(l.For) > 0 {
		d.path("for", zero-up, up, l.steps(l.For, above, 1000)+"V1000Z")
		d.explain(box("for"), l.explainFor())
	}
	if down > 0 {
		d.path("opposed", zero, down, l.steps(l.Against, len(l.Against), 0)+"V0Z")
		d.line("axis", 0, 1, zero, zero)
		d.explain(box("opposed"), words.Number(len(l.Against))+" against"+andUndated(l.Untimed.Against))
	}
	if len(l.Latecomers) > 0 {
		d.path("late", zero-up, up, l.steps(l.Latecomers, above, 1000))
		d.explain(stroke("late"), words.Count(len(l.Latecomers), "latecomer")+", who reacted later on to any of its messages")
	}
	l.drawBands(d, bands, top, floor)
	d.axis(floor, dateTicks(l.Opened, l.AsOf))
	l.drawEvents(d, top, floor)
	l.addStops(d)
	return d.chart(dateTitle, "People so far: in favour above the line, and against below it")
}

func (l lifeLine) explainFor() string {
	text := words.Count(len(l.For), "person") + " in favour"
	if l.votes {
		text = words.Count(len(l.For), "vote")
	} else if l.size.detailed {
		text += " (a vote, or ❤️ 🎉 🚀)"
	}
	return text + andUndated(l.Untimed.For)
}

func andUndated(n int) string {
	if n <= 0 {
		return ""
	}
	return "; " + words.Number(n) + " more " + words.Agree(n, "has", "have") + " no date"
}

// drawValues labels round numbers on a large picture, and the totals on a small one.
func (l lifeLine) drawValues(d *drawing, zero, above int, perPerson float64) {
	d.gutter = true
	if l.nobody() {
		return
	}
	d.inGutter(zero, "0")
	round := int(roundStep(max(25/perPerson, 1)))
	for _, side := range []struct{ total, direction int }{{above, -1}, {len(l.Against), 1}} {
		step := max(side.total, 1)
		if l.size.detailed {
			step = min(step, round)
		}
		for n := step; n <= side.total; n += step {
			if height := int(perPerson * float64(n)); height >= lifeRow-4 {
				d.value(zero+side.direction*height, words.Number(n))
			}
		}
	}
}

// steps outlines a running count, as a share of most, that grows away from the level base.
func (l lifeLine) steps(times []corpus.Time, most, base int) string {
	var data strings.Builder
	fmt.Fprintf(&data, "M%s %d", thousandths(min(l.x(times[0]), 1-l.size.step)), base)
	for x, n := range l.risers(times) {
		y := share(n, most)
		if base > 0 {
			y = 1 - y
		}
		data.WriteString("H" + thousandths(x) + "V" + thousandths(y))
	}
	return data.String() + "H1000"
}

// risers yields the place of each step in a running count, and the count after it.
func (l lifeLine) risers(times []corpus.Time) iter.Seq2[float64, int] {
	return func(yield func(float64, int) bool) {
		for i := 0; i < len(times); {
			x := min(l.x(times[i]), 1-l.size.step) // so that today's people have some width
			for i < len(times) && l.x(times[i]) <= x+l.size.step+1e-9 {
				i++
			}
			if !yield(x, i) {
				return
			}
		}
	}
}

// counts words the people who had come by a time.
func (l lifeLine) counts(at corpus.Time) string {
	var parts []string
	if n := countUpTo(l.For, at); l.votes {
		parts = append(parts, words.Count(n, "vote"))
	} else if len(l.For) > 0 {
		parts = append(parts, words.Number(n)+" in favour")
	}
	if len(l.Against) > 0 {
		parts = append(parts, words.Number(countUpTo(l.Against, at))+" against")
	}
	if len(l.Latecomers) > 0 {
		parts = append(parts, words.Count(countUpTo(l.Latecomers, at), "latecomer"))
	}
	return strings.Join(parts, ", ")
}

// addStops gives details to the last change in each stretch of the line.
func (l lifeLine) addStops(d *drawing) {
	times := slices.Concat(l.For, l.Against, l.Latecomers)
	slices.Sort(times)
	stretch := func(t corpus.Time) int { return int(l.x(t) * float64(l.size.stops)) }
	for i, t := range times {
		if i == len(times)-1 || (stretch(times[i+1]) != stretch(t) && report.Date(times[i+1]) != report.Date(t)) {
			d.stops = append(d.stops, stop{l.x(t), report.Date(t) + ": " + l.counts(t)})
		}
	}
}

func (l lifeLine) describe() string {
	text := "The thread from " + report.Date(l.Opened) + " to " + report.Date(l.AsOf)
	if !l.nobody() {
		text += ": " + l.counts(l.AsOf)
	}
	if l.wait != nil {
		text += "; " + l.wait.label
	}
	if len(l.Surges) > 0 {
		text += ". It had " + l.describeSurges()
	}
	return text + "."
}

// A LifeStep is one line of the table behind a life line.
type LifeStep struct {
	At                       corpus.Time
	For, Against, Latecomers int
}

// LifeSteps returns a life's running counts at even intervals.
func LifeSteps(l classify.Life) (steps []LifeStep) {
	const most = 8
	for i := 1; i <= most; i++ {
		at := l.Opened + (l.AsOf-l.Opened)*corpus.Time(i)/most
		steps = append(steps, LifeStep{at, countUpTo(l.For, at), countUpTo(l.Against, at), countUpTo(l.Latecomers, at)})
	}
	return steps
}
