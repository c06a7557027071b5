package chart

import (
	"fmt"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const (
	mostMarks    = 40 // of each kind of event
	narrowestRun = 0.012
	letterWidth  = 0.0235 // of a label, as a share of the picture on a phone
)

// eventMarks have a glyph, and words for the key.
var eventMarks = map[classify.EventKind]struct{ glyph, meaning string }{
	classify.MaintainerReplied: {"▾", "maintainer replied"},
	classify.DuplicateJoined:   {"+", "duplicate closed"},
	classify.ThreadClosed:      {"×", "closed"},
	classify.Released:          {"◇", "release"},
}

// bands returns the stretches to shade, with those first whose labels matter most.
func (l lifeLine) bands() (bands []band) {
	for _, s := range slices.Backward(l.Surges) {
		b := band{l.x(s.Began), l.x(s.Last), "surges", report.Date(s.Began), l.describeSurges()}
		if len(l.Surges) == 1 {
			b.label, b.meaning = "surge from "+b.label, "surge of latecomers"
		}
		if s == l.chosen {
			bands = slices.Insert(bands, 0, b)
		} else {
			bands = append(bands, b)
		}
	}
	if l.wait != nil {
		bands = slices.Insert(bands, 0, *l.wait)
	}
	return bands
}

// describeSurges dates them all, since the picture may have no room to.
func (l lifeLine) describeSurges() string {
	const onSmall = 3
	dates, text := lists.Map(l.Surges, func(s *classify.Surge) string { return report.Date(s.Began) }), ", from "
	if !l.size.detailed && len(dates) > onSmall {
		dates, text = dates[len(dates)-1:], ", the last from "
	}
	return words.Count(len(l.Surges), "surge") + " of new people" + text + words.List(dates)
}

func (l lifeLine) drawBands(d *drawing, bands []band, top, floor int) {
	var labels []band
	for _, b := range bands {
		from := min(b.from, 1-narrowestRun)
		to := max(b.to, from+narrowestRun)
		d.rect("band "+b.class, from, to, lifeRow, floor-lifeRow, "")
		if b.meaning != "" {
			d.explain(box("band "+b.class), b.meaning)
		}
		width, middle := letterWidth*float64(len(b.label)), (from+to)/2
		class, x, label := "note", middle, band{from: middle - width/2, to: middle + width/2}
		if label.to > 1 {
			class, x, label = "note end", to, band{from: to - width, to: to}
		} else if label.from < 0 {
			class, x, label = "note start", from, band{from: from, to: from + width}
		}
		if !slices.ContainsFunc(labels, func(other band) bool { return other.from < label.to && label.from < other.to }) {
			labels = append(labels, label)
			d.text(class, x, top-lifeRow-6, b.label, "")
		}
	}
	for _, s := range l.Surges {
		d.stops = append(d.stops, stop{l.x(s.Began), fmt.Sprintf("A surge brought %s from %s to %s",
			words.Count(s.Latecomers, "person"), report.Date(s.Began), report.Date(s.Last))})
	}
}

func (l lifeLine) drawEvents(d *drawing, top, floor int) {
	events := l.Events
	if l.size.detailed && len(l.Releases) <= mostMarks {
		events = slices.Concat(l.Releases, events)
	}
	last := map[classify.EventKind]float64{}
	for _, e := range events {
		x, mark := l.x(e.At), eventMarks[e.Kind]
		if before, marked := last[e.Kind]; marked && x-before < max(3*l.size.step, 1.0/mostMarks) {
			continue
		}
		last[e.Kind] = x
		d.text("event", x, top-5, mark.glyph, "")
		d.explain(letter("event", mark.glyph), mark.meaning)
		d.stops = append(d.stops, stop{x, report.DescribeEvent(e)})
		if e.Kind == classify.ThreadClosed {
			d.line("guide", x, x, top-2, floor)
		}
	}
}
