package report

import (
	"cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var stances = &Kind{
	ID: "stances", Title: "Contested or rejected", Question: Disagree, Shown: 4, Method: "stances",
	About:    "Messages that people opposed, counting every reaction up to now.",
	NextStep: "Read the objections before you take a count for consent.",
	Table:    DataTable{"stances", "messages that were contested or rejected, at any age", stancesTable},
	Tool:     "stances", Example: "which decisions were contested?",
	Asked: []Phrases{
		{
			Only: "contested",
			Sure: []string{
				`contested`, `controvers(y|ies|ial)`, `contentious`, `divisive`, `polari[sz](ed|ing)`, `(no|lack\w*( of)?) (consensus|agreement)`,
				`{group} … (divided|torn|argu(e|ed|ing)|clash(ed)?|f[io]u?ght|at odds|{not} agree)`, `(divided?|divides|split) (the |our )?{group}`,
			},
			Hints: []string{`divided`, `disputed?s?`, `arguments`, `argued?`, `conflicts?`, `debated?s?`, `{not} agree`},
		},
		{
			Only:  "rejected",
			Sure:  []string{`{group} … reject(s|ed)?`, `(voted|shot|shouted) down`, `unpopular`, `(went|go|gone) down badly`},
			Hints: []string{`reject(s|ed|ions?)?`},
		},
		{
			Sure: []string{
				`push(ed|ing)?[ -]?back`, `backlash`, `opposition`, `dissent`, `objections?`, `{group} … (against|oppos(e|ed|ing)|object(ed)?( to)?)`,
				`disagree(s|d|ing|ments?)?`, `{group} … (unhappy|upset|angry)( with)?`,
			},
			Hints: []string{`opposed`, `resistance`, `stances?`},
		},
	},

	headline: counted("thread", "drew opposition"),
	items:    func(f *classify.Findings) []Item { return lists.Map(f.Stances(), stanceItem) },
}

func stanceItem(d *classify.Dispute) Item {
	return Item{
		Place: d.Place, Label: string(d.Stance), People: d.Sides.For + d.Sides.Against, Evidence: d,
		// Closing a thread settles its disputes.
		Notable: true, Past: d.Thread.Closed() && !isNews(d.Room, d.Since), Since: d.Since, Changed: cmp.Or(d.Latest, d.Message.At),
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

func stancesTable(f *classify.Findings) table.Table {
	return table.Of(f.Stances(), []string{"msg_id", "thread_id", "channel", "title", "url", "is_root", "stance", "for", "against", "since"},
		func(d *classify.Dispute) []any {
			return []any{
				d.Message.ID, d.Thread.ID, d.Room.ID, ThreadTitle(d.Thread), d.URL(), d.Message.Root,
				string(d.Stance), d.Sides.For, d.Sides.Against, stamp(d.Since),
			}
		})
}
