package render

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

var threadNoun = [2]string{"thread", "threads"}

type itemColumn = column[report.Item]

// A kindListing is a table of findings of one kind.
type kindListing struct {
	Kind    *report.Kind
	Listing *listing // nil if there are none
}

func (b *builder) listKind(kind *report.Kind, l listing, items []report.Item, columns []itemColumn) (kindListing, error) {
	if len(items) == 0 {
		return kindListing{Kind: kind}, nil
	}
	l.Caption = cmp.Or(l.Caption, kind.Title)
	l.Table = kind.Table.Name
	filled, err := fillListing(b, l, items, columns...)
	return kindListing{kind, filled}, err
}

// itemColumns start the row of a finding.
func (b *builder) itemColumns(title string, menus threadMenus) []itemColumn {
	return subjectColumns(title, menus, func(i report.Item) classify.Place { return i.Place }, b.threadHref, func(i report.Item) []string {
		if i.Announcement() && i.Kind == report.Queue {
			return append(slices.Clone(i.Marks), "may be an announcement")
		}
		return i.Marks
	})
}

var (
	lifeColumn = itemColumn{
		heading{Name: "life", Label: "Over time", Style: asPicture, Optional: true, Paths: chart.RowLifeClasses},
		func(i report.Item) cell { return plain(chart.RowLife(i.Place)) },
	}

	handleColumn = itemColumn{heading{Name: "handle", Style: asHandle}, func(i report.Item) cell {
		return plain([]string{i.ID(), i.Fingerprint()})
	}}
	ageColumn = figure("age_s", "Age", "", func(i report.Item) cell {
		age := math.Round(i.Room.AsOf.Since(i.Message.At))
		return cell{Value: age, Text: strings.TrimSuffix(threadAge(i.Place), " old")}
	}).addressedAs("age")
)

// planningColumns say how a project has filed a thread.
func planningColumns(menus threadMenus) []itemColumn {
	filed := func(m *menu) heading {
		return heading{Name: m.Name, Label: m.Label, Style: asText, Ascending: true, Optional: true, Filter: m}
	}
	return []itemColumn{
		{filed(menus.Type), func(i report.Item) cell { return plain(words.Line(cmp.Or(i.Thread.Type, i.Thread.Category), 60)) }},
		{filed(menus.Milestone), func(i report.Item) cell { return plain(words.Line(i.Thread.Milestone, 60)) }},
		{filed(menus.Assignee), func(i report.Item) cell { return namesCell(i.Thread.Assignees) }},
	}
}
