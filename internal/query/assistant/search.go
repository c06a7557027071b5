package assistant

import (
	"errors"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/needs/index"
	"github.com/reactions/reactions/internal/needs/terms"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

type searchArgs struct {
	Query string `json:"query" jsonschema:"Plain words, with no operators"`
	selection
}

func searchTool() tool[searchArgs, pageOfRows] {
	return tool[searchArgs, pageOfRows]{
		name: "search", title: "Search the threads", refine: describeSelection,
		about: "Threads, open or closed, whose title or opening post has the given words, the best first, with their votes and standing. " +
			"Use it to learn whether something was already asked for. It matches words and not meanings, so try other words too. " +
			"Replies are not searched.",
		lists: map[string][]table.Column{"rows": columnsOf(searchTable(nil, nil))},
		answer: func(c *call, args searchArgs) (pageOfRows, error) {
			if len(terms.Of(args.Query)) == 0 {
				return pageOfRows{}, errors.New("the query has no word to search for, since very common ones are left out; add a more particular word")
			}
			x := index.Of(c.Findings)
			hits := x.Search(args.Query, len(x.Items))
			if len(hits) > 0 && !slices.ContainsFunc(hits, func(h index.Hit) bool { return h.Close }) {
				c.note("No thread has most of these words, so the rows may be about something else.")
			}
			return c.read(searchTable(c.Findings, hits), args.selection)
		},
	}
}

func searchTable(f *classify.Findings, hits []index.Hit) report.DataTable {
	type row = index.Hit
	t := listOf(hits, report.ThreadFields[row]("labels", "opened", "milestone").With(
		standingField[row](f),
		table.Count("votes", "People who voted for it, or for its original if it is a duplicate", row.Votes),
		table.Text("original_id", "The thread that it duplicates or is counted with",
			func(h row) string { return h.Original.Thread.ID }).When(func(h row) bool { return h.Original.Thread != nil }),
		table.Boolean("close", "It has most of the query, and not just a word or two", func(h row) bool { return h.Close }),
	))
	t.Name = "search"
	return t
}

func standingField[T report.Placed](f *classify.Findings) table.Field[T] {
	const meaning = "open, planned, in_progress, shipped, merged, declined, duplicate, answered, or closed (reason unknown); empty if unknown"
	return table.Text("standing", meaning, func(record T) string {
		switch p := record.Where(); p.Thread.State {
		case "", "merged":
			return p.Thread.State
		default:
			return string(f.Standing(p))
		}
	}).OrNull()
}
