package report

import (
	"fmt"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var rising = &Kind{
	ID: "rising", Title: "Rising", Question: Heating, Shown: 3, Method: "rising",
	About:    "Open threads that drew several people, and more reactions than in the period before.",
	NextStep: "Find out what brought people here.",
	Unlisted: "closed, announcements, or too small to be news",
	Table: NewTable("rising", "threads ahead of the period before, and closed ones still gaining",
		func(f *classify.Findings) []*classify.Activity {
			return slices.Concat(f.Rising, f.ClosedGaining(f.Activity))
		}, RisingFields()),

	headline: counted("thread", "grew busier"),
	items:    risingItems,
}

func risingItems(f *classify.Findings) []Item {
	period := PeriodOf(f)
	return lists.Map(f.Rising, func(a *classify.Activity) Item {
		item := Item{
			Place: a.Place, Label: "rising", People: a.People, Evidence: a,
			Notable: a.RisingSince != 0 && !a.Announcement(), Since: a.Latest, Changed: a.Latest, Episode: a.RisingSince,
		}
		// A new thread rises from nothing as a matter of course, so older ones lead.
		young := age(a.Place) < period.Length.Seconds()
		if young {
			item.priority = -1
		}
		item.reason = func() string {
			made := words.Count(a.People, "person") + " reacted"
			if young {
				return made + " to it or its replies in its first " + words.Duration(age(a.Place)) + lean(a.Lean, openingPost)
			}
			return fmt.Sprintf("%s %s, with %s, up from %s %s%s",
				made, period.In(a.Room), words.Count(a.Recent, "reaction"), numberOrNone(a.Before), period.Before, lean(a.Lean, openingPost))
		}
		return item
	})
}

// RisingFields are the columns of the table of what is rising.
func RisingFields() table.Fields[*classify.Activity] {
	type row = *classify.Activity
	return ThreadFields[row]("state").With(
		table.Count("recent", "Reactions on all its messages in the period", func(a row) int { return a.Recent }),
		table.Count("before", "Those in as long before it", func(a row) int { return a.Before }),
		table.Count("people", "The people behind the recent ones, without bots and authors", func(a row) int { return a.People }),
	).With(SidesFields("its opening post in the period", func(a row) classify.Sides { return a.Lean })...)
}
