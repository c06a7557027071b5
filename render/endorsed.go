package render

import (
	"fmt"
	"html/template"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
)

// This file holds all that the emoji lens adds to a site.

const (
	buriedShown   = 30
	endorsedShown = 50
	trendsShown   = 6
)

type endorsedItem struct {
	*lens.Summary
	Author string
	Depth  template.HTML
}

type endorsedList struct {
	Items []endorsedItem
	Total int
}

func newEndorsedList(summaries []*lens.Summary, shown int) endorsedList {
	list := endorsedList{Total: len(summaries)}
	for _, s := range lists.Head(summaries, shown) {
		list.Items = append(list.Items, endorsedItem{s, authorName(s.Message), depthBar(s.Position(), len(s.Thread.Messages))})
	}
	return list
}

func (b *builder) planEndorsed(p *plan) {
	l := b.opts.Lens
	if l == nil {
		return
	}
	p.inFooter("endorsed.html", "Endorsed")
	all := l.Endorsed(b.Rooms)
	buried := newEndorsedList(lists.Filter(all, (*lens.Summary).Buried), buriedShown)
	others := newEndorsedList(lists.Filter(all, func(s *lens.Summary) bool { return !s.Buried() }), endorsedShown)
	b.leaveOut(len(buried.Items)+len(others.Items), len(all), "endorsed messages are listed: those with the most reactions")
	for _, item := range slices.Concat(buried.Items, others.Items) {
		p.wantPages(topOfList, item.Place)
	}
	endorsed := page{Path: "endorsed.html", Title: "Endorsed by the community", Template: "endorsed", Data: struct {
		Headline, Notice, Credit string
		Rule                     lens.Endorsement
		BuriedUnder              int
		Buried, Others           endorsedList
		Rooms                    []*classify.Room
		MoreRooms                bool
	}{
		endorsedHeadline(len(all), buried.Total), lens.Notice, lens.Credit, l.Endorsement, lens.BuriedUnder,
		buried, others, lists.Head(b.rooms, trendsShown), len(b.rooms) > trendsShown,
	}}
	p.draw(func() error { return b.writePage(endorsed) })
}

func endorsedHeadline(all, buried int) string {
	headline := "The community endorsed " + words.Count(all, "message")
	switch {
	case all == 0:
		return "No message is endorsed yet"
	case buried == 0:
		return headline
	}
	return headline + ", and " + words.Number(buried) + words.Agree(buried, " is buried in its thread", " are buried in their threads")
}

// depthBar marks one message among all those of its thread.
func depthBar(position, messages int) template.HTML {
	const height, mostMarks = 12, 60
	d, slots := newDrawing("meter", height, ""), float64(max(min(messages, mostMarks), 20))
	marked := (position - 1) * min(messages, mostMarks) / messages
	for i := range min(messages, mostMarks) {
		class := "usual"
		if i == marked {
			class = "bar now"
		}
		d.rect(class, float64(i)/slots, (float64(i)+0.7)/slots, 0, height, "")
	}
	return d.done()
}

type sentimentView struct {
	lens.Trend
	Chart  template.HTML // "" where no period has enough reactions
	Notice string
	Thin   int
}

// sentiment returns a room's trend, or nil if the lens is off.
func (b *builder) sentiment(room *classify.Room) *sentimentView {
	if b.opts.Lens == nil {
		return nil
	}
	view := &sentimentView{Trend: b.opts.Lens.Trend(room), Notice: lens.Notice, Thin: lens.ThinPeriod}
	if len(lists.Filter(view.Periods, lens.Period.Thin)) < len(view.Periods) {
		view.Chart = sentimentChart(view.Trend)
	}
	return view
}

func sentimentChart(t lens.Trend) template.HTML {
	const middle = (plotTop + plotFloor) / 2
	first, last := t.Periods[0], t.Periods[len(t.Periods)-1]
	d := newPlot(fmt.Sprintf("Sentiment by %s, from −1 to 1. Overall it is %s.", t.Unit, words.Decimal(t.Overall.Sentiment, 2)),
		"", []tick{{0, report.Date(first.Start)}, {1, report.Date(last.Start)}})
	d.text("tick start", 0, plotTop-9, "+1, all positive", "") // clear of the dots, which are often at the top
	d.line("guide", 0, 1, middle, middle)
	d.text("tick start", 0, middle-5, "0", "")
	d.text("tick start", 0, plotFloor-5, "−1, all negative", "")
	at := func(i int) point {
		return point{(float64(i) + 0.5) / float64(len(t.Periods)), (t.Periods[i].Sentiment + 1) / 2}
	}
	// The line breaks at a thin period, so that it claims no trend through it.
	line := ""
	for i := 1; i < len(t.Periods); i++ {
		if !t.Periods[i-1].Thin() && !t.Periods[i].Thin() {
			line += polyline([]point{at(i - 1), at(i)})
		}
	}
	if line != "" {
		d.series("curve", line)
	}
	for i, p := range t.Periods {
		class := "bar now"
		if p.Thin() {
			class = "curve"
		}
		if p.Reactions > 0 {
			fmt.Fprintf(d, `<circle class="%s" cx="%s" cy="%.0f" r="3">%s</circle>`, class, across(at(i).x), plotFloor-at(i).y*(plotFloor-plotTop),
				tooltip(words.Decimal(p.Sentiment, 2)+" from "+words.Count(p.Reactions, "reaction")+" in the "+t.Unit+" of "+report.Date(p.Start)))
		}
	}
	return d.done()
}
