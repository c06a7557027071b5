package report

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// Releases tells how each release was received.
var Releases = &Kind{
	ID: "releases", Title: "How releases were received", Method: "releases", Ranked: true,
	About:    "Each release’s first week, beside what the room’s earlier releases drew.",
	NextStep: "Where one stands out, read what people said of it.",
	Unlisted: "too quiet to compare",
	Table: NewTable("releases", "each release's first week, beside the room's earlier ones",
		func(f *classify.Findings) []*classify.Reception { return f.Receptions }, releaseFields()),

	items: releaseItems,
}

func releaseItems(f *classify.Findings) []Item {
	return lists.Map(f.Receptions, func(r *classify.Reception) Item {
		return Item{
			Place: r.Place, Label: cmp.Or(string(r.Stance), "release"), People: r.People, Evidence: r,
			Notable: r.People >= f.Options.Thresholds.RisingPeople, Past: !isCurrent(r.Room, r.Message.At),
			Since: r.Message.At, Changed: r.Message.At,
			reason: func() string {
				usual := ", and there is no earlier release to set beside it"
				if r.Earlier > 0 {
					usual = ", where the room’s earlier releases usually drew " + words.Decimal(r.UsualPeople, 1)
				}
				return words.Count(r.People, "person") + " reacted in its first " + words.Duration(r.Age) + usual + lean(r.Sides, "it")
			},
		}
	})
}

func releaseFields() table.Fields[*classify.Reception] {
	type row = *classify.Reception
	return slices.Concat(ThreadFields[row](), table.Fields[row]{
		table.Time("published", "When the release was published", func(r row) corpus.Time { return r.Message.At }),
		table.Seconds("age_s", "The age at which it is measured: 7 days, or its age if less", func(r row) float64 { return r.Age }),
		table.Count("people", "People with any reaction by that age", func(r row) int { return r.People }),
	}, SidesFields("it at that age", func(r row) classify.Sides { return r.Sides }), table.Fields[row]{
		table.Text("stance", "contested or rejected, if it was either", func(r row) string { return string(r.Stance) }),
		table.Number("usual_people", "The median of people over the room's earlier releases, at the same age",
			func(r row) float64 { return r.UsualPeople }).When(func(r row) bool { return r.Earlier > 0 }),
		table.Count("earlier_releases", "How many earlier releases it is compared with", func(r row) int { return r.Earlier }),
		table.Number("usual_for", "The median of those for the earlier releases, at the same age",
			func(r row) float64 { return r.UsualFor }).When(func(r row) bool { return r.Earlier > 0 }),
		table.Number("usual_against", "The median of those against them",
			func(r row) float64 { return r.UsualAgainst }).When(func(r row) bool { return r.Earlier > 0 }),
	})
}
