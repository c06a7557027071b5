package report

import (
	"cmp"
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// StillWanted lists closed threads that gain votes.
var StillWanted = &Kind{
	ID: "closed", Title: "Closed, and still wanted", Question: Want, Shown: 2, Method: "wanted",
	About:    "Closed threads that have gained votes since.",
	NextStep: "Reopen it, or point people to what replaced it.",
	Unlisted: "announcements",
	Table: NewTable("closed", "closed threads that have gained votes since",
		func(f *classify.Findings) []*classify.Want { return f.StillWanted }, closedFields()),

	headline: counted("closed thread", "kept gaining votes"),
	items:    closedItems,
}

func closedItems(f *classify.Findings) []Item {
	return lists.Map(f.StillWanted, func(w *classify.Want) Item {
		item := wantItem(w, "closed, still wanted")
		item.People = w.SinceClosing
		item.Notable = !w.Announcement()
		item.Past = w.Room.AsOf.Since(w.Latest) > (365 * day).Seconds()
		if min(w.Recent, w.SinceClosing) >= f.Options.Thresholds.ClosedVotes {
			item.Since = w.Latest
		}
		item.reason = func() string {
			return fmt.Sprintf("It was %s, yet %s voted for it afterwards, making %s in all.",
				DescribeClosing(w.Thread), words.Count(w.SinceClosing, "person"), words.Number(w.Votes))
		}
		return item
	})
}

// DescribeClosing says why and when a thread was closed, as far as is known: "closed as not planned on 3 Mar 2024".
func DescribeClosing(t *corpus.Thread) string {
	reasons := map[string]string{
		corpus.Completed: "closed as completed", corpus.NotPlanned: "closed as not planned", corpus.Duplicate: "closed as a duplicate",
	}
	text := cmp.Or(reasons[t.StateReason], t.State)
	if t.ClosedAt != 0 {
		text += " on " + Date(t.ClosedAt)
	}
	return text
}

func closedFields() table.Fields[*classify.Want] {
	sinceClosing := table.Count("votes_since_closing", "Votes that came after it closed", func(w *classify.Want) int { return w.SinceClosing })
	return ThreadFields[*classify.Want]("state_reason", "closed_at").With(votesField, sinceClosing, momentumField)
}
