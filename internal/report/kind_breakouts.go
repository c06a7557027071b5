package report

import (
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var breakouts = &Kind{
	ID: "breakouts", Title: "Breakouts", Question: Heating, Shown: 3, Method: "breakouts",
	About:    "New threads that drew more people in their first days than nearly any other did.",
	NextStep: "Read it early: such threads tend to keep growing.",
	Unlisted: "announcements",
	Table: NewTable("breakouts", "threads that drew more people in their first days than nearly any other",
		func(f *classify.Findings) []*classify.Breakout { return f.Breakouts }, breakoutFields()),

	headline: counted("new thread", "took off"),
	items:    func(f *classify.Findings) []Item { return lists.Map(f.Breakouts, breakoutItem) },
}

func breakoutItem(b *classify.Breakout) Item {
	return Item{
		Place: b.Place, Label: "breakout", People: b.People, Evidence: b,
		Notable: !b.Announcement(), Past: !isCurrent(b.Room, b.Reached), Since: b.Reached, Changed: b.Reached,
		reason: func() string {
			matched := "None"
			if b.Matched > 0 {
				matched = "Only " + words.Number(b.Matched)
			}
			return fmt.Sprintf("In its first %s, %s reacted to its opening post%s %s of the %s in the year before drew as many.",
				words.Duration(b.Age), words.Count(b.People, "person"), lean(b.Sides, "it"), matched, words.Count(b.Peers, "thread"))
		},
	}
}

func breakoutFields() table.Fields[*classify.Breakout] {
	type row = *classify.Breakout
	return ThreadFields[row]("opened").With(
		table.Seconds("age_s", "The age at which it is compared: 3 days, or its age if less", func(b row) float64 { return b.Age }),
		table.Count("people", "People who had reacted to its opening post at that age", func(b row) int { return b.People }),
		table.Count("peers", "The room's threads opened in the 365 days before it", func(b row) int { return b.Peers }),
		table.Count("matched", "Those of them that had as many people at that age", func(b row) int { return b.Matched }),
	).With(SidesFields("its opening post at that age", func(b row) classify.Sides { return b.Sides })...)
}
