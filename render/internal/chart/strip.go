package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const (
	stripTop    = 16 // leaves room for a band's label
	stripFloor  = 78
	stripLanes  = 5
	laneStep    = 9
	laneSpacing = 0.028
	stripGlyphs = 60 // past this, only some arrivals are drawn as emoji; all have a tick
	fewGlyphs   = 20 // the same, on a page with many strips, where only a custom emoji has a tooltip

	arrivalClass = "e"
)

// A strip shows reactions as emoji along a time axis.
type strip struct {
	summary string
	marks   []mark // in order
	glyphs  int    // the most to draw as emoji
	ticks   []tick
	usual   []point // the room's usual pace, shaded behind
	bands   []band
	sides   *classify.Sides // if set, those for are drawn at the top, those against at the bottom, and the others between
}

type mark struct {
	x, seconds float64
	emoji      corpus.Name
}

type band struct {
	from, to     float64
	class, label string
	meaning      string // in the key
}

// draw draws the strip; when words a mark's seconds for its tooltip.
func (s strip) draw(when func(seconds float64) string) Chart {
	d := newDrawing("strip", stripFloor+axisHeight, s.summary)
	if len(s.usual) > 0 {
		d.path("usual", stripTop, stripFloor-stripTop, area(s.usual))
		d.explain(box("usual"), "when this room’s reactions usually come")
	}
	for _, b := range s.bands {
		d.rect("band "+b.class, b.from, b.to, stripTop, stripFloor-stripTop, "")
		if b.meaning != "" {
			d.explain(box("band "+b.class), b.meaning)
		}
		switch middle := (b.from + b.to) / 2; {
		case b.label == "":
		case middle > 0.85:
			d.label("note", b.to, 0.15, stripTop-4, b.label)
		case middle < 0.15:
			d.label("note", b.from, 0.15, stripTop-4, b.label)
		default:
			d.text("note", middle, stripTop-4, b.label, "")
		}
	}
	d.axis(stripFloor, s.ticks)
	var rug strings.Builder
	last := ""
	for _, m := range s.marks {
		if x := thousandths(m.x); x != last {
			rug.WriteString("M" + x + " 0v999")
			last = x
		}
	}
	d.path("rug", stripFloor-5, 5, rug.String())
	if s.sides != nil {
		counts := words.Number(s.sides.For) + " for, at the top; " + words.Number(s.sides.Against) + " against, at the bottom"
		d.text("note start", 0, stripTop-4, counts, "")
	}
	shown := s.drawMarks(d, when)
	if shown < len(s.marks) {
		d.explain(upright("rug"), fmt.Sprintf("each of the %s has a tick, and %d of them a symbol", words.Count(len(s.marks), "reaction"), shown))
	} else {
		d.explain(upright("rug"), "the time of one reaction")
	}
	yTitle := "Reactions, piled up where they are close"
	if s.sides != nil {
		yTitle = "Reactions, by side"
	}
	return d.chart(delayAxisTitle, yTitle)
}

// In print, these stand for every emoji that is against, neither or for.
var arrivalKey = [3]keyEntry{
	{letter(arrivalClass, "👎"), "a reaction against"}, {letter(arrivalClass, "◆"), "a reaction that is no vote"},
	{letter(arrivalClass, "👍"), "a reaction for"},
}

// drawMarks piles up close arrivals, so that a burst looks like one. It returns how many it drew.
func (s strip) drawMarks(d *drawing, when func(seconds float64) string) int {
	var laneEnds [3][stripLanes]float64
	shown := min(len(s.marks), cmp.Or(s.glyphs, stripGlyphs))
	for i := range shown {
		m := s.marks[i*len(s.marks)/shown]
		side := classify.Vote(m.emoji) + 1
		ends, floor, step := laneEnds[0][:], stripFloor-10, laneStep
		if s.sides != nil {
			const rowHeight = 19
			ends, floor, step = laneEnds[side][:2], stripFloor-8-side*rowHeight, laneStep/2
		}
		lane := slices.IndexFunc(ends, func(end float64) bool { return end <= m.x })
		if lane < 0 {
			lane = slices.Index(ends, slices.Min(ends))
		}
		ends[lane] = m.x + laneSpacing
		glyph := cmp.Or(emoji.Glyph(m.emoji.String()), "◆")
		tip := ""
		if s.glyphs != fewGlyphs || glyph == "◆" {
			tip = report.EmojiLabel(m.emoji) + " " + when(m.seconds)
		}
		d.text(arrivalClass, m.x, floor-lane*step, glyph, tip)
		d.explain(arrivalKey[side].swatch, arrivalKey[side].text)
	}
	return shown
}

func afterPosting(delay float64) string { return "after " + words.Duration(delay) }

// usualPace outlines where on the axis a room's arrivals usually fall.
func usualPace(pace classify.Pace, axis delayAxis) []point {
	end := axis.x(pace.Window())
	// A stretch about two bins wide smooths the steps between them.
	reach := end * 0.08
	points := make([]point, 33)
	peak := 1e-9
	for i := range points {
		x := end * share(i, len(points)-1)
		from, to := max(x-reach, 0), min(x+reach, end)
		points[i] = point{x, (pace.Share(axis.delay(to)) - pace.Share(axis.delay(from))) / (to - from)}
		peak = max(peak, points[i].y)
	}
	for i := range points {
		points[i].y /= peak
	}
	return points
}

// gapBands shades the recording gaps within the axis.
func gapBands(p classify.Place, axis delayAxis) (bands []band) {
	for _, gap := range p.Room.Gaps {
		from, to := axis.x(gap.Start.Since(p.Message.At)), axis.x(cmp.Or(gap.End, p.Room.AsOf).Since(p.Message.At))
		if to-from > 0.002 {
			bands = append(bands, band{from, to, "dark", "", "the recorder was not listening"})
		}
	}
	return bands
}

