package report

import (
	"cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var stances = &Kind{
	ID: "stances", Title: "Contested or rejected", Question: Disagree, Shown: 4, Method: "stances",
	About:    "Messages that people opposed, counting every reaction up to now.",
	NextStep: "Read the objections before you take a count for consent.",
	Table: NewTable("stances", "messages that were contested or rejected, at any age",
		(*classify.Findings).Stances, stanceFields()),

	headline: counted("thread", "drew opposition"),
	items:    func(f *classify.Findings) []Item { return lists.Map(f.Stances(), stanceItem) },
}

func stanceItem(d *classify.Dispute) Item {
	return Item{
		Place: d.Place, Label: string(d.Stance), People: d.Sides.For + d.Sides.Against, Evidence: d,
		// Closing a thread settles its disputes.
		Notable: true, Past: d.Thread.Closed() && !isCurrent(d.Room, d.Since), Since: d.Since, Changed: cmp.Or(d.Latest, d.Message.At),
		reason: func() string { return describeSides(d.Sides) + "." },
	}
}

// describeSides names the larger side first.
func describeSides(s classify.Sides) string {
	if s.Against > s.For {
		return words.Count(s.Against, "person") + words.Agree(s.Against, " is", " are") + " against it and " + numberOrNone(s.For) + " for"
	}
	return words.Count(s.For, "person") + words.Agree(s.For, " is", " are") + " for it and " + numberOrNone(s.Against) + " against"
}

var disputeSides = SidesFields("the message, at any time", func(d *classify.Dispute) classify.Sides { return d.Sides })

func stanceFields() table.Fields[*classify.Dispute] {
	type row = *classify.Dispute
	return PlaceFields[row]("msg_id", "thread_id", "channel", "title", "url", "is_root").
		With(table.Text("stance", "contested (two real sides) or rejected (nearly all against)", func(d row) string { return string(d.Stance) })).
		With(disputeSides...).
		With(table.Time("since", "When the message took that stance", func(d row) corpus.Time { return d.Since }))
}
