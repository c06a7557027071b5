package render

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

func (b *builder) planExplorer(p *plan) {
	p.inFooter("explorer.html", "Explorer")
	all := report.NewestFirst(b.Verdicts)
	p.wantPages(asExample, verdictPlaces(lists.Filter(all, report.IsFinding))...)
	p.wantPages(asExample, verdictPlaces(lists.Head(all, mainRows))...)
	p.wantPages(restOfList, verdictPlaces(all)...)
	p.draw(func() error { return b.explorerPage(all) })
}

func (b *builder) explorerPage(all []*classify.Verdict) error {
	menus := b.newThreadMenus()
	shapes := newMenu("shape", "Shape", "")
	for _, entry := range report.ShapeGuide {
		shapes.count(plain(string(entry.Shape)))
	}
	messages, err := fillListing(b, listing{
		ID: "explorer", Caption: "Messages", Noun: [2]string{"message", "messages"}, Sort: "date", Table: "messages",
	}, all, b.explorerColumns(menus, shapes)...)
	if err != nil {
		return err
	}
	return b.writePage(page{Path: "explorer.html", Title: "Explorer", Template: "explorer", Data: struct {
		Totals   classify.Totals
		All      int
		Menus    threadMenus
		Shapes   *menu
		Messages *listing
	}{b.Totals, len(all), menus, shapes, messages}})
}

func (b *builder) explorerColumns(menus threadMenus, shapes *menu) []column[*classify.Verdict] {
	type row = *classify.Verdict
	field := func(name, label string) column[row] {
		return fieldColumn(report.MessagesTable, name, label, func(v row) any { return v })
	}
	arrivals := "Arrivals over " + words.Duration(b.Options.Window.Seconds())
	return append(
		subjectColumns("Message", menus, func(v row) classify.Place { return v.Place }, b.messageHref, func(v row) []string {
			marks := slices.Concat(report.VerdictMarks(v), report.ThreadMarks(v.Thread))
			if !v.Message.Root {
				return append([]string{"a reply"}, marks...)
			}
			return marks
		}),
		column[row]{heading{Name: "msg_id"}, func(v row) cell { return plain(words.Line(v.Message.ID, 0)) }},
		field("shape", "Shape").styled(asShape, shapes),
		column[row]{heading{Name: "arrivals", Label: arrivals, Style: asPicture, Paths: chart.RowStripClasses}, dots},
		field("n", "Count"), field("latency_s", "First after").addressedAs("latency"), field("span_s", "Span").addressedAs("span"),
		field("ts", "Posted").addressedAs("date"),
	)
}

func dots(v *classify.Verdict) cell { return cell{Value: chart.RowStrip(v), Text: string(v.Shape)} }
