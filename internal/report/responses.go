package report

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// QueueReasons lists the reasons for which a thread waits, in the order in which they apply.
var QueueReasons = []classify.Reason{
	classify.ReasonNoReply, classify.ReasonNoMaintainerReply, classify.ReasonAuthorReplied, classify.ReasonGoneQuiet,
}

// DescribeQueueReason says when a reason applies.
func DescribeQueueReason(reason classify.Reason, opts classify.Options) string {
	switch reason {
	case classify.ReasonNoMaintainerReply:
		return "Others have replied, and no maintainer has."
	case classify.ReasonAuthorReplied:
		return "A maintainer asked a question, and the author wrote back over " + words.Count(opts.Thresholds.AnsweredDays, "day") + " ago."
	case classify.ReasonGoneQuiet:
		return "No maintainer has written in the last " + words.Count(opts.Thresholds.QuietDays, "day") + ", and people keep coming."
	}
	return "No one has replied, unless with a me-too."
}

// HasMaintainerTimes reports whether the wait for a maintainer was measured. Where it was not, no time means nothing.
func HasMaintainerTimes(r classify.Responses) bool {
	return r.Room.RolesKnown && !r.Room.RolesInDoubt()
}

// DescribeResponses says how long a room's threads waited, in a sentence with no full stop.
func DescribeResponses(r classify.Responses) string {
	room := "In " + RoomTitle(r.Room) + ", "
	if r.Reply.Median == nil {
		return room + words.Number(r.Reply.Answered) + " of " + words.Count(r.Threads, "thread") + " had a response, too few for a median"
	}
	sentence := room + "half of threads get a first response within " + words.Duration(*r.Reply.Median)
	if r.Maintainer.Median != nil {
		sentence += ", and a maintainer’s within " + words.Duration(*r.Maintainer.Median)
	}
	return sentence
}

// ResponsesTable holds the response times.
var ResponsesTable = NewTable("responses", "how long threads waited for a first response, by room and quarter",
	func(f *classify.Findings) []classify.Responses { return f.Responses }, responseFields())

func responseFields() table.Fields[classify.Responses] {
	type row = classify.Responses
	return table.Fields[row]{
		ChannelField(func(r row) *classify.Room { return r.Room }),
		table.Text("quarter", "In which the threads were opened, such as 2026-Q1; or all", func(r row) string { return r.Quarter }),
		table.Count("threads", "Threads opened by neither a maintainer nor a bot, in the time read whole; no drafts",
			func(r row) int { return r.Threads }),
		table.SecondsIfAny("reply_median_s", "The median wait for a first response (Kaplan-Meier); empty where it was not reached",
			func(r row) *float64 { return r.Reply.Median }),
		table.SecondsIfAny("reply_p90_s", "The 90th percentile of that wait", func(r row) *float64 { return r.Reply.P90 }),
		table.SecondsIfAny("maintainer_median_s", "The median wait for a maintainer's first response; also empty where roles are unknown",
			func(r row) *float64 { return r.Maintainer.Median }),
		table.SecondsIfAny("maintainer_p90_s", "The 90th percentile of the wait for a maintainer",
			func(r row) *float64 { return r.Maintainer.P90 }),
		table.Count("replied", "Threads that got a response", func(r row) int { return r.Reply.Answered }),
		table.Count("maintainer_replied", "Threads that got a maintainer's",
			func(r row) int { return r.Maintainer.Answered }).When(HasMaintainerTimes),
		table.SecondsIfAny("reply_low_s", "The lower end of the median's 95% interval", func(r row) *float64 { return r.Reply.Low }),
		table.SecondsIfAny("reply_high_s", "The upper end; empty where the data sets no bound", func(r row) *float64 { return r.Reply.High }),
		table.Time("whole_since", "The room holds every thread opened since then, and no earlier one is counted; empty if it holds them all",
			func(r row) corpus.Time { return r.Room.Whole.Since }),
	}
}
