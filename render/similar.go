package render

import (
	"fmt"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

const listedGroups = 20

// A relative is a line about a thread that is like another.
type relative struct {
	Name, Title, Href, State string
	Votes                    int
}

func (b *builder) newRelative(from *classify.Room, p classify.Place) relative {
	r := relative{Name: report.NameFrom(from, p), Title: report.ThreadTitle(p.Thread), Href: b.threadHref(p)}
	r.State = report.DescribeState(b.Findings, p)
	if w := p.Want(); w != nil {
		r.Votes = w.Votes
	}
	if original, handedOn := p.Original(); handedOn {
		r.State = report.DescribeHandedOn(b.Findings, p) + " " + report.NameFrom(from, original)
	}
	return r
}

func (b *builder) similarThreads(p classify.Place) []relative {
	return lists.Map(similar.Of(b.Findings).To(p.Thread), func(m similar.Match) relative { return b.newRelative(p.Room, m.Place) })
}

type needsView struct {
	Kind   *report.Kind
	Groups []needView
	All    int
}

type needView struct {
	*similar.Group
	Joined      string
	Members     []relative
	Reasons     []string
	Same, Apart string // lines for the settings
}

func (b *builder) shownGroups() []*similar.Group {
	return lists.Head(similar.Of(b.Findings).Groups, listedGroups)
}

// planGroups asks for pages for the threads of the groups that anyone voted on.
func (b *builder) planGroups(p *plan) {
	for _, g := range b.shownGroups() {
		if g.Joined.Votes > 0 {
			p.wantPages(asExample, g.Threads()...)
		}
	}
}

func (b *builder) newNeedsView() needsView {
	return needsView{report.Groups, lists.Map(b.shownGroups(), b.newNeedView), len(similar.Of(b.Findings).Groups)}
}

func (b *builder) newNeedView(g *similar.Group) needView {
	threads := lists.Head(g.Threads(), namesInARow)
	// A JSON string is a TOML string too.
	ids := strings.Join(lists.Map(threads, func(p classify.Place) string { return string(table.Marshal(p.Thread.ID)) }), ", ")
	return needView{
		Group: g, Joined: report.DescribeJoined(b.Findings, g), Reasons: report.DescribeLinks(g),
		Members: lists.Map(threads, func(p classify.Place) relative { return b.newRelative(g.Room, p) }),
		Same:    fmt.Sprintf("[[same]]\nthreads = [%s]\n", ids), Apart: fmt.Sprintf("[[apart]]\nthreads = [%s]\n", ids),
	}
}

// markSuggested tells, on each row of the planning table that is in a suggested group, the place that the group would take.
func (b *builder) markSuggested(items []report.Item) {
	marks := map[classify.Place]string{}
	for _, g := range lists.Filter(b.shownGroups(), func(g *similar.Group) bool { return !g.Confirmed && g.Rank > 0 }) {
		for _, p := range g.Threads() {
			marks[p] = "no. " + words.Number(g.Rank) + " if joined with " + words.Count(len(g.Others), "similar thread")
		}
	}
	for i, item := range items {
		if mark, ok := marks[item.Place]; ok {
			items[i].Marks = append(items[i].Marks, mark)
		}
	}
}

// duplicateTitlesColumn is not shown. It lets the filter find a thread by the titles of those whose votes it holds.
var duplicateTitlesColumn = itemColumn{heading{Name: "duplicate_titles"}, func(i report.Item) cell {
	return plain(lists.Map(lists.Head(wantOf(i).Duplicates, namesInARow), func(d classify.Place) string {
		return report.NumberedTitle(d.Thread)
	}))
}}
