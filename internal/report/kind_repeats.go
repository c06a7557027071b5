package report

import (
	"iter"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/report/table"
)

var repeats = &Kind{
	ID: "repeats", Title: "Probably asked before", Question: Want, Shown: 3, Method: "needs",
	About:    "New threads that closely match an older one.",
	NextStep: "If it is the same, close it as a duplicate, and its votes go to the original.",
	Table: NewTable("repeats", "open threads that are probably the same as an older one",
		func(f *classify.Findings) []similar.Repeat { return similar.Of(f).Repeats }, repeatFields()),

	Unlisted: "older",
	headline: counted("new thread", "may have been asked before"),
	items: func(f *classify.Findings) []Item {
		return lists.Map(similar.Of(f).Repeats, func(r similar.Repeat) Item { return repeatItem(f, r) })
	},
	wasListed: func(*classify.Findings, Item) bool { return false }, // only a thread of the period is listed
}

func repeatItem(f *classify.Findings, r similar.Repeat) Item {
	item := Item{
		Place: r.Place, Label: "probable duplicate", People: 1, Evidence: r,
		Notable: isCurrent(r.Room, r.Message.At), Since: r.Message.At, Changed: r.Message.At,
		reason: func() string {
			older := NameFrom(r.Room, r.Older) + ", “" + words.Line(ThreadTitle(r.Older.Thread), 80) + "”"
			if state := DescribeState(f, r.Older); state != "" {
				older += " (" + state + ")"
			}
			return "Probably the same as " + older + ": " + linkReasons(r.Room, r.Link) + "."
		},
	}
	if w := r.Want(); w != nil {
		item.People += w.Votes
	}
	return item
}

func repeatFields() table.Fields[similar.Repeat] {
	type row = similar.Repeat
	return ThreadFields[row]("opened").With(
		table.Text("other_id", "The older thread's id", func(r row) string { return r.Older.Thread.ID }),
		table.Text("other_title", "Its title", func(r row) string { return ThreadTitle(r.Older.Thread) }),
		table.Text("other_state", "Its state, where that is known", func(r row) string { return r.Older.Thread.State }),
		table.Number("likeness", likenessMeaning, func(r row) float64 { return r.Likeness }),
		table.Text("reason", "Why they seem to be the same", func(r row) string { return linkReasons(r.Room, r.Link) }),
	)
}

const likenessMeaning = "How alike their titles and opening posts are, from 0 to 1"

type similarRow struct {
	classify.Place
	match similar.Match
	rank  int
}

// SimilarTable lists each issue's and discussion's five nearest threads.
var SimilarTable = NewStream("similar", "the five threads that are most like each issue and discussion", similarRows,
	PlaceFields[similarRow]("thread_id", "channel").With(
		table.Text("other_id", "The id of a thread that is like it", func(r similarRow) string { return r.match.Thread.ID }),
		table.Count("rank", "From 1, the best match, to 5", func(r similarRow) int { return r.rank }),
		table.Number("score", "What the rank goes by, from 0 to 1: the likeness, weighed by how well the other's dates fit an original",
			func(r similarRow) float64 { return r.match.Score }),
		table.Number("likeness", likenessMeaning, func(r similarRow) float64 { return r.match.Likeness }),
	))

func similarRows(f *classify.Findings) iter.Seq[similarRow] {
	return func(yield func(similarRow) bool) {
		for _, thread := range similar.Of(f).Threads {
			for i, match := range thread.Matches() {
				if !yield(similarRow{thread.Place, match, i + 1}) {
					return
				}
			}
		}
	}
}
