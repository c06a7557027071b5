package render

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

type responsesView struct {
	Headline        string
	Span            string   // what they cover, unless that is everything
	Rooms, Quarters *listing // nil where there is no response time
	StatesUnknown   bool     // some room does not say when its threads closed
	RolesMissing    bool     // some room has no times for maintainers
}

func (b *builder) newResponsesView(rooms *menu) (view responsesView, err error) {
	totals := lists.Filter(b.Responses, func(r classify.Responses) bool { return r.Quarter == "all" })
	quarters := lists.Filter(b.Responses, func(r classify.Responses) bool { return r.Quarter != "all" })
	view.Span = report.SpanNote(b.Findings)
	if len(totals) == 0 {
		return view, nil
	}
	slices.SortStableFunc(totals, func(x, y classify.Responses) int { return cmp.Compare(y.Threads, x.Threads) })
	slices.SortStableFunc(quarters, func(x, y classify.Responses) int { return cmp.Compare(y.Quarter, x.Quarter) })
	view.Headline = report.DescribeResponses(totals[0])
	view.RolesMissing = slices.ContainsFunc(totals, func(r classify.Responses) bool { return !report.HasMaintainerTimes(r) })
	view.StatesUnknown = slices.ContainsFunc(totals, func(r classify.Responses) bool {
		return slices.ContainsFunc(r.Room.Threads, func(t corpus.Thread) bool { return t.State == "" && t.Kind == corpus.Issue })
	})

	type row = classify.Responses
	room := column[row]{heading{Name: "room", Label: "Room", Style: asTitle, Ascending: true, Filter: rooms}, func(r row) cell {
		c := roomCell(r.Room)
		c.Href = b.roomHref(r.Room)
		return c
	}}
	view.Rooms, err = fillListing(b, listing{
		ID: "responses", Caption: "Response times by room", Noun: [2]string{"room", "rooms"},
		Prefix: "rooms-", Sort: "threads", Table: "responses",
	}, totals, append([]column[row]{room}, responseColumns()...)...)
	if err != nil || len(quarters) == 0 {
		return view, err
	}
	room.Style = asNote
	if len(totals) == 1 {
		room.Style = onlyInDownload
	}
	quarter := column[row]{heading{Name: "quarter", Label: "Opened in", Style: asTitle}, func(r row) cell { return plain(r.Quarter) }}
	view.Quarters, err = fillListing(b, listing{
		ID: "quarters", Caption: "Response times by quarter", Noun: [2]string{"row", "rows"},
		Prefix: "quarters-", Sort: "quarter", Table: "responses",
	}, quarters, append([]column[row]{quarter, room}, responseColumns()...)...)
	return view, err
}

func responseColumns() []column[classify.Responses] {
	type row = classify.Responses
	field := func(name, label string) column[row] {
		return fieldColumn(report.ResponsesTable, name, label, func(r row) any { return r })
	}
	// A missing time means that it was not reached, but only where it was measured.
	wait := func(name, label string, measured func(row) bool) column[row] {
		return field(name, label).worded(func(r row, c cell) string {
			if c.Value == nil && measured(r) {
				return "not reached"
			}
			return c.Text
		})
	}
	always := func(row) bool { return true }
	return []column[row]{
		field("threads", "Threads"), field("replied", "Answered"), wait("reply_median_s", "Half answered in", always),
		field("reply_low_s", "95% interval").worded(waitInterval), field("reply_high_s", "").styled(onlyInDownload, nil),
		wait("reply_p90_s", "Nine in ten in", always),
		wait("maintainer_median_s", "Half by a maintainer in", report.HasMaintainerTimes).optional(),
		wait("maintainer_p90_s", "Nine in ten by one in", report.HasMaintainerTimes).optional(),
	}
}

func waitInterval(r classify.Responses, low cell) string {
	switch {
	case r.Reply.Low == nil:
		return ""
	case r.Reply.High == nil:
		return low.Text + " or more"
	}
	return low.Text + " to " + words.Duration(*r.Reply.High)
}
