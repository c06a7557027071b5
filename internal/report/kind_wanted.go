package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// Wanted ranks open requests.
var Wanted = &Kind{
	ID: "wanted", Title: "Most wanted now", Question: Want, Shown: 5, Ranked: true, Page: "wanted.html", Method: "wanted",
	About:    "Open threads by momentum: each person’s vote counts once, and halves in weight as it ages.",
	NextStep: "Where one has no milestone, say whether it is planned.",
	Table: NewTable("wanted", "votes on threads that are not closed, the most wanted first",
		func(f *classify.Findings) []*classify.Want { return f.Wanted }, wantedFields()),

	NewsTitle: "New in the top ten",
	Standing:  "wanted",
	rank:      wantedRank,
	headline:  counted("thread", "entered the top ten"),
	items:     wantedItems,
	note:      wantedNote,
}

// OnlyWrittenVotes stands wherever votes are shown for data that has no reactions.
const OnlyWrittenVotes = "The data holds no reactions, so the only votes are written ones, such as “me too”."

func wantedNote(f *classify.Findings) string {
	var notes []string
	if f.Totals.Reactions == 0 && len(f.Wanted) > 0 {
		notes = append(notes, OnlyWrittenVotes)
	}
	if f.ByVotes {
		notes = append(notes, "Here too many votes have no time, so the order is by count.")
	}
	if slices.ContainsFunc(f.Wanted, func(w *classify.Want) bool { return stateUnknown(w.Place) }) {
		notes = append(notes, stateUnknownNote)
	}
	return strings.Join(notes, " ")
}

func wantedItems(f *classify.Findings) []Item {
	items := make([]Item, len(f.Wanted))
	for i, w := range f.Wanted {
		items[i] = wantItem(w, wantedRank(i+1))
		items[i].Notable, items[i].Since = true, w.Latest
		items[i].reason = func() string { return describeVotes(w, PeriodOf(f)) }
		if w.Announcement() {
			items[i].Marks = append(items[i].Marks, "may be an announcement")
			items[i].priority = -1 // its 👍 are most likely applause
		}
		if w.Thread.Milestone != "" {
			items[i].step = "It is planned for " + words.Line(w.Thread.Milestone, 60) + "."
		}
	}
	return items
}

func wantedRank(place int) string { return "no. " + words.Number(place) + " wanted" }

func wantItem(w *classify.Want, label string) Item {
	item := Item{Place: w.Place, Label: label, People: w.Votes, Evidence: w, Changed: cmp.Or(w.Latest, w.Message.At)}
	if w.Partial && !w.Thread.Incomplete {
		item.Marks = []string{"may be more"}
	}
	return item
}

func describeVotes(w *classify.Want, period Period) string {
	sentence := words.Count(w.Votes, "person") + " voted for it"
	// A vote with no time cannot be left out of an earlier day, so the count is not that day's.
	if w.Room.AsOf < w.Room.FetchedAt && w.Between(0, w.Room.AsOf) < w.Votes {
		sentence = words.Count(w.Votes, "person") + " had voted for it by " + Date(w.Room.FetchedAt)
	}
	var sources []string
	if w.MeToos > 0 {
		sources = append(sources, words.Count(w.MeToos, "“me too” reply"))
	}
	closed := lists.Count(w.Duplicates, func(d classify.Place) bool { return d.Thread.Closed() })
	if closed > 0 {
		sources = append(sources, words.Count(closed, "duplicate"))
	}
	if open := len(w.Duplicates) - closed; open > 0 {
		sources = append(sources, words.Count(open, "other thread")+" on the same need")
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

// describeLateVotes gives the period's votes, or else the shortest recent span that holds more than one.
func describeLateVotes(w *classify.Want, period Period) string {
	for _, span := range []Period{period, lastDays(90), lastDays(365)} {
		switch n := w.Between(w.Room.AsOf.Add(-span.Length), w.Room.AsOf); {
		case n == 0 || w.Votes == 1 || (n == 1 && span != period):
		case n == w.Votes:
			return ", all " + span.In(w.Room)
		default:
			return ", " + words.Number(n) + " of them " + span.In(w.Room)
		}
	}
	return ""
}

var (
	votesField = table.Count("votes", "People who voted for it or for a duplicate, each counted once; never its author",
		func(w *classify.Want) int { return w.Votes })
	momentumField = table.Number("momentum", "Its votes, each halving in weight as it ages, and weighed down if it came within the window",
		func(w *classify.Want) float64 { return w.Momentum })
)

func wantedFields() table.Fields[*classify.Want] {
	type row = *classify.Want
	return slices.Concat(ThreadFields[row]("labels"), table.Fields[row]{
		table.Count("for", "People for its opening post, by a reaction", func(w row) int { return w.SidesSince(0).For }),
		table.Count("against", "People against its opening post", func(w row) int { return w.Against }),
		table.Count("on_comments", "Reactions of any kind on its replies", func(w row) int { return w.OnRepliesSince(0) }),
	}, lateSidesFields(30), lateSidesFields(7), table.Fields[row]{
		votesField, momentumField,
		table.Count("me_too", "People who voted with a reply that only agrees, such as “+1”", func(w row) int { return w.MeToos }),
		table.Count("duplicates", "Threads whose votes it holds, as their original", func(w row) int { return len(w.Duplicates) }),
	}, PlaceFields[row]("opened", "type", "milestone"))
}

func lateSidesFields(days int) table.Fields[*classify.Want] {
	late := func(name string, count func(classify.Place, corpus.Time) int) table.Field[*classify.Want] {
		meaning := fmt.Sprintf("As %s, in the last %d days; empty where reactions have no times", name, days)
		return table.Count(fmt.Sprintf("%s_%dd", name, days), meaning, func(w *classify.Want) int {
			return count(w.Place, w.Room.AsOf.Add(-time.Duration(days)*day))
		}).When(func(w *classify.Want) bool { return HasTimes(w.Room) })
	}
	return table.Fields[*classify.Want]{
		late("for", func(p classify.Place, after corpus.Time) int { return p.SidesSince(after).For }),
		late("against", func(p classify.Place, after corpus.Time) int { return p.SidesSince(after).Against }),
		late("on_comments", classify.Place.OnRepliesSince),
	}
}
