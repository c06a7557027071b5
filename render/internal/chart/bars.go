package chart

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// A page sets these bars in a table. A standalone figure must carry its own labels.

const (
	barRow   = 17
	barStart = 0.22
	barEnd   = 0.72
)

func barX(share float64) float64 { return barStart + (barEnd-barStart)*min(share, 1) }

func (d *drawing) barAxis(floor int, ticks []tick) {
	for _, t := range ticks {
		d.line("grid", barX(t.x), barX(t.x), 0, floor)
		d.text("tick", barX(t.x), floor+axisHeight-3, t.label, "")
	}
}

// Shapes draws how many of a room's messages have each shape.
func Shapes(t classify.Totals) Chart {
	shapes := lists.Filter(report.ShapeGuide, func(e report.ShapeEntry) bool { return e.Shape != classify.Unobserved })
	counts := lists.Map(shapes, func(e report.ShapeEntry) string { return words.Number(t.Shapes[e.Shape]) + " " + string(e.Shape) })
	d := newDrawing("plot", barRow*len(shapes)+axisHeight, "Of "+words.Count(t.Shaped, "shaped message")+": "+words.List(counts)+".")
	d.barAxis(barRow*len(shapes), percentTicks)
	for i, e := range shapes {
		n, top, class := t.Shapes[e.Shape], barRow*i, "solid "+string(e.Shape)
		d.text("tick start", 0, top+12, string(e.Shape), "")
		d.rect(class, barStart, barX(share(n, t.Shaped)), top+2, barRow-4, "")
		d.text("tick end", 1, top+12, words.Number(n)+" ("+words.Percent(share(n, t.Shaped))+")", "")
		d.explain(box(class), string(e.Shape)+": "+e.Seen)
	}
	return d.chart("Share of the messages that have a shape", "Shape")
}

// Dialects draws some emoji's shares in one room or two. The first is the most used.
func Dialects(rooms []*classify.Room, emoji []corpus.Name) Chart {
	var most float64
	var shares []string
	for _, room := range rooms {
		shares = append(shares, words.Percent(room.Dialect.Usage(emoji[0]).Share)+" of reactions in "+report.RoomTitle(room))
		for _, name := range emoji {
			most = max(most, room.Dialect.Usage(name).High)
		}
	}
	ticks, scale := linearTicks(most, 0.001, words.Percent)
	classes, floor := []string{"bar", "usual"}, (barRow*len(rooms)+5)*len(emoji)
	d := newDrawing("plot", floor+axisHeight, EmojiInPrint(emoji[0])+" is "+words.List(shares)+".")
	d.barAxis(floor, ticks)
	for i, room := range rooms {
		basis := words.Count(room.Dialect.Reactions, "reaction") + " in " + words.Count(room.Dialect.Threads, "thread")
		d.explain(box(classes[i]), words.Line(report.RoomTitle(room), 40)+": "+basis)
	}
	d.explain(stroke("whisker"), "95% interval")
	top := 0
	for _, name := range emoji {
		d.text("tick start", 0, top+12, words.Line(EmojiInPrint(name), 18), "")
		for i, room := range rooms {
			u := room.Dialect.Usage(name)
			d.rect(classes[i], barStart, barX(u.Share/scale), top+2, barRow-4, "")
			d.line("whisker", barX(u.Low/scale), barX(u.High/scale), top+barRow/2, top+barRow/2)
			d.text("tick end", 1, top+12, words.Percent(u.Share)+" ("+report.Interval(u)+")", "")
			top += barRow
		}
		top += 5
	}
	return d.chart("Share of the room’s reactions", "Emoji")
}
