// Package export lays a corpus and its findings out as tables for other tools.
// The tables are for the data's owner: they hold private rooms, and name people.
package export

import (
	"iter"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// The tables.
const (
	Reactions = "reactions"
	Messages  = "messages"
	Findings  = "findings"
)

// Table returns the named table, in which reactor names whoever reacted. Rooms are
// as the analysis saw them, so that the three tables agree with each other.
func Table(f *classify.Findings, name string, reactor func(corpus.Name) string) table.Table {
	switch name {
	case Messages:
		return messageFields(f.Simulated).Stream(places(f))
	case Findings:
		return report.MessagesTable.Of(f)
	}
	return reactionFields(f.Simulated, reactor).Stream(reactions(f))
}

func places(f *classify.Findings) iter.Seq[classify.Place] {
	return func(yield func(classify.Place) bool) {
		for _, room := range f.Rooms {
			for p := range room.Places {
				if !yield(p) {
					return
				}
			}
		}
	}
}

func messageFields(simulated bool) table.Fields[classify.Place] {
	type row = classify.Place
	shared := report.PlaceFields[row]("channel", "thread_id", "msg_id", "is_root", "ts", "url", "state")
	return shared[:3].With(
		table.Text("parent_id", "The message that it answers, where the platform says",
			func(p row) string { return p.Message.ParentID }).OrNull(),
		shared.Named("is_root"),
		table.Text("kind", "What sort of message it is, such as a review", func(p row) string { return p.Message.Kind }).OrNull(),
		table.Text("author", "Who posted the message; ghost is any deleted or anonymous account",
			func(p row) string { return p.Message.User.String() }),
		table.Text("author_name", "The author's display name", func(p row) string { return p.Message.UserName }).OrNull(),
		table.Text("role", "The author's role in the room", func(p row) string { return p.Message.Role }).OrNull(),
		table.Boolean("bot", "The author is a bot", func(p row) bool { return p.Message.Bot }),
		shared.Named("ts"),
		table.Count("reactions", "Its standing reactions", func(p row) int { return p.Message.Tally().Timed + p.Message.Tally().Untimed }),
		table.Count("timed", "Those of them that have a time", func(p row) int { return p.Message.Tally().Timed }),
		table.Count("removed", "Its reactions that were taken back", func(p row) int { return p.Message.Tally().Removed }),
		table.Boolean("incomplete", "Reactions to the message, or their times, may be missing", func(p row) bool { return p.Message.Incomplete }),
		shared.Named("url").OrNull(),
		table.Text("text", "What it says", func(p row) string { return p.Message.Text }),
		table.Text("thread_kind", "What sort of thread it is in, such as an issue", func(p row) string { return p.Thread.Kind }),
		table.Text("title", "The thread's title, if it has one", func(p row) string { return p.Thread.Title }).OrNull(),
		shared.Named("state").OrNull(),
		table.Text("labels", "The thread's labels, with commas between",
			func(p row) string { return strings.Join(p.Thread.Labels, ", ") }).OrNull(),
		table.Text("source", "The platform that the room is on", func(p row) string { return p.Room.Source }),
		table.Text("channel_name", "The room's name, where its id is not readable", func(p row) string { return p.Room.Name }).OrNull(),
		table.Boolean("private", "The room is private", func(p row) bool { return p.Room.Private }),
		table.Boolean("direct", "The room is a direct conversation", func(p row) bool { return p.Room.Direct }),
		report.SimulatedField[row](simulated),
	)
}

// A reaction is one row of the reactions table.
type reaction struct {
	corpus.Reaction
	on          classify.Place
	count       int
	firstOfRoom bool
}

func reactions(f *classify.Findings) iter.Seq[*reaction] {
	return func(yield func(*reaction) bool) {
		var row reaction
		for p := range places(f) {
			for r, count := range counted(p.Message) {
				if row = (reaction{r, p, count, p.Room != row.on.Room}); !yield(&row) {
					return
				}
			}
		}
	}
}

// reactionFields have all that decides a shape, so that the table imports back to the same ones.
func reactionFields(simulated bool, reactor func(corpus.Name) string) table.Fields[*reaction] {
	type row = *reaction
	message := table.Lift(messageFields(simulated), func(r row) classify.Place { return r.on })
	posted := message.Named("ts")
	posted.Name = "message_ts"
	return slices.Concat(message.Only("channel", "thread_id", "msg_id", "author"), table.Fields[row]{
		posted,
		table.Text("user", "Who reacted; empty where only a count is known, and ghost for any deleted or anonymous account",
			func(r row) string { return reactor(r.User) }).OrNull(),
		table.Text("emoji", "The emoji's name, such as +1 or heart", func(r row) string { return r.Emoji.String() }),
		table.Count("count", "1, or the number of reactions whose people are unknown", func(r row) int { return r.count }),
		table.Time("ts", "When the reaction arrived; empty where the source keeps no time", func(r row) corpus.Time { return r.At }),
		table.Seconds("delay_s", "From the message to the reaction",
			func(r row) float64 { return r.At.Since(r.on.Message.At) }).When(func(r row) bool { return r.Timed() && r.on.Message.At != 0 }),
		table.Time("removed_at", "When it was taken back; empty while it stands", func(r row) corpus.Time { return r.RemovedAt }),
		table.Boolean("bot", "The reactor is a bot", func(r row) bool { return r.Bot }),
	}, message.Only("url", "is_root", "incomplete"), table.Fields[row]{
		table.Time("locked_at", "When the thread was locked", func(r row) corpus.Time { return r.on.Thread.LockedAt }),
	}, message.Only("source", "channel_name", "direct"), table.Fields[row]{
		table.Time("fetched_at", "The time as of which the room is judged", func(r row) corpus.Time { return r.on.Room.AsOf }),
		table.Text("gaps", "On a room's first row: when its recorder was not listening, as start/end/reason between spaces",
			func(r row) string { return gapList(r.on.Room.Gaps) }).OrNull().When(func(r row) bool { return r.firstOfRoom }),
	}, message.Only("simulated"))
}

// counted yields each of a message's reactions with 1, then each emoji of
// unknown people with its count.
func counted(m *corpus.Message) iter.Seq2[corpus.Reaction, int] {
	return func(yield func(corpus.Reaction, int) bool) {
		for _, r := range m.Reactions {
			if !yield(r, 1) {
				return
			}
		}
		for _, c := range m.Unattributed {
			if !yield(corpus.Reaction{Emoji: c.Emoji}, c.N) {
				return
			}
		}
	}
}

func gapList(gaps []corpus.Gap) string {
	parts := make([]string, len(gaps))
	for i, g := range gaps {
		parts[i] = timetext.Format(g.Start) + "/" + timetext.Format(g.End) + "/" + strings.Join(strings.Fields(g.Reason), "_")
	}
	return strings.Join(parts, " ")
}
