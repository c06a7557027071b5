package render

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

type queueView struct {
	Note    string
	Urgent  int
	Reasons []reasonCount
	Menus   threadMenus
	Reason  *menu

	Waiting  kindListing // the threads that the front page counts
	Doubtful kindListing // may have had an answer
	Unlikely kindListing // probably expect none

	Responses responsesView
}

type reasonCount struct {
	Reason       classify.Reason
	Label, About string
	Threads      int
}

func askOf(i report.Item) classify.Ask { return i.Evidence.(classify.Ask) }

func (b *builder) planQueue(p *plan) {
	kind := report.Queue
	p.inHeader(kind.Href(), "Waiting")
	var waiting, doubtful, unlikely []report.Item
	for _, list := range b.lists {
		if list.Kind == kind {
			waiting = lists.Map(list.Stories, func(s report.Story) report.Item { return s.Item })
		}
	}
	for _, item := range kind.Items(b.Findings) {
		if !askOf(item).Confident() {
			doubtful = append(doubtful, item)
		} else if !item.Notable {
			unlikely = append(unlikely, item)
		}
	}
	p.wantListed(itemPlaces(waiting))
	p.wantPages(restOfList, itemPlaces(slices.Concat(doubtful, unlikely))...)
	p.draw(func() error { return b.queuePage(waiting, doubtful, unlikely) })
}

func (b *builder) queuePage(waiting, doubtful, unlikely []report.Item) error {
	kind := report.Queue
	view := queueView{Note: kind.Note(b.Findings), Menus: b.newThreadMenus(), Reason: newMenu("reason", "Reason", "")}
	view.Urgent = lists.Count(waiting, func(i report.Item) bool { return askOf(i).Urgent })
	view.Reasons = b.countReasons(waiting)

	columns := b.queueColumns(view.Menus, view.Reason)
	var err error
	if view.Waiting, err = b.listKind(kind, listing{ID: "queue", Noun: threadNoun}, waiting, columns); err != nil {
		return err
	}
	view.Doubtful, err = b.listKind(kind, listing{ID: "doubtful", Caption: "May not need an answer", Noun: threadNoun, Prefix: "doubtful-"},
		doubtful, append(slices.Clone(columns), doubtColumn))
	if err != nil {
		return err
	}
	view.Unlikely, err = b.listKind(kind, listing{ID: "unlikely", Caption: "Probably not waiting", Noun: threadNoun, Prefix: "unlikely-"},
		unlikely, columns)
	if err != nil {
		return err
	}
	if view.Responses, err = b.newResponsesView(view.Menus.Room); err != nil {
		return err
	}
	return b.writePage(page{Path: kind.Page, Title: kind.Title, Template: "queue", Data: view})
}

func (b *builder) countReasons(items []report.Item) (counts []reasonCount) {
	for _, reason := range report.QueueReasons {
		if n := lists.Count(items, func(i report.Item) bool { return askOf(i).Reason == reason }); n > 0 {
			counts = append(counts, reasonCount{reason, report.QueueLabels[reason], report.DescribeQueueReason(reason, b.Options), n})
		}
	}
	return counts
}

func (b *builder) queueColumns(menus threadMenus, reasons *menu) []itemColumn {
	field := func(name, label string) itemColumn { return itemField(report.Queue, name, label) }
	return slices.Concat(b.itemColumns("Thread", menus), []itemColumn{
		field("reason", "Reason").styled(asText, reasons).worded(func(i report.Item, _ cell) string { return i.Label }),
		field("people", "People"), field("waited_s", "Waiting").addressedAs("waited"), field("replies", "Replies").optional(),
		lifeColumn, handleColumn,
		b.withinColumn("joined_within", menus, func(i report.Item) corpus.Time { return i.Since }),
	}, planningColumns(menus))
}

var doubtColumn = itemColumn{heading{Name: "explanation", Label: "Why in doubt", Style: asSentence}, func(i report.Item) cell {
	return plain(i.Reason())
}}
