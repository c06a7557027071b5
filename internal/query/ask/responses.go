package ask

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

const allQuarters = "all"

// responseTimes lists each room's whole history or period, then its quarters, the latest first.
func (c *call) responseTimes() error {
	var rows []classify.Responses
	findings, rooms := c.Findings, c.rooms
	if c.filter.labels != nil {
		findings = findings.Only(func(room *classify.Room) bool { return c.chosen[room] },
			func(p classify.Place) bool { return c.filter.keepsLabels(p.Thread.Labels) })
		rooms = findings.Rooms
	}
	if c.Args["period"] == "" {
		rows = lists.Filter(findings.Responses, func(r classify.Responses) bool { return slices.Contains(rooms, r.Room) })
		// Quarters sort as text, and "all" after them.
		slices.SortStableFunc(rows, func(a, b classify.Responses) int { return cmp.Compare(b.Quarter, a.Quarter) })
	} else {
		for _, room := range rooms {
			r := room.ResponsesBetween(c.period.bounds(room.AsOf))
			r.Quarter = c.Args["period"]
			rows = append(rows, r)
		}
	}
	rows = lists.Filter(rows, func(r classify.Responses) bool { return r.Threads > 0 })
	threads := 0
	for _, r := range rows {
		if r.Quarter == allQuarters || c.Args["period"] != "" {
			threads += r.Threads
		}
	}
	c.sayf("Response times cover %s that no maintainer or bot opened%s%s.", words.Count(threads, "thread"), c.where(), c.posted())
	c.sayf("Threads that still wait count too. “Not reached” means that too few have had such a reply.")
	unknown := lists.Filter(c.rooms, func(room *classify.Room) bool { return !room.RolesKnown })
	if len(unknown) > 0 && len(rows) > 0 {
		c.notef("The maintainers of %s are not known: list them under `maintainers` in the settings.", roomTitles(unknown))
	}
	if note := report.SpanNote(c.Findings); note != "" {
		c.notef("%s", note)
	}
	c.noteMissingData()
	fields := table.Lift(report.ResponsesTable.Fields, func(r classify.Responses) any { return r })
	list(c, rows, fields, "room,opened,threads,reply: median,reply: 90%,maintainer: median,maintainer: 90%", responseView)
	return nil
}

func responseView(r classify.Responses) []any {
	wait := func(seconds *float64) string {
		if seconds == nil {
			return "not reached"
		}
		return words.Duration(*seconds)
	}
	row := []any{report.RoomTitle(r.Room), r.Quarter, r.Threads, wait(r.Reply.Median), wait(r.Reply.P90)}
	if !r.Room.RolesKnown {
		return append(row, "", "")
	}
	return append(row, wait(r.Maintainer.Median), wait(r.Maintainer.P90))
}
