package rows

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// This file says what a table cannot show, so that a short one does not pass for a quiet project.

// The tables that only one sort of room can fill.
const (
	trackerTables = "wanted closed releases backtest areas area_trends roadmap shipped follow_ups delivered similar groups repeats"
	chatTables    = "liked discussed first_posts"
	shapeTables   = "messages arrivals twins pace"
	// ratesTables cover only the time that was read whole.
	ratesTables = "responses weeks timeline changes activity areas area_trends delivered"
)

// A lack is something that a room's data may be without, and the tables that need it.
type lack struct {
	tables string
	in     func(*classify.Room) bool
	means  string
}

var lacks = []lack{
	{
		"wanted closed rising surges breakouts stances releases backtest liked asks opposed dialects differences lists " +
			"roadmap shipped follow_ups delivered groups search " + shapeTables,
		func(r *classify.Room) bool { return r.Totals.Reactions == 0 },
		"the data holds no reactions, so the only votes are written ones, and nothing else that rests on reactions can be found",
	},
	{
		"wanted closed rising surges breakouts releases backtest lists shipped delivered " + shapeTables,
		func(r *classify.Room) bool { return !report.HasTimes(r) },
		"reactions have no times, so nothing that rests on when they came can be found",
	},
	{
		"wanted closed queue asks lists activity areas roadmap shipped follow_ups delivered groups search",
		func(r *classify.Room) bool {
			return report.IsTracker(r) && noThread(r, func(t corpus.Thread) bool { return t.State != "" })
		},
		"the data does not say which threads are closed, so all count as open, and none as shipped or declined",
	},
	{
		"areas area_trends",
		func(r *classify.Room) bool {
			return noThread(r, func(t corpus.Thread) bool { return len(t.Labels) > 0 })
		},
		"no thread has a label, and areas are made from labels",
	},
	{
		"releases shipped",
		func(r *classify.Room) bool {
			return noThread(r, func(t corpus.Thread) bool { return t.Kind == corpus.Release })
		},
		"the data holds no releases",
	},
	{
		"roadmap shipped follow_ups",
		func(r *classify.Room) bool {
			return noThread(r, func(t corpus.Thread) bool { return len(t.Events) > 0 })
		},
		"the data holds no events, so a pull request or a follow-up that refers to a thread may be missed",
	},
	{
		"queue asks similar groups repeats search",
		func(r *classify.Room) bool {
			return noThread(r, func(t corpus.Thread) bool {
				return slices.ContainsFunc(t.Messages, func(m corpus.Message) bool { return m.Text != "" })
			})
		},
		"the data holds titles but no text of messages",
	},
	{
		"queue asks responses accounts roadmap",
		func(r *classify.Room) bool { return report.IsTracker(r) && !r.RolesKnown },
		"maintainers cannot be told from others; “maintainers” in the settings names them",
	},
}

func noThread(r *classify.Room, has func(corpus.Thread) bool) bool {
	return !slices.ContainsFunc(r.Threads, has)
}

// limits returns a sentence for each thing that keeps a table from showing all that happened in some rooms.
func limits(f *classify.Findings, t report.DataTable, rooms []*classify.Room, empty bool) (notes []string) {
	among := func(tables string) bool { return slices.Contains(strings.Fields(tables), t.Name) }
	rooms = lists.Filter(rooms, func(r *classify.Room) bool { return r.Totals.Messages > 0 })
	switch trackers := lists.Filter(rooms, report.IsTracker); {
	case len(rooms) == 0:
		return []string{"There are no messages here, so nothing can be found."}
	case among(trackerTables) && len(trackers) == 0:
		return []string{"This table is about repositories, and there are only chat rooms here."}
	case among(chatTables) && len(trackers) == len(rooms):
		return []string{"This table is about chat rooms, and there are none here."}
	case among(trackerTables):
		rooms = trackers
	case among(chatTables):
		rooms = lists.Filter(rooms, func(r *classify.Room) bool { return !report.IsTracker(r) })
	}
	for _, l := range lacks {
		if !among(l.tables) {
			continue
		}
		if lacking := lists.Filter(rooms, l.in); len(lacking) > 0 {
			notes = append(notes, "In "+nameRooms(lacking)+", "+l.means+".")
		}
	}
	if empty && len(notes) == 0 {
		notes = whyEmpty(f, t, among(shapeTables))
	}
	if t.Fields.Has("area") {
		notes = append(notes, lists.Head(whyNoTrends(f, rooms), roomsNamed)...)
	}
	if among(ratesTables) {
		notes = append(notes, report.SpanNote(f))
	} else if cut := lists.Filter(rooms, func(r *classify.Room) bool { return !r.Whole.All }); len(cut) > 0 && HasThreads(t) {
		notes = append(notes, "In "+nameRooms(cut)+", the data may not hold every thread; the table rooms says how they were chosen.")
	}
	incomplete := 0
	for _, r := range rooms {
		incomplete += r.Totals.IncompleteThreads
	}
	if incomplete > 0 && HasThreads(t) {
		notes = append(notes, words.Count(incomplete, "thread")+" could not be read whole, and may be missing here.")
	}
	return lists.Filter(notes, func(note string) bool { return note != "" })
}

// whyEmpty gives the reasons that only the findings know.
func whyEmpty(f *classify.Findings, t report.DataTable, needsShapes bool) []string {
	switch {
	case needsShapes && f.Totals.Shaped == 0:
		return []string{report.WhyNoShapes(f.Totals, f.Options)}
	case t.Fields.Has("area") && len(f.Areas()) == 0:
		return []string{"No label looks like the name of an area. The settings can say which labels are areas."}
	case t.Name == "backtest":
		return []string{report.DescribeBacktest(f)}
	case t.Name == "differences" && len(f.Rooms) < 2:
		return []string{"It takes two rooms to compare."}
	}
	return nil
}

func whyNoTrends(f *classify.Findings, rooms []*classify.Room) (notes []string) {
	for _, room := range rooms {
		areas := lists.Filter(f.Areas(), func(a *classify.Area) bool { return a.Room == room })
		if len(areas) > 0 && areas[0].Trend.Direction == classify.Unmeasured {
			notes = append(notes, report.RoomTitle(room)+": "+report.DescribeTrends(areas))
		}
	}
	return notes
}

// roomsNamed is the most that a note names.
const roomsNamed = 3

func nameRooms(rooms []*classify.Room) string {
	if len(rooms) > roomsNamed {
		return words.Count(len(rooms), "room")
	}
	return words.List(lists.Map(rooms, report.RoomTitle))
}
