package render

import (
	"strconv"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const (
	frontBytes       = 150_000
	frontSpares      = 2
	frontRooms       = 6
	frontTwins       = 1
	frontSiblings    = 7
	attentionStories = 50 // of each kind
)

type frontView struct {
	*classify.Findings
	Period            report.Period
	Headline, Summary string
	Questions         []questionView
	Bursts            []groupView
	TopRooms          []*classify.Room
	Shapes            shapesView
	TopTwins          []classify.Twins
	Dialects          dialectsView
	Cautions, Notes   []string
}

type questionView struct {
	*report.Question
	Groups []groupView
	Lead   *report.Story // nil if it has none
	Aside  string        // why it holds little
}

// A groupView is the top of a list.
type groupView struct {
	report.Group
	Tally string
	Whole bool // the page is the one that lists it in full
}

func (b *builder) newGroupView(g report.Group) groupView {
	during := report.PeriodOf(b.Findings).During
	all := words.Count(len(g.Stories), "thread")
	switch g.New {
	case 0:
		return groupView{Group: g, Tally: all + "; none is new " + during}
	case len(g.Stories):
		return groupView{Group: g, Tally: all + " " + during}
	}
	return groupView{Group: g, Tally: all + "; " + words.Number(g.New) + " new " + during}
}

func (b *builder) newQuestionView(q *report.Question, front *report.Front) questionView {
	view := questionView{Question: q, Groups: lists.Map(front.Under(q), b.newGroupView)}
	news := false
	for _, g := range view.Groups {
		news = news || g.New > 0 || g.Ranked
		if view.Lead == nil && g.Visible > 0 {
			view.Lead = &g.Top[0]
		}
	}
	switch {
	case len(view.Groups) == 0 && q.NeedsTimes && b.Totals.Timed == 0 && b.Totals.Reactions > 0:
		view.Aside = "This cannot be seen, since the reactions have no times."
	case len(view.Groups) == 0:
		view.Aside = q.Nothing
	case view.Lead == nil:
		view.Aside = "Its threads are told under the other questions."
	case !news:
		view.Aside = "Nothing new " + report.PeriodOf(b.Findings).During + ", so this reaches further back."
	}
	return view
}

func (b *builder) planFront(p *plan) {
	view := b.newFrontView()
	// With fewer spares, a page may show a thread that an earlier group held in reserve, but no other.
	for _, group := range report.NewFront(b.lists, frontSpares).Groups {
		p.wantStories(onFrontPage, group.Top)
	}
	p.wantPages(onFrontPage, view.Shapes.examples()...)
	for _, twins := range view.TopTwins {
		p.wantPages(onFrontPage, twins.Quick.Place, twins.Slow.Place)
	}
	p.draw(func() error { return b.frontPage(view) })
}

// frontPage gives up its spare stories, which nobody sees at first, to stay within its weight.
func (b *builder) frontPage(view frontView) error {
	for spares := frontSpares; ; spares-- {
		front := report.NewFront(b.lists, spares)
		view.Questions = lists.Map(report.Questions, func(q *report.Question) questionView { return b.newQuestionView(q, front) })
		view.Bursts = lists.Map(front.Under(report.Timing), b.newGroupView)
		content, err := b.renderPage(page{Path: "index.html", Template: "front", Data: view})
		if err != nil {
			return err
		}
		if len(content) < frontBytes || spares == 0 {
			return b.emit("index.html", content)
		}
	}
}

func (b *builder) newFrontView() frontView {
	return frontView{
		Findings: b.Findings, Period: report.PeriodOf(b.Findings),
		Headline: report.PublicHeadline(b.Report, b.lists), Summary: report.Summary(b.Report),
		TopRooms: lists.Head(b.rooms, frontRooms), TopTwins: lists.Head(b.Twins, frontTwins),
		Shapes:   newShapesView(b.Totals, b.Verdicts, b.Options),
		Dialects: b.newDialectsView(lists.Head(b.rooms, report.ComparedRooms)),
		Cautions: report.Cautions(b.Report), Notes: b.dataNotes(),
	}
}

func (b *builder) planAttention(p *plan) {
	p.inHeader("attention.html", "All findings")
	for _, list := range b.lists {
		p.wantStories(topOfList, lists.Head(list.Stories, attentionStories))
	}
	p.draw(b.attentionPage)
}

func (b *builder) attentionPage() error {
	listed, err := b.writeFitted(attentionStories, func(n int) page {
		groups := lists.Map(b.lists, func(list report.List) groupView {
			top := lists.Head(list.Stories, n)
			view := b.newGroupView(report.Group{List: list, Top: top, Visible: len(top)})
			view.Whole = list.Page == ""
			return view
		})
		return page{Path: "attention.html", Title: "All findings", Template: "attention", Data: struct {
			Headline string
			Groups   []groupView
		}{report.PublicHeadline(b.Report, b.lists), groups}}
	})
	for _, list := range lists.Filter(b.lists, func(l report.List) bool { return l.Page == "" }) {
		b.leaveOut(listed, len(list.Stories), "threads under “"+list.Title+"” are listed")
	}
	return err
}

// siblings returns the first few of a story's other items.
func siblings(s report.Story) []report.Item { return lists.Head(s.Siblings, frontSiblings) }

func firstLabels(t *corpus.Thread) []string { return lists.Head(t.Labels, 3) }

func threadAge(p classify.Place) string {
	const month = 30.44 * 86400
	age := p.Room.AsOf.Since(p.Thread.Messages[0].At)
	if age >= 3*month && age < 24*month {
		return strconv.Itoa(int(age/month)) + "\u00a0months old"
	}
	return unbrokenDuration(age) + " old"
}

func moreSiblings(s report.Story) int { return len(s.Siblings) - len(siblings(s)) }
