package report

import (
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/table"
)

// ActivityTable sets each room's period beside the one before.
var ActivityTable = NewTable("activity", "what happened in each room in the period, and in the one before",
	(*classify.Findings).Traffic, activityFields())

func activityFields() table.Fields[classify.RoomTraffic] {
	type row = classify.RoomTraffic
	fields := table.Fields[row]{
		ChannelField(func(r row) *classify.Room { return r.Room }),
		table.Time("as_of", "The end of the room's period", func(r row) corpus.Time { return r.Room.AsOf }),
	}
	now := table.Lift(trafficFields, func(r row) classify.Traffic { return r.Now })
	for i, before := range table.Lift(trafficFields, func(r row) classify.Traffic { return r.Before }) {
		name, isTime := strings.CutSuffix(before.Name, "_s")
		before.Name, before.Meaning = name+"_before", "The same, in the period before"
		if isTime {
			before.Name += "_s"
		}
		pair := table.Fields[row]{now[i], before}
		for j := 0; name == "reactions" && j < len(pair); j++ {
			pair[j] = pair[j].When(func(r row) bool { return HasTimes(r.Room) })
		}
		fields = append(fields, pair...)
	}
	return fields
}

var trafficFields = table.Fields[classify.Traffic]{
	table.Count("opened", "Threads that people opened", func(t classify.Traffic) int { return t.Opened }),
	table.Count("pulls", "Of those, the pull requests", func(t classify.Traffic) int { return t.Pulls }),
	table.Count("closed", "People's threads that were closed or merged", func(t classify.Traffic) int { return t.Closed }),
	table.Count("messages", "Messages by people, opening posts included", func(t classify.Traffic) int { return t.Messages }),
	table.Count("people", "People who wrote", func(t classify.Traffic) int { return t.People }),
	table.Count("reactions", "Reactions that arrived; empty where they have no times", func(t classify.Traffic) int { return t.Reactions }),
	table.Count("newly_waiting", "Threads that joined the queue", func(t classify.Traffic) int { return t.NewlyWaiting }),
	table.Count("answered", "Threads of others than maintainers that had their first response",
		func(t classify.Traffic) int { return t.Answered }),
	table.SecondsIfAny("reply_median_s", "The median wait for a response, of the threads opened then; empty where it was not reached",
		func(t classify.Traffic) *float64 { return t.Responses.Reply.Median }),
	table.Boolean("partial", "The room was not read whole for that time, so the counts may be low",
		func(t classify.Traffic) bool { return t.Partial }),
}
