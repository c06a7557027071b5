package report

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// Queue lists who is waiting.
var Queue = &Kind{
	ID:    "queue",
	Title: "Waiting for a reply", Question: Waiting, Shown: 5, Ranked: true, Page: "queue.html", Method: "who-is-waiting",
	About:    "Open threads that no one, or no maintainer, has answered lately: any that may be urgent, then those with the most people.",
	NextStep: "Reply, even if only to say when you will look.",
	Table: NewTable("queue", "threads that are waiting for a reply, the most people first",
		func(f *classify.Findings) []classify.Ask { return f.Queue }, queueFields()),

	NewsTitle: "Newly waiting for a reply",
	Standing:  "waiting for a reply",
	headline:  counted("thread", "joined the reply queue"),
	items:     queueItems,
	note:      queueNote,
}

// QueueLabels word the reasons for which a thread waits.
var QueueLabels = map[classify.Reason]string{
	classify.ReasonNoReply: "no reply", classify.ReasonNoMaintainerReply: "no maintainer reply",
	classify.ReasonAuthorReplied: "author replied", classify.ReasonGoneQuiet: "gone quiet",
}

var queueIDPrefixes = map[classify.Reason]string{classify.ReasonNoReply: "unanswered", classify.ReasonNoMaintainerReply: "no-maintainer"}

func queueItems(f *classify.Findings) []Item {
	return lists.Map(f.Queue, func(a classify.Ask) Item {
		item := Item{
			Place: a.Place, Label: QueueLabels[a.Reason], People: a.People, Evidence: a,
			Since: a.Overdue, Changed: a.Since, idPrefix: queueIDPrefixes[a.Reason], reason: a.Explanation,
		}
		item.Notable = a.Sure()
		if !a.Confident() {
			item.Marks = append(item.Marks, "low confidence")
		}
		if a.Urgent {
			item.Marks = append(item.Marks, "may be urgent")
			item.priority = 1
		}
		return item
	})
}

const stateUnknownNote = "The data does not say which threads are closed, so some of these may be settled."

func stateUnknown(p classify.Place) bool { return p.Thread.State == "" && p.Thread.Kind != corpus.Chat }

func queueNote(f *classify.Findings) string {
	var notes []string
	if slices.ContainsFunc(f.Queue, func(a classify.Ask) bool { return stateUnknown(a.Place) }) {
		notes = append(notes, stateUnknownNote)
	}
	if n := lists.Count(f.Queue, func(a classify.Ask) bool { return !a.Confident() }); n > 0 {
		notes = append(notes, words.Count(n, "other thread")+" may not need an answer, and "+words.Agree(n, "is", "are")+" listed apart.")
	}
	return strings.Join(notes, " ")
}

var (
	waitedField  = table.Seconds("waited_s", "How long it has waited", func(a classify.Ask) float64 { return a.Waited })
	repliesField = table.Count("replies", "Messages by neither its author nor a bot; a me-too or a hidden comment is none",
		func(a classify.Ask) int { return a.Replies })
)

func queueFields() table.Fields[classify.Ask] {
	type row = classify.Ask
	reasons := lists.Map(QueueReasons, func(r classify.Reason) string { return string(r) })
	return ThreadFields[row]().With(
		table.Text("reason", "One of "+strings.Join(reasons, ", "), func(a row) string { return string(a.Reason) }),
		table.Count("people", "Those who wrote in it or voted, with its author and without maintainers and bots",
			func(a row) int { return a.People }),
		waitedField,
		table.Boolean("confident", "Nothing suggests that it was answered unseen, waits for its author, or has lapsed", row.Confident),
		table.Boolean("urgent", "Its title or a label, or in chat its text, has one of the urgent words", func(a row) bool { return a.Urgent }),
		table.Time("since", "When the wait began", func(a row) corpus.Time { return a.Since }),
		repliesField,
	).With(PlaceFields[row]("labels")...)
}

var asksTable = NewTable("asks", "the waiting threads whose opening drew a reaction", func(f *classify.Findings) []classify.Ask {
	return slices.Concat(f.Asks(classify.ReasonNoReply), f.Asks(classify.ReasonNoMaintainerReply))
}, AskFields())

// AskFields are the columns of the asks, which are a part of the queue.
func AskFields() table.Fields[classify.Ask] {
	type row = classify.Ask
	return PlaceFields[row]("thread_id", "msg_id", "channel", "title", "url").With(
		table.Text("tier", "unanswered or no_maintainer_reply", func(a row) string {
			if a.Reason == classify.ReasonNoReply {
				return "unanswered"
			}
			return string(a.Reason)
		}),
		table.Count("reactions", "Standing reactions to the opening, by others than its author", func(a row) int { return a.Reactions }),
		repliesField, waitedField,
		table.Count("later_talk", "In chat, others' messages in the room within the grace period, any of which may be the answer",
			func(a row) int { return a.LaterTalk }),
	)
}
