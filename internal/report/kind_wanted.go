package report

import (
	"cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

var wanted = &Kind{
	ID: "wanted", Title: "Most wanted now", Question: Want, Shown: 5, Ranked: true, Page: "wanted.html", Method: "wanted",
	About:    "Open threads by momentum: each person’s vote counts once, and halves in weight as it ages.",
	NextStep: "Say whether it is planned.",
	Table:    DataTable{"wanted", "votes on threads that are not closed, by momentum", wantedTable},
	Tool:     "wanted", Example: "what do people want most?",
	Asked: []Phrases{{
		Sure: []string{
			`{group} … (wants?|wanted|needs?|request(s|ed|ing)?|care about|miss(ing)?|demand(ing)?)( the)?( most)?`,
			`{group} … (wish|ask|vot|clamou?r|beg|call|hop|push|cry)\w*( out)? for( the)?( most)?`,
			`(make|help|please|benefit|satisfy) … most {group}( happy)?`, `(user|customer|community) (requests|wishes|priorities|needs)`,
			`(most|highly|top|highest)[ -](wanted|requested|demanded|desired|needed|asked[ -]for)`, `(highly|top|highest)[ -](up)?voted`,
			`({gain} )?(the )?<most[ -]({votes}|(up)?voted)>`, `(most|highest|strongest) momentum`, `in (high )?demand`, `wish[ -]?lists?`,
			`(build|work on|fix|implement|tackle|ship|do|add) (next|first)`, `should … (prioriti[sz]e|build|work on|focus on|implement)`,
			`(on|for|into) … (roadmap|next (sprint|milestone))`, `(affects?|affecting|hurts?|hits?) … most {group}`, `by ({votes}|momentum)`,
			`{gain} … {votes}`, // rising would count every reaction, a reply's 👎 too
		},
		Hints: []string{
			`wanted`, `wants?`, `requested`, `priorit(y|ies|i[sz]e)`, `roadmap`, `demand`, `wishes`, `momentum`, `requests`,
			`(highest|most) (impact|valuable|important)`, `matters? most`, `(up)?voted`, `{votes}`,
			`<(feature requests?|features|enhancements)>`,
		},
	}},

	items: wantedItems,
}

func wantedItems(f *classify.Findings) []Item {
	items := make([]Item, len(f.Wanted))
	for i, w := range f.Wanted {
		items[i] = wantItem(w, "no. "+words.Number(i+1)+" wanted")
		items[i].Notable = w.Votes > 1 && !w.Announcement()
		if w.Recent >= f.Options.Thresholds.RisingPeople {
			items[i].Since = w.Latest
		}
		items[i].reason = func() string { return describeVotes(w, PeriodOf(f)) }
	}
	return items
}

func wantItem(w *classify.Want, label string) Item {
	item := Item{Place: w.Place, Label: label, People: w.Votes, Evidence: w, Changed: cmp.Or(w.Latest, w.Message.At)}
	if w.Partial && !w.Thread.Incomplete {
		item.Marks = []string{"may be more"}
	}
	return item
}

func describeVotes(w *classify.Want, period Period) string {
	sentence := words.Count(w.Votes, "person") + " voted for it"
	var sources []string
	if w.MeToos > 0 {
		sources = append(sources, words.Count(w.MeToos, "“me too” reply"))
	}
	if n := len(w.Duplicates); n > 0 {
		sources = append(sources, words.Count(n, "duplicate"))
	}
	if len(sources) > 0 {
		sentence += " (counting " + words.List(sources) + ")"
	}
	sentence += describeLateVotes(w, period)
	if w.Against > 0 {
		sentence += "; " + words.Number(w.Against) + words.Agree(w.Against, " is", " are") + " against it"
	}
	return sentence + "."
}

// describeLateVotes gives the shortest recent span that holds more than one vote.
func describeLateVotes(w *classify.Want, period Period) string {
	for _, span := range []Period{period, lastDays(90), lastDays(365)} {
		switch n := w.Between(w.Room.AsOf.Add(-span.Length), w.Room.AsOf); {
		case n < 2:
		case n == w.Votes:
			return ", all " + span.In(w.Room)
		default:
			return ", " + words.Number(n) + " of them " + span.In(w.Room)
		}
	}
	return ""
}

func wantedTable(f *classify.Findings) table.Table {
	return table.Of(f.Wanted, threadColumns(
		"labels", "for", "against", "on_comments", "for_30d", "against_30d", "on_comments_30d", "for_7d", "against_7d", "on_comments_7d",
		"votes", "momentum", "me_too", "duplicates", "opened", "type", "milestone",
	), func(w *classify.Want) []any {
		row := threadCells(w.Place, w.Thread.Labels)
		for _, after := range []corpus.Time{0, w.Room.AsOf.Add(-30 * day), w.Room.AsOf.Add(-week)} {
			sides, known := w.SidesSince(after), after == 0 || HasTimes(w.Room)
			row = append(row, when(known, sides.For), when(known, sides.Against), when(known, w.OnRepliesSince(after)))
		}
		return append(row, w.Votes, w.Momentum, w.MeToos, len(w.Duplicates), stamp(w.Message.At), w.Thread.Type, w.Thread.Milestone)
	})
}
