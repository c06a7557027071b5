package render

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

const (
	frontActivityRooms = 15
	writersCharts      = 3
)

// An activityView is the top of the activity table.
type activityView struct {
	Period             report.Period
	Rows               []activityRow
	All                int
	Trackers, HasTimes bool // some row has threads that close, and reactions with times
}

type activityRow struct {
	Room                                                           *classify.Room
	Opened, Closed, Messages, People, Reactions, Waiting, Answered change
	Response                                                       change
	Partial                                                        bool
}

// A change is a figure in the period, and in the one before.
type change struct{ Now, Before string }

func (b *builder) newActivityView(rooms int) *activityView {
	view := &activityView{Period: report.PeriodOf(b.Findings), All: len(b.Rooms), HasTimes: b.Totals.Timed > 0}
	for _, t := range lists.Head(b.Traffic(), rooms) {
		text := func(name string) string {
			field := report.ActivityTable.Fields.Named(name)
			return cmp.Or(typedCell(field.Type, field.Value(t)).String(), "–")
		}
		pair := func(name string) change { return change{text(name), text(name + "_before")} }
		view.Rows = append(view.Rows, activityRow{
			Room: t.Room, Opened: pair("opened"), Closed: pair("closed"), Messages: pair("messages"), People: pair("people"),
			Reactions: pair("reactions"), Waiting: pair("newly_waiting"), Answered: pair("answered"),
			Response: change{text("reply_median_s"), text("reply_median_before_s")}, Partial: t.Now.Partial || t.Before.Partial,
		})
		view.Trackers = view.Trackers || t.Now.Closed+t.Before.Closed > 0
	}
	return view
}

// A writersView follows how many people wrote in a chat room, week by week.
type writersView struct {
	Room         *classify.Room
	Latest, Most int
	Chart        chart.Chart
}

func (b *builder) newWritersViews() []writersView {
	rooms := lists.Filter(b.Rooms, func(r *classify.Room) bool { return !report.IsTracker(r) && len(r.Weeks) > 3 })
	slices.SortStableFunc(rooms, func(x, y *classify.Room) int { return cmp.Compare(y.Totals.Messages, x.Totals.Messages) })
	return lists.Map(lists.Head(rooms, writersCharts), func(r *classify.Room) writersView {
		counts := r.Writers()
		return writersView{r, counts[len(counts)-1], slices.Max(counts), chart.WritersOf(r).Chart()}
	})
}
