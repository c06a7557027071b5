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
	Table:    DataTable{"rising", "threads ahead of the period before, and closed ones still gaining", risingTable},
	Tool:     "rising", Example: "what gained reactions last week?",
	Asked: []Phrases{{
		Sure: []string{
			`{gain} … ({attention}|momentum|steam|ground)( than (before|usual))?`, `trending`, `heating up`, `on the (rise|up)`,
			`(most )?(more|new) ({attention}|{votes})( than (before|usual))?`, `(getting|becoming|growing) (more )?(popular|busier|hotter|active)`,
			`({attention}|{votes}) … (increas\w+|grow(s|ing|n)|grew|ris(e|es|ing|en)|rose|climb\w*|(go(ing|ne)|went|pick(ing|ed)) up|building)`,
			`(increas\w+|growing|rising) ({attention}|{votes})`,
		},
		Hints: []string{`ris(ing|en|e)`, `rose`, `hot(test)?`, `grow(ing|n)`, `grew`, `{gain}`, `trends?`, `climbing`, `busier`, `buzzing`},
	}},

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
				return made + " in its first " + words.Duration(age(a.Place)) + lean(a.Lean)
			}
			return fmt.Sprintf("%s %s, with %s, up from %s %s%s",
				made, period.In(a.Room), words.Count(a.Recent, "reaction"), numberOrNone(a.Before), period.Before, lean(a.Lean))
		}
		return item
	})
}

func risingTable(f *classify.Findings) table.Table {
	return risingRows(slices.Concat(f.Rising, f.ClosedGaining(f.Activity)))
}

func risingRows(activity []*classify.Activity) table.Table {
	return table.Of(activity, threadColumns("state", "recent", "before", "people", "for", "against"), func(a *classify.Activity) []any {
		return threadCells(a.Place, a.Thread.State, a.Recent, a.Before, a.People, a.Lean.For, a.Lean.Against)
	})
}
