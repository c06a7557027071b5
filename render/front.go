package render

import (
	"net/url"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

const (
	frontBytes  = 200_000
	frontSpares = 2
	frontRooms  = 6
	frontTwins  = 1
	frontNews   = 8
)

// An overview is the news and the four questions, for the whole site or one team.
type overview struct {
	Period            report.Period
	Headline, Summary string
	News              []report.Story // the first frontNews are shown
	NewsTotal         int
	NewsHref          string
	Questions         []questionView
}

type frontView struct {
	*classify.Findings
	overview
	Teams           []link
	Activity        *activityView // nil with one room
	Writers         []writersView
	Bursts          []groupView
	TopRooms        []*classify.Room
	Shapes          shapesView
	TopTwins        []classify.Twins
	Dialects        dialectsView
	Cautions, Notes []string
}

type questionView struct {
	*report.Question
	Groups []groupView
	Leads  []report.Story // for its tile: the first that the reader has not marked handled
	Aside  string         // why it holds little
}

func (b *builder) newOverview(part report.Part, found []report.List, front *report.Front) overview {
	o := overview{
		Period: report.PeriodOf(b.Findings), Headline: report.PublicHeadline(b.Report, found), Summary: part.Summary(b.Report),
		News: topNews(found), NewsHref: report.ListsHref(part.View(b.Findings), url.Values{"new": {"yes"}}),
		Questions: lists.Map(report.Questions, func(q *report.Question) questionView { return b.newQuestionView(q, front, part) }),
	}
	for _, list := range found {
		o.NewsTotal += list.New
	}
	return o
}

// topNews takes from the lists in turn, so that one long list does not crowd out the others.
func topNews(found []report.List) (top []report.Story) {
	news := lists.Map(found, report.List.News)
	for i := range frontNews + frontSpares {
		for _, stories := range news {
			if i < len(stories) {
				top = append(top, stories[i])
			}
		}
	}
	return lists.Head(top, frontNews+frontSpares)
}

func (b *builder) newQuestionView(q *report.Question, front *report.Front, part report.Part) questionView {
	view := questionView{Question: q, Groups: lists.Map(front.Under(q), func(g report.Group) groupView { return b.newGroupView(g, part) })}
	news := false
	for _, g := range view.Groups {
		news = news || g.New > 0 || g.Ranked
		// A tile has no room to say that a finding is years old.
		view.Leads = append(view.Leads, lists.Filter(g.Top[:g.Visible], func(s report.Story) bool { return !s.Past })...)
	}
	view.Leads = lists.Head(view.Leads, 1+frontSpares)
	switch {
	case len(view.Groups) == 0:
		view.Aside = q.Nothing(b.Findings, part)
	case !news:
		view.Aside = "Nothing new " + report.PeriodOf(b.Findings).During + ". Earlier findings are below."
	}
	return view
}

// wantOverview asks for the pages of the threads that an overview may show.
func (p *plan) wantOverview(rank priority, found []report.List) {
	p.wantStories(rank, topNews(found))
	for _, group := range report.NewFront(found, frontSpares).Groups {
		p.wantStories(rank, group.Top)
	}
}

func (b *builder) planFront(p *plan) {
	view := b.newFrontView()
	p.wantOverview(onFrontPage, b.lists)
	p.wantPages(onFrontPage, view.Shapes.examples()...)
	for _, twins := range view.TopTwins {
		p.wantPages(onFrontPage, twins.Quick.Place, twins.Slow.Place)
	}
	p.draw(func() error { return b.frontPage(view) })
}

// frontPage gives up its spare stories, which nobody sees at first, to stay within its weight.
func (b *builder) frontPage(view frontView) error {
	if len(b.rooms) > 1 {
		view.Activity = b.newActivityView(frontActivityRooms)
	}
	for spares := frontSpares; ; spares-- {
		front := report.NewFront(b.lists, spares)
		view.overview = b.newOverview(report.Part{}, b.lists, front)
		view.Bursts = lists.Map(front.Under(report.Timing), func(g report.Group) groupView { return b.newGroupView(g, report.Part{}) })
		drawn := page{Path: "index.html", Template: "front", Data: view}
		if spares == 0 {
			return b.writePage(drawn)
		}
		if size, err := b.writePageWithin(frontBytes-1, drawn); err != nil || size < frontBytes {
			return err
		}
	}
}

func (b *builder) newFrontView() frontView {
	view := frontView{
		Findings: b.Findings, Teams: b.teamLinks(), Writers: b.newWritersViews(),
		TopRooms: lists.Head(b.rooms, frontRooms), TopTwins: lists.Head(b.Twins, frontTwins),
		Shapes:   newShapesView(b.Totals, b.Verdicts, b.Options),
		Dialects: b.newDialectsView(lists.Head(b.rooms, report.ComparedRooms)),
		Cautions: report.Cautions(b.Report), Notes: b.dataNotes(),
	}
	return view
}
