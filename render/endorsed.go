package render

import (
	"html/template"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/render/internal/chart"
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
		list.Items = append(list.Items, endorsedItem{s, authorName(s.Message), chart.DepthBar(s.Position(), len(s.Thread.Messages))})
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

type sentimentView struct {
	lens.Trend
	Chart  chart.Chart // empty where no period has enough reactions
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
		view.Chart = chart.Sentiment(view.Trend)
	}
	return view
}
