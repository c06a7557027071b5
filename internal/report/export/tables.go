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

// Table returns the named table. Rooms are as the analysis saw them, so that
// the three tables agree with each other.
func Table(f *classify.Findings, name string, reactor func(corpus.Name) string) table.Table {
	switch name {
	case Messages:
		return messagesTable(f)
	case Findings:
		t, _ := report.Table(f, "messages")
		return t
	}
	return reactionsTable(f, reactor)
}

// eachMessage calls visit until it returns false.
func eachMessage(f *classify.Findings, visit func(classify.Place) bool) {
	for _, room := range f.Rooms {
		for i := range room.Threads {
			t := &room.Threads[i]
			for j := range t.Messages {
				if !visit(classify.Place{Room: room, Thread: t, Message: &t.Messages[j]}) {
					return
				}
			}
		}
	}
}

// reactionsTable has all that decides a shape, so that it imports back to the
// same ones.
func reactionsTable(f *classify.Findings, reactor func(corpus.Name) string) table.Table {
	columns := []string{
		"channel", "thread_id", "msg_id", "author", "message_ts", "user", "emoji", "count", "ts", "delay_s", "removed_at", "bot",
		"url", "is_root", "incomplete", "locked_at", "source", "channel_name", "direct", "fetched_at", "gaps", "simulated",
	}
	return table.Table{Columns: columns, Rows: func(yield func([]any) bool) {
		var lastRoom *classify.Room
		eachMessage(f, func(p classify.Place) bool {
			m, room := p.Message, p.Room
			if len(m.Reactions)+len(m.Unattributed) == 0 {
				return true
			}
			// Most cells are the same in all of a message's rows, so they are made once.
			before := []any{room.ID, p.Thread.ID, m.ID, m.User.String(), stamp(m.At)}
			after := []any{
				text(p.URL()), m.Root, m.Incomplete, stamp(p.Thread.LockedAt),
				room.Source, text(room.Name), room.Direct, stamp(room.AsOf),
			}
			for r, count := range counted(m) {
				var delay, gaps any
				if r.Timed() && m.At != 0 {
					delay = r.At.Since(m.At)
				}
				if room != lastRoom {
					gaps, lastRoom = text(gapList(room.Gaps)), room
				}
				own := []any{text(reactor(r.User)), r.Emoji.String(), count, stamp(r.At), delay, stamp(r.RemovedAt), r.Bot}
				if !yield(slices.Concat(before, own, after, []any{gaps, f.Simulated})) {
					return false
				}
			}
			return true
		})
	}}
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

func messagesTable(f *classify.Findings) table.Table {
	columns := []string{
		"channel", "thread_id", "msg_id", "parent_id", "is_root", "kind", "author", "author_name", "role", "bot", "ts",
		"reactions", "timed", "removed", "incomplete", "url", "text",
		"thread_kind", "title", "state", "labels", "source", "channel_name", "private", "direct", "simulated",
	}
	return table.Table{Columns: columns, Rows: func(yield func([]any) bool) {
		eachMessage(f, func(p classify.Place) bool {
			m, t, room := p.Message, p.Thread, p.Room
			tally := m.Tally()
			return yield([]any{
				room.ID, t.ID, m.ID, text(m.ParentID), m.Root, text(m.Kind),
				m.User.String(), text(m.UserName), text(m.Role), m.Bot, stamp(m.At),
				tally.Timed + tally.Untimed, tally.Timed, tally.Removed, m.Incomplete, text(p.URL()), m.Text,
				t.Kind, text(t.Title), text(t.State), text(strings.Join(t.Labels, ", ")),
				room.Source, text(room.Name), room.Private, room.Direct, f.Simulated,
			})
		})
	}}
}

// text makes the empty string a missing value.
func text(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func stamp(t corpus.Time) any { return text(timetext.Format(t)) }
