package report

import (
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var surges = &Kind{
	ID: "surges", Title: "Surges", Question: Heating, Shown: 3, Method: "surges",
	About:    "Old threads that gained people much faster than they used to.",
	NextStep: "Find out what changed, and tell the newcomers where things stand.",
	Table: NewTable("surges", "each time that an old thread gained people much faster than before",
		func(f *classify.Findings) []*classify.Surge { return f.Surges }, surgeFields()),

	headline: counted("old thread", "surged"),
	items:    func(f *classify.Findings) []Item { return lists.Map(f.Surges, surgeItem) },
}

func surgeItem(s *classify.Surge) Item {
	current := isNews(s.Room, s.Last)
	return Item{
		Place: s.Place, Label: "surge", People: s.People, Evidence: s,
		Notable: !s.Announcement(), Past: !current, Since: s.Last, Changed: s.Last, Episode: s.First,
		reason: func() string {
			sentence := fmt.Sprintf("%s arrived within %s, where the %s before had brought %s%s", words.Count(s.People, "person"),
				words.Duration(s.Span), words.Duration(s.BeforeSpan), numberOrNone(s.Before), lean(s.Sides))
			if current {
				return sentence
			}
			return "In " + Month(s.First) + ", " + sentence
		},
	}
}

func numberOrNone(n int) string {
	if n == 0 {
		return "none"
	}
	return words.Number(n)
}

func surgeFields() table.Fields[*classify.Surge] {
	type row = *classify.Surge
	return ThreadFields[row]().With(
		table.Time("first", "The episode's first alarm", func(s row) corpus.Time { return s.First }),
		table.Time("last", "Its last alarm", func(s row) corpus.Time { return s.Last }),
		table.Count("people", "Newcomers in the span of its strongest alarm: people whose first reaction in the thread came after "+
			"its message's window", func(s row) int { return s.People }),
		table.Seconds("span_s", "That span: 7 or 28 days", func(s row) float64 { return s.Span }),
		table.Count("before", "Newcomers in the time before that span", func(s row) int { return s.Before }),
		table.Seconds("before_s", "The length of that time", func(s row) float64 { return s.BeforeSpan }),
		table.Probability("p", "The chance of so uneven a division if interest were steady; not corrected for the number of tests",
			func(s row) float64 { return s.P }),
		table.Time("began", "The first newcomer behind its first alarm", func(s row) corpus.Time { return s.Began }),
	).With(SidesFields("it during the episode", func(s row) classify.Sides { return s.Sides })...)
}
