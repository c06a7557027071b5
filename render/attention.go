package render

import (
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

const attentionStories = 50 // of each kind

func (b *builder) planAttention(p *plan) {
	p.inFooter("attention.html", "All findings")
	for _, list := range b.lists {
		p.wantStories(topOfList, lists.Head(list.Stories, attentionStories))
	}
	p.draw(b.attentionPage)
}

func (b *builder) attentionPage() error {
	listed, err := b.writeFitted(attentionStories, func(n int) page {
		groups := lists.Map(b.lists, func(list report.List) groupView {
			top := lists.Head(list.Stories, n)
			view := b.newGroupView(report.Group{List: list, Top: top, Visible: len(top)}, report.Part{})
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

// planLists adds the table to which a digest's and a front page's cut lists lead.
func (b *builder) planLists(p *plan) {
	items := report.Listed(b.lists)
	p.wantPages(restOfList, itemPlaces(items)...)
	p.draw(func() error { return b.listsPage(report.Part{}, items) })
}

type listsView struct {
	Team      string // "" for the whole site
	Period    report.Period
	Menus     threadMenus
	Kind, New *menu
	Listing   *listing // nil if no list has an item
}

func (b *builder) listsPage(part report.Part, items []report.Item) (err error) {
	view := listsView{
		Team: part.Team, Period: report.PeriodOf(b.Findings), Menus: b.newThreadMenus(),
		Kind: newMenu("kind", "List", ""), New: newMenu("new", "New", ""),
	}
	field := func(name, label string) itemColumn {
		return fieldColumn(report.ListsTable, name, label, func(i report.Item) any { return i })
	}
	isNew := itemColumn{heading{Name: "is_new", Label: "New", Style: asText, Filter: view.New}, func(i report.Item) cell {
		if i.New() {
			return plain("yes")
		}
		return plain("no")
	}}
	columns := subjectColumns("Thread", view.Menus, report.Item.Where, b.messageHref, func(i report.Item) []string { return i.Marks })
	if len(items) > 0 {
		l := listing{ID: "lists", Caption: "Findings", Noun: [2]string{"finding", "findings"}, Table: report.ListsTable.Name}
		if part.Team != "" {
			l.ID += "-" + report.ShortHash(part.Team) // two teams may have the same rows, whose files would else be one
		}
		view.Listing, err = fillListing(b, l, items, append(columns,
			field("explanation", "Why").styled(asSentence, nil),
			field("kind", "List").styled(asText, view.Kind).worded(func(i report.Item, _ cell) string { return i.Kind.Title }),
			isNew, field("people", "People"), handleColumn)...)
	}
	if err != nil {
		return err
	}
	return b.writePage(page{Path: part.ListsPage(), Title: "Findings to filter", Template: "lists", Section: "attention.html", Data: view})
}
