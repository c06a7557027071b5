package report

import (
	"fmt"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var surges = &Kind{
	ID: "surges", Title: "Surges", Question: Heating, Shown: 3, Method: "surges",
	About:    "Old threads that gained people much faster than they used to.",
	NextStep: "Find out what changed, and tell those who came where things stand.",
	Unlisted: "announcements",
	Table: NewTable("surges", "each time that an old thread gained people much faster than before",
		func(f *classify.Findings) []*classify.Surge { return f.Surges },
		surgeFields("people whose first reaction in it came after its message's window")),

	headline: counted("old thread", "surged"),
	items: func(f *classify.Findings) []Item {
		return lists.Map(f.Surges, func(s *classify.Surge) Item { return surgeItem(s, "surge", "arrived") })
	},
}

var talkSurges = &Kind{
	ID: "talk", Title: "Suddenly discussed", Question: Heating, Shown: 2, Method: "surges",
	About:    "Old threads that drew new writers much faster than they used to.",
	NextStep: "Read what the new voices say, and tell them where things stand.",
	Unlisted: "announcements",
	Table: NewTable("talk", "each time that an old thread drew new writers much faster than before",
		(*classify.Findings).TalkSurges, surgeFields("people who first wrote in it after its window, other than maintainers")),
	headline: counted("old thread", "drew many new writers"),
	items: func(f *classify.Findings) []Item {
		return lists.Map(f.TalkSurges(), func(s *classify.Surge) Item { return surgeItem(s, "new writers", "first wrote") })
	},
}

func surgeItem(s *classify.Surge, label, came string) Item {
	return Item{
		Place: s.Place, Label: label, People: s.People, Evidence: s,
		Notable: !s.Announcement(), Past: !isCurrent(s.Room, s.Last), Since: s.Last, Changed: s.Last, Episode: s.First,
		reason: func() string {
			return fmt.Sprintf("The rush began on %s. At its height, %s %s within %s, where the %s before had brought %s%s", Date(s.Began),
				words.Count(s.People, "person"), came, words.Duration(s.Span), words.Duration(s.BeforeSpan),
				numberOrNone(s.Before), opposition(s.Sides))
		},
	}
}

func numberOrNone(n int) string {
	if n == 0 {
		return "none"
	}
	return words.Number(n)
}

func surgeFields(latecomers string) table.Fields[*classify.Surge] {
	type row = *classify.Surge
	return ThreadFields[row]().With(
		table.Time("first", "The episode's first alarm", func(s row) corpus.Time { return s.First }),
		table.Time("last", "Its last alarm", func(s row) corpus.Time { return s.Last }),
		table.Count("people", "Latecomers in the span of its strongest alarm: "+latecomers, func(s row) int { return s.People }),
		table.Seconds("span_s", "That span: 7 or 28 days", func(s row) float64 { return s.Span }),
		table.Count("before", "Latecomers in the time before that span", func(s row) int { return s.Before }),
		table.Seconds("before_s", "The length of that time", func(s row) float64 { return s.BeforeSpan }),
		table.Probability("p", "The chance of so uneven a division if interest were steady; not corrected for the number of tests",
			func(s row) float64 { return s.P }),
		table.Time("began", "The first latecomer behind its first alarm", func(s row) corpus.Time { return s.Began }),
	).With(SidesFields("its opening post during the episode", func(s row) classify.Sides { return s.Sides })...)
}

// opposition ends a surge's sentence. Its sides count more people than its height does, so they are told only where it matters.
func opposition(s classify.Sides) string {
	if s.Against == 0 {
		return "."
	}
	return ". Over the whole rush" + strings.Replace(lean(s, openingPost), ";", ",", 1)
}
