package report

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/table"
)

func allRooms(f *classify.Findings) []*classify.Room { return f.Rooms }

// roomParts declares a table with several rows for each room.
func roomParts[P any](name, about string, parts func(*classify.Room) []P, fields ...table.Field[part[*classify.Room, P]]) DataTable {
	channel := ChannelField(func(row part[*classify.Room, P]) *classify.Room { return row.whole })
	return NewStream(name, about, partsOf(allRooms, parts), slices.Insert(fields, 0, channel))
}

var roomsTable = NewTable("rooms", "each room's totals, shapes, pace and first moves", allRooms, roomFields())

func roomFields() table.Fields[*classify.Room] {
	type row = *classify.Room
	shapes := lists.Map(ShapeGuide, func(e ShapeEntry) table.Field[row] {
		return table.Count(strings.ReplaceAll(string(e.Shape), "-", "_"),
			"Messages that are "+string(e.Shape)+". "+strings.TrimSuffix(e.Seen, "."),
			func(r row) int { return r.Totals.Shapes[e.Shape] })
	})
	return slices.Concat(table.Fields[row]{
		ChannelField(func(r row) row { return r }),
		table.Text("name", "The room's name", func(r row) string { return r.Title() }),
		table.Text("source", "The platform that the room is on", func(r row) string { return r.Source }),
		table.Time("as_of", "The time as of which it is judged", func(r row) corpus.Time { return r.AsOf }),
		table.Text("frame", "How its threads were chosen", func(r row) string { return DescribeFrame(r.Frame) }),
		table.Count("threads", "Its threads", func(r row) int { return r.Totals.Threads }),
		table.Count("messages", "Its messages", func(r row) int { return r.Totals.Messages }),
		table.Count("reactions", "Its standing reactions", func(r row) int { return r.Totals.Reactions }),
		table.Count("timed", "Those of them that have a time", func(r row) int { return r.Totals.Timed }),
		table.Count("removed", "Its reactions that were taken back", func(r row) int { return r.Totals.Removed }),
		table.Count("incomplete_threads", "Threads that could not be read whole", func(r row) int { return r.Totals.IncompleteThreads }),
	}, shapes, table.Fields[row]{
		table.Count("arrivals", "Arrivals within the window on fully observed messages, which make its pace",
			func(r row) int { return r.Pace.Arrivals() }),
		table.Seconds("median_delay_s", "The median delay of those alone",
			func(r row) float64 { return r.MedianDelay }).When(func(r row) bool { return r.Pace.Arrivals() > 0 }),
		table.Seconds("median_latency_s", "The median wait for a first arrival, over its shaped messages",
			func(r row) float64 { return r.MedianLatency }).When(func(r row) bool { return r.Totals.Shaped > 0 }),
		table.Count("first_moves", "First arrivals on shaped messages", func(r row) int { return r.Concentration().Occasions }),
		table.Count("first_movers", "The people who made them", func(r row) int { return r.Concentration().People }),
		table.Count("first_moves_by_top_three", "Those made by the three most frequent", func(r row) int { return r.Concentration().TopThree }),
		table.Seconds("dark_s", "The time in a recorder's closed gaps", func(r row) float64 { return r.DarkSeconds }),
		table.Count("all_arrivals", "Arrivals on fully observed messages at any delay, up to the as-of time",
			func(r row) int { return r.Delays().Arrivals }),
		table.Count("late_arrivals", "Those of them that came after the window", func(r row) int { return r.Delays().Late }),
		table.Seconds("median_delay_all_s", "The median delay of all_arrivals",
			func(r row) float64 { return r.Delays().Median }).When(func(r row) bool { return r.Delays().Arrivals > 0 }),
	})
}

// A roomIndex is one of a room's weeks, or one hour of its week.
type roomIndex = part[*classify.Room, int]

var weeksTable = roomParts("weeks", "each room's messages and reactions in its last 52 weeks",
	func(r *classify.Room) []int { return lists.Indexes(len(r.Weeks)) },
	table.Time("week_ending", "The end of the 7 days", func(w roomIndex) corpus.Time { return w.whole.Weeks[w.part].End }),
	table.Count("messages", "Messages posted in them", func(w roomIndex) int { return w.whole.Weeks[w.part].Messages }),
	table.Count("reactions", "Standing reactions that arrived in them; empty where reactions have no times",
		func(w roomIndex) int { return w.whole.Weeks[w.part].Reactions }).When(func(w roomIndex) bool { return HasTimes(w.whole) }),
	table.Seconds("dark_s", "The time in them when no recorder was listening",
		func(w roomIndex) float64 { return w.whole.WeekCoverage()[w.part].DarkSeconds }),
	table.Count("untimed", "Reactions to the week's messages that have no time, and so are in no week's count",
		func(w roomIndex) int { return w.whole.WeekCoverage()[w.part].Untimed }),
	table.Boolean("partial", "The count of reactions is only a floor",
		func(w roomIndex) bool { return w.whole.WeekCoverage()[w.part].Partial }),
	table.Count("people", "People who wrote in them", func(w roomIndex) int { return w.whole.Writers()[w.part] }),
)

var clockTable = roomParts("clock", "how busy each hour of each room's week is",
	func(r *classify.Room) []int { return lists.Indexes(len(r.Hours)) },
	table.Text("weekday", "The day, in UTC", func(h roomIndex) string { return Weekday(h.part) }),
	table.Count("hour", "The hour's start, in UTC", func(h roomIndex) int { return h.part % 24 }),
	table.Number("rate", "How many people wrote or reacted in that hour of the week, smoothed, where an average hour is 1",
		func(h roomIndex) float64 { return h.whole.Hours[h.part] }),
	table.Count("visits", "The same as a plain count: each person once in each week", func(h roomIndex) int { return h.whole.Visits[h.part] }),
)

type roomBin = part[*classify.Room, PaceBin]

var paceTable = roomParts("pace", "each room's baseline of arrival times",
	func(r *classify.Room) []PaceBin { return PaceBins(r.Pace) },
	table.Seconds("up_to_s", "The end of the bin, as a delay after the message", func(b roomBin) float64 { return b.part.To }),
	table.Count("arrivals", "Arrivals in the bin", func(b roomBin) int { return b.part.Arrivals }),
	table.Share("share_by_then", "Of the arrivals within the window, those expected by then; it includes a prior that weighs as 10 arrivals",
		func(b roomBin) float64 { return b.part.Share }),
)

type roomGap = part[*classify.Room, corpus.Gap]

var gapsTable = roomParts("gaps", "when a recorder was not listening",
	func(r *classify.Room) []corpus.Gap { return r.Gaps },
	table.Time("start", "When the recorder stopped listening", func(g roomGap) corpus.Time { return g.part.Start }),
	table.Time("end", "When it listened again; empty if it has not", func(g roomGap) corpus.Time { return g.part.End }),
	table.Text("reason", "Why it stopped", func(g roomGap) string { return g.part.Reason }),
	table.Boolean("backfilled", "The gap's messages were read afterwards, though its reactions have no times",
		func(g roomGap) bool { return g.part.Backfilled }),
)