// MissedPart reports whether a recording gap falls in a message's window.
func MissedPart(p classify.Place) bool { return len(gapBands(p, delayAxis(p.Room.Pace.Window()))) > 0 }

// Strip is the signature picture: the arrivals that decided a shape.
func Strip(v *classify.Verdict) Chart { return drawVerdict(v, stripGlyphs) }

// SmallStrip is a [Strip] in fewer bytes.
func SmallStrip(v *classify.Verdict) Chart { return drawVerdict(v, fewGlyphs) }

func drawVerdict(v *classify.Verdict, glyphs int) Chart {
	axis := delayAxis(v.Pace.Window())
	s := strip{
		summary: v.Explanation(),
		ticks:   axis.ticks(), usual: usualPace(v.Pace, axis), bands: gapBands(v.Place, axis), glyphs: glyphs,
	}
	shown := v.Arrivals
	if v.Shape == classify.Split {
		shown, s.sides = splitArrivals(v), &v.Sides
		s.summary += describeSplit(shown, v.Sides)
	}
	for _, a := range shown {
		s.marks = append(s.marks, mark{axis.x(a.Delay), a.Delay, a.Emoji})
	}
	if v.Provisional {
		s.bands = append(s.bands, band{axis.x(v.Horizon), 1, "dark", "", "still to come"})
	}
	if v.Burst.Found && v.Shaped() && s.sides == nil {
		const margin = 0.014
		start, end := v.BurstTimes()
		s.bands = append(s.bands, band{
			max(axis.x(start)-margin, 0), min(axis.x(end)+margin, 1), "burst " + string(v.TimingShape),
			words.Number(v.Burst.Size) + " in " + words.Duration(max(end-start, 1)), "the burst",
		})
	}
	return s.draw(afterPosting)
}

// splitArrivals returns the reactions behind a split, which need not be anyone's first, and the arrivals that took no side.
func splitArrivals(v *classify.Verdict) []classify.Arrival {
	all := lists.Filter(v.Arrivals, func(a classify.Arrival) bool { return classify.Vote(a.Emoji) == 0 })
	for i, r := range v.Message.Reactions {
		if classify.Vote(r.Emoji) != 0 && v.Counts(&v.Message.Reactions[i]) {
			all = append(all, classify.Arrival{Delay: max(r.At.Since(v.Message.At), 0), Emoji: r.Emoji})
		}
	}
	slices.SortStableFunc(all, func(a, b classify.Arrival) int { return cmp.Compare(a.Delay, b.Delay) })
	return all
}

// describeSplit accounts for the marks that the two sides' counts do not.
func describeSplit(shown []classify.Arrival, sides classify.Sides) (text string) {
	neither := lists.Count(shown, func(a classify.Arrival) bool { return classify.Vote(a.Emoji) == 0 })
	if neither > 0 {
		text = " Between the sides " + words.Agree(neither, "is ", "are ") + words.Count(neither, "other reaction") + "."
	}
	if len(shown)-neither != sides.For+sides.Against {
		text += " Every vote is drawn, but a person counts once, and on neither side if they took both."
	}
	return text
}

// WholeAgeStrip shows the audience's reactions to a message over its whole age. It
// is empty if none has a time.
func WholeAgeStrip(p classify.Place) Chart {
	axis := delayAxis(max(p.Room.AsOf.Since(p.Message.At), p.Room.Pace.Window()))
	s := strip{ticks: axis.ticks(), usual: usualPace(p.Room.Pace, axis), bands: gapBands(p, axis)}
	for i, r := range p.Message.Reactions {
		if delay := r.At.Since(p.Message.At); r.Standing() && r.Timed() && p.Message.FromAudience(&p.Message.Reactions[i]) {
			s.marks = append(s.marks, mark{axis.x(delay), delay, r.Emoji})
		}
	}
	if len(s.marks) == 0 {
		return Chart{}
	}
	s.summary = fmt.Sprintf("%s, the first %s and the last %s.", words.Count(len(s.marks), "timed reaction"),
		afterPosting(s.marks[0].seconds), afterPosting(s.marks[len(s.marks)-1].seconds))
	return s.draw(afterPosting)
}

// PeriodStrip shows a thread's reactions in this period and the one before.
func PeriodStrip(a *classify.Activity, period report.Period) Chart {
	end := a.Room.AsOf
	reach := 2 * period.Length.Seconds()
	s := strip{
		summary: fmt.Sprintf("%s %s, and %s %s.",
			words.Count(a.Recent, "reaction"), period.In(a.Room), words.Number(a.Before), period.Before),
		bands: []band{
			{0, 0.5, "clear", period.Name + " before: " + words.Number(a.Before), ""},
			{0.5, 1, "recent", "latest " + period.Name + ": " + words.Number(a.Recent), ""},
		},
		glyphs: fewGlyphs,
	}
	for i := range 3 {
		s.ticks = append(s.ticks, tick{share(i, 2), end.Add(time.Duration(i-2) * period.Length).UTC().Format("2 Jan")})
	}
	for i := range a.Thread.Messages {
		for _, r := range a.Thread.Messages[i].Reactions {
			if age := end.Since(r.At); r.Standing() && age < reach {
				s.marks = append(s.marks, mark{1 - age/reach, age, r.Emoji})
			}
		}
	}
	slices.SortStableFunc(s.marks, func(a, b mark) int { return cmp.Compare(a.x, b.x) })
	c := s.draw(func(age float64) string { return report.Date(end.Add(-time.Duration(age * float64(time.Second)))) })
	c.XTitle = dateTitle
	return c
}
