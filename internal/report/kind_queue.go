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

var queue = &Kind{
	ID: "queue", FormerAnchors: []string{"unanswered", "no-maintainer"},
	Title: "Waiting for a reply", Question: Waiting, Shown: 5, Ranked: true, Page: "queue.html", Method: "who-is-waiting",
	About:    "Open threads that no one, or no maintainer, has answered lately: any that may be urgent, then those with the most people.",
	NextStep: "Reply, even if only to say when you will look.",
	Table:    DataTable{"queue", "threads that are waiting for a reply, the most people first", queueTable},
	Tool:     "queue", Example: "who is waiting for a reply?",
	Asked: []Phrases{
		{Only: "gone quiet", Sure: []string{
			`({staff} … )?(gone|went|going|fallen|fell|been) (quiet|silent|stale|cold)( while … care)?`,
			`{staff} … (stop(s|ped)?|quit|no longer) ({reply}|writing|commenting)`, `{staff} … abandon\w*`,
		}, Hints: []string{`stale`, `abandoned`}},
		{Only: "no maintainer reply", Sure: []string{
			`{no} … maintainers? … {reply}`, `{no} … {reply} from … {staff}`, `(maintainers?|core team|staff) … ({not}|yet to) … {reply}`,
			`{not} … maintainers? … {reply}`, `(unanswered|ignored|{not} … {reply}) by … {staff}`,
		}},
		{
			Only:  "no reply",
			Sure:  []string{`unanswered`, `unreplied`, `{nobody} … {reply}`, `<{thread}> … ({not}|{no}) … {reply}`},
			Hints: []string{`({not}|{no}) … {reply}`},
		},
		{
			Sure: []string{
				`(wait(s|ed|ing)?|awaiting) … ({reply}|{staff})`, `(needs?|needing|requires?) … (my attention|our attention|triage|{reply})`,
				`(reply|triage|support) (queue|backlog)`, `(should|must) (i|we) {reply}( to)?`, `(forg[eo]t(ten)?|yet|failed) to {reply}`,
				`owe … {reply}`, `left (hanging|waiting|on read)`, `(f[ae]ll\w*|slip\w*) through the cracks`,
				`(ignored|neglected|overlooked) <{thread}>`, `<{thread}> … (ignored|neglected|overlooked)`,
			},
			Hints: []string{
				`wait(s|ed|ing)?`, `queue`, `(un)?triaged?`, `ignor(e|ed|ing)`, `neglect(ed|ing)`, `overlooked`, `outstanding`, `pending`,
			},
		},
	},

	headline: counted("thread", "joined the reply queue"),
	items:    queueItems,
	note:     queueNote,
}

// QueueLabels word the reasons for which a thread waits.
var QueueLabels = map[classify.Reason]string{
	classify.ReasonNoReply: "no reply", classify.ReasonNoMaintainerReply: "no maintainer reply", classify.ReasonGoneQuiet: "gone quiet",
}

var queueIDPrefixes = map[classify.Reason]string{classify.ReasonNoReply: "unanswered", classify.ReasonNoMaintainerReply: "no-maintainer"}

func queueItems(f *classify.Findings) []Item {
	return lists.Map(f.Queue, func(a classify.Ask) Item {
		item := Item{
			Place: a.Place, Label: QueueLabels[a.Reason], People: a.People, Evidence: a,
			Since: a.Overdue, Changed: a.Overdue, idPrefix: queueIDPrefixes[a.Reason], reason: a.Explanation,
		}
		// An old thread of unknown state was most likely closed without a word.
		likelyOpen := !stateUnknown(a) || item.New() || a.People >= f.Options.Thresholds.RisingPeople
		item.Notable = a.Confident() && likelyOpen && !a.Announcement()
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

func stateUnknown(a classify.Ask) bool { return a.Thread.State == "" && a.Thread.Kind != corpus.Chat }

func queueNote(f *classify.Findings) string {
	var notes []string
	if slices.ContainsFunc(f.Queue, stateUnknown) {
		notes = append(notes, "The data does not say which threads are closed, so some of these may be settled.")
	}
	if n := lists.Count(f.Queue, func(a classify.Ask) bool { return !a.Confident() }); n > 0 {
		notes = append(notes, words.Count(n, "other thread")+" may have had an answer, and "+words.Agree(n, "is", "are")+" listed apart.")
	}
	return strings.Join(notes, " ")
}

func queueTable(f *classify.Findings) table.Table {
	return table.Of(f.Queue, threadColumns("reason", "people", "waited_s", "confident", "urgent", "since", "replies", "labels"),
		func(a classify.Ask) []any {
			return threadCells(a.Place, string(a.Reason), a.People, a.Waited, a.Confident(), a.Urgent, stamp(a.Since), a.Replies, a.Thread.Labels)
		})
}

func responsesTable(f *classify.Findings) table.Table {
	seconds := func(reached *float64) any {
		if reached == nil {
			return nil
		}
		return *reached
	}
	return table.Of(f.Responses, []string{
		"channel", "quarter", "threads", "reply_median_s", "reply_p90_s", "maintainer_median_s", "maintainer_p90_s",
		"replied", "maintainer_replied",
	}, func(r classify.Responses) []any {
		return []any{
			r.Room.ID, r.Quarter, r.Threads,
			seconds(r.Reply.Median), seconds(r.Reply.P90), seconds(r.Maintainer.Median), seconds(r.Maintainer.P90),
			r.Reply.Answered, when(HasMaintainerTimes(r), r.Maintainer.Answered),
		}
	})
}

func asksTable(f *classify.Findings) table.Table {
	return askRows(slices.Concat(f.Asks(classify.ReasonNoReply), f.Asks(classify.ReasonNoMaintainerReply)))
}

func askRows(asks []classify.Ask) table.Table {
	return table.Of(asks,
		[]string{"thread_id", "msg_id", "channel", "title", "url", "tier", "reactions", "replies", "waited_s", "later_talk"},
		func(a classify.Ask) []any {
			tier := "unanswered"
			if a.Replies > 0 {
				tier = "no_maintainer_reply"
			}
			return []any{a.Thread.ID, a.Message.ID, a.Room.ID, ThreadTitle(a.Thread), a.URL(), tier, a.Reactions, a.Replies, a.Waited, a.LaterTalk}
		})
}
