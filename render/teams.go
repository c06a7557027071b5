package render

import (
	"net/url"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

// A team is a part of the findings that has a page and a feed.
type team struct {
	report.Part
	lists []report.List
}

func (t team) feedPath() string { return "feed-" + t.Slug() + ".xml" }

func (b *builder) teamLinks() []link {
	return lists.Map(b.teams, func(t team) link { return link{url.PathEscape(t.Page()), t.Team} })
}

// teamsOf names the teams that look after a thread.
func (b *builder) teamsOf(p classify.Place) []string {
	return lists.Map(lists.Filter(b.teams, func(t team) bool { return t.Keeps(p) }), func(t team) string { return t.Team })
}

// teamNav keeps the team's filter on the way to the tables that have one.
func (b *builder) teamNav(t team) []link {
	return lists.Map(b.nav, func(l link) link {
		if l.Href == report.Wanted.Page || l.Href == "queue.html" {
			l.Href += "#" + t.View(b.Findings).Encode()
		}
		return l
	})
}

func (b *builder) planTeams(p *plan) {
	for _, t := range b.teams {
		p.wantOverview(topOfList, t.lists)
		p.wantPages(topOfList, itemPlaces(report.News(t.lists))...)
		p.draw(func() error { return b.feed(t.feedPath(), t.Part, t.lists) })
		p.draw(func() error { return b.listsPage(t.Part, report.Listed(t.lists)) })
		p.draw(func() error {
			feed := url.PathEscape(t.feedPath())
			return b.writePage(page{Path: t.Page(), Title: t.Team, Template: "team", Feed: feed, Nav: b.teamNav(t), Data: struct {
				report.Part
				overview
				Feed  string
				Teams []link
			}{t.Part, b.newOverview(t.Part, t.lists, report.NewFront(t.lists, frontSpares)), feed, b.teamLinks()}})
		})
	}
}
