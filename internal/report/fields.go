package report

import (
	"cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/table"
)

// This file declares the columns that many tables share.

// Placed is a record about one message or thread. Whatever embeds a [classify.Place] is one.
type Placed interface{ Where() classify.Place }

var placeFields = table.Fields[classify.Place]{
	table.Text("msg_id", "The message's id", func(p classify.Place) string { return p.Message.ID }),
	table.Text("thread_id", "The thread's id", func(p classify.Place) string { return p.Thread.ID }),
	ChannelField(func(p classify.Place) *classify.Room { return p.Room }),
	table.Text("title", "The thread's title, or its opening words", func(p classify.Place) string { return ThreadTitle(p.Thread) }),
	table.Text("url", "Where the original is", OriginalURL),
	table.Time("ts", "When the message was posted", func(p classify.Place) corpus.Time { return p.Message.At }),
	table.Time("opened", "When the thread was opened", func(p classify.Place) corpus.Time { return p.Thread.Messages[0].At }),
	table.Boolean("is_root", "The message opened its thread", func(p classify.Place) bool { return p.Message.Root }),
	table.List("labels", "The thread's labels", func(p classify.Place) []string { return p.Thread.Labels }),
	table.Text("state", "The thread's state, where it is known", func(p classify.Place) string { return p.Thread.State }),
	table.Text("state_reason", "Why it was closed, where that is known", func(p classify.Place) string { return p.Thread.StateReason }),
	table.Time("closed_at", "When it was last closed", func(p classify.Place) corpus.Time { return p.Thread.ClosedAt }),
	table.Text("type", "The issue's type, or the discussion's category", func(p classify.Place) string {
		return cmp.Or(p.Thread.Type, p.Thread.Category)
	}),
	table.Text("milestone", "The thread's milestone", func(p classify.Place) string { return p.Thread.Milestone }),
}

// PlaceFields returns the named columns about a record's message, thread and room.
func PlaceFields[T Placed](names ...string) table.Fields[T] {
	return table.Lift(placeFields.Only(names...), T.Where)
}

// ThreadFields start the row of a finding about a thread. The named ones follow.
func ThreadFields[T Placed](more ...string) table.Fields[T] {
	return PlaceFields[T](append([]string{"thread_id", "channel", "title", "url"}, more...)...)
}

// ChannelField declares the column that names a room.
func ChannelField[T any](room func(T) *classify.Room) table.Field[T] {
	return table.Text("channel", "The room's id: a repository or a chat channel", func(record T) string { return room(record).ID })
}

// SimulatedField declares the column that says whether the data is invented.
func SimulatedField[T any](simulated bool) table.Field[T] {
	return table.Boolean("simulated", "The data is invented", func(T) bool { return simulated })
}

// SidesFields declare "for" and "against". What ends their meanings, as in "its opening post".
func SidesFields[T any](what string, sides func(T) classify.Sides) table.Fields[T] {
	return table.Fields[T]{
		table.Count("for", "People for "+what, func(record T) int { return sides(record).For }),
		table.Count("against", "People against "+what, func(record T) int { return sides(record).Against }),
	}
}

func emojiField[T any](emoji func(T) corpus.Name) table.Field[T] {
	return table.Text("emoji", "The emoji's name, such as +1 or heart", func(record T) string { return emoji(record).String() })
}

// OriginalURL leads to the thread for an opening post, and else to the message.
func OriginalURL(p classify.Place) string {
	if p.Message.Root {
		return cmp.Or(p.Thread.URL, p.Message.URL)
	}
	return p.URL()
}
