package render

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

type wantedView struct {
	Lead                   *report.Item // nil if no thread stands out
	Backtest               string
	StatesUnknown          bool
	NoReactions            bool
	Menus                  threadMenus
	Open, Closed, Releases kindListing
	Needs                  needsView
}

func (b *builder) hasWantedPage() bool { return len(b.Wanted)+len(b.StillWanted)+len(b.Receptions) > 0 }

func (b *builder) planWanted(p *plan) {
	if !b.hasWantedPage() {
		return
	}
	p.inHeader(report.Wanted.Page, "Wanted")
	items := map[*report.Kind][]report.Item{}
	for _, kind := range []*report.Kind{report.Wanted, report.StillWanted, report.Releases} {
		items[kind] = kind.Items(b.Findings)
		p.wantListed(itemPlaces(items[kind]))
	}
	b.markSuggested(items[report.Wanted])
	b.planGroups(p)
	p.draw(func() error { return b.wantedPage(items) })
}

func (b *builder) wantedPage(itemsOf map[*report.Kind][]report.Item) error {
	open, closed, releases := report.Wanted, report.StillWanted, report.Releases
	items, menus := itemsOf[open], b.newThreadMenus()
	view := wantedView{
		Backtest: report.DescribeBacktest(b.Findings), Menus: menus, Needs: b.newNeedsView(), NoReactions: b.Totals.Reactions == 0,
		StatesUnknown: slices.ContainsFunc(items, func(i report.Item) bool { return i.Thread.State == "" }),
	}
	if i := slices.IndexFunc(items, func(i report.Item) bool { return !i.Announcement() }); i >= 0 {
		view.Lead = &items[i]
	}
	table := listing{ID: "wanted", Noun: threadNoun, Sort: "momentum"}
	if b.ByVotes {
		table.Sort = "votes"
	}
	var err error
	if view.Open, err = b.listKind(open, table, items, b.openColumns(menus)); err != nil {
		return err
	}
	view.Closed, err = b.listKind(closed, listing{ID: "closed", Noun: threadNoun, Prefix: "closed-"},
		itemsOf[closed], b.closedColumns(menus))
	if err != nil {
		return err
	}
	received := listing{ID: "releases", Noun: [2]string{"release", "releases"}, Prefix: "releases-", Sort: "date"}
	view.Releases, err = b.listKind(releases, received, itemsOf[releases], b.releaseColumns(menus))
	if err != nil {
		return err
	}
	return b.writePage(page{Path: open.Page, Title: "Most wanted", Template: "wanted", Data: view})
}

func wantOf(i report.Item) *classify.Want { return i.Evidence.(*classify.Want) }

// gainColumns hold the votes of each period. Only that of the chosen one is shown.
func (b *builder) gainColumns() []itemColumn {
	return lists.Map(b.periods(), func(p period) itemColumn {
		c := figure("votes_"+p.ID, "Votes in "+p.Name, "", func(i report.Item) cell {
			if !report.HasTimes(i.Room) || !b.reaches(p, i.Room) {
				return cell{}
			}
			return plain(wantOf(i).Between(p.start(i.Room), i.Room.AsOf))
		})
		c.Period = p.ID
		return c
	})
}

func (b *builder) openColumns(menus threadMenus) []itemColumn {
	field := func(name, label string) itemColumn { return itemField(report.Wanted, name, label) }
	return slices.Concat(b.itemColumns("Thread", menus), b.gainColumns(), []itemColumn{
		field("momentum", "Momentum").optional(), field("votes", "Votes"), field("against", "Against"),
		field("me_too", "Me\u2011toos").optional(), field("duplicates", "Duplicates").optional(),
		lifeColumn, ageColumn, duplicateTitlesColumn,
	}, planningColumns(menus))
}

func (b *builder) closedColumns(menus threadMenus) []itemColumn {
	field := func(name, label string) itemColumn { return itemField(report.StillWanted, name, label) }
	return slices.Concat(b.itemColumns("Thread", menus), b.gainColumns(), []itemColumn{
		field("votes_since_closing", "Votes since closing"), field("votes", "Votes"), field("momentum", "Momentum").optional(), lifeColumn,
		field("closed_at", "How it ended").styled(asText, nil).
			worded(func(i report.Item, _ cell) string { return report.DescribeClosing(i.Thread) }),
	}, planningColumns(menus))
}

func (b *builder) releaseColumns(menus threadMenus) []itemColumn {
	field := func(name, label string) itemColumn { return itemField(report.Releases, name, label) }
	// A release has no labels, and the page's filter for them must not empty its table.
	subject := slices.DeleteFunc(b.itemColumns("Release", menus), func(c itemColumn) bool { return c.Filter == menus.Label })
	return append(subject,
		field("people", "People"), field("usual_people", "Usually"), field("for", "For"), field("against", "Against"),
		field("stance", "Stance").optional(), field("age_s", "Counted for").addressedAs("age"),
		field("published", "Published").addressedAs("date"),
		b.withinColumn("published_within", menus, func(i report.Item) corpus.Time { return i.Message.At }),
	)
}
