package report

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/report/table"
)

// A DataTable is what `classify --table` prints and the site offers to
// download. None has a column that names someone who reacted.
type DataTable struct {
	Name, About string
	build       func(*classify.Findings) table.Table
}

// Tables lists each kind's table, and then the others.
var Tables = withKindsTables([]DataTable{
	{"backtest", "how ranking by momentum fared on each room's own past", backtestTable},
	{"responses", "how long threads waited for a first reply, by room and quarter", responsesTable},
	{"asks", "the waiting threads whose opening drew a reaction", asksTable},
	{"arrivals", "the delay and emoji of each arrival on a message past forming", arrivalsTable},
	{"opposed", "divided messages whose reactions have no times", opposedTable},
	{"twins", "pairs with one count and two shapes", twinsTable},
	{"dialects", "each room's emoji shares, with 95% intervals", dialectsTable},
	{"differences", "each emoji compared between each two of the 50 busiest rooms", differencesTable},
	{"rooms", "each room's totals, shapes, pace and first moves", roomsTable},
	{"weeks", "each room's messages and reactions in its last 52 weeks", weeksTable},
	{"timeline", "each room's activity, pace, waits and emoji by quarter and by year", timelineTable},
	{"changes", "the changes in those that are more than chance", changesTable},
	{"clock", "how busy each hour of each room's week is", clockTable},
	{"pace", "each room's baseline of arrival times", paceTable},
	{"gaps", "when a recorder was not listening", gapsTable},
})

func withKindsTables(others []DataTable) []DataTable {
	own := lists.Map(Kinds, func(k *Kind) DataTable { return k.Table })
	return append(slices.CompactFunc(own, func(a, b DataTable) bool { return a.Name == b.Name }), others...)
}

// TableNames returns the names that [Table] knows.
func TableNames() (names []string) {
	for _, t := range Tables {
		names = append(names, t.Name)
	}
	return names
}

// NewTable describes a table that is not always there, and so is not among [Tables].
func NewTable(name, about string, build func(*classify.Findings) table.Table) DataTable {
	return DataTable{name, about, build}
}

// Table returns one table of the findings, and whether the name is known.
func Table(f *classify.Findings, name string) (table.Table, bool) {
	i := slices.Index(TableNames(), name)
	if i < 0 {
		return table.Table{}, false
	}
	return Tables[i].Of(f), true
}

// Of fills the table. With simulated data, a last column says so on every row.
func (d DataTable) Of(f *classify.Findings) table.Table {
	t := d.build(f)
	if !f.Simulated {
		return t
	}
	return table.Table{Columns: append(t.Columns, "simulated"), Rows: func(yield func([]any) bool) {
		for row := range t.Rows {
			if !yield(append(row, true)) {
				return
			}
		}
	}}
}

// nested returns a table with a row for each part of each item.
func nested[T, Part any](items []T, parts func(T) []Part, columns []string, row func(T, Part) []any) table.Table {
	return table.Table{Columns: columns, Rows: func(yield func([]any) bool) {
		for _, item := range items {
			for _, part := range parts(item) {
				if !yield(row(item, part)) {
					return
				}
			}
		}
	}}
}

func when(known bool, value any) any {
	if !known {
		return nil
	}
	return value
}

func stamp(t corpus.Time) any { return when(t != 0, timetext.Format(t)) }

// threadColumns and threadCells start the row of a finding about a thread.
func threadColumns(more ...string) []string {
	return append([]string{"thread_id", "channel", "title", "url"}, more...)
}

func threadCells(p classify.Place, more ...any) []any {
	return append([]any{p.Thread.ID, p.Room.ID, ThreadTitle(p.Thread), p.Thread.URL}, more...)
}

func messagesTable(f *classify.Findings) table.Table {
	paced := f.Options.Method == classify.Paced
	return table.Of(f.Verdicts, []string{
		"msg_id", "thread_id", "channel", "url", "shape", "timing_shape", "n", "tail", "span_s", "latency_s", "mean_u",
		"burstiness", "first_emoji", "followed_first", "burst_width", "burst_p", "ks", "ks_p", "provisional", "thin_baseline",
		"ts", "burstiness_small_sample", "follow_chance", "for", "against", "dark_share", "explanation",
		"clock_burst_p", "working_hours",
	}, func(v *classify.Verdict) []any {
		return []any{
			v.Message.ID, v.Thread.ID, v.Room.ID, v.URL(), string(v.Shape), string(v.TimingShape), len(v.Arrivals), v.Tail,
			v.Span, v.Latency, v.MeanPosition, v.Burstiness, v.Arrivals[0].Emoji.String(), v.FollowedFirst,
			when(paced, v.Burst.Width), when(paced, v.Burst.P), when(paced || v.Span > 0, v.KS), when(paced, v.KSP),
			v.Provisional, v.ThinBaseline, timetext.Format(v.Message.At), v.SmallSampleBurstiness, v.FollowChance,
			v.Sides.For, v.Sides.Against, v.DarkShare, v.Explanation(),
			when(v.ClockBurst.Size > 0, v.ClockBurst.P), v.WorkingHours,
		}
	})
}

func arrivalsTable(f *classify.Findings) table.Table {
	return nested(f.Verdicts, func(v *classify.Verdict) []classify.Arrival { return v.Arrivals },
		[]string{"msg_id", "delay_s", "emoji"},
		func(v *classify.Verdict, a classify.Arrival) []any {
			return []any{v.Message.ID, a.Delay, a.Emoji.String()}
		})
}

func opposedTable(f *classify.Findings) table.Table {
	return table.Of(f.Opposed(), []string{"msg_id", "thread_id", "channel", "url", "for", "against"}, func(o *classify.Dispute) []any {
		return []any{o.Message.ID, o.Thread.ID, o.Room.ID, o.URL(), o.Sides.For, o.Sides.Against}
	})
}

func twinsTable(f *classify.Findings) table.Table {
	return table.Of(f.Twins, []string{"n", "msg_ids", "quick_shape", "slow_shape", "quick_span_s", "slow_span_s"},
		func(t classify.Twins) []any {
			return []any{
				len(t.Quick.Arrivals), []string{t.Quick.Message.ID, t.Slow.Message.ID},
				string(t.Quick.Shape), string(t.Slow.Shape), t.Quick.Span, t.Slow.Span,
			}
		})
}

func dialectsTable(f *classify.Findings) table.Table {
	return nested(f.Rooms, func(r *classify.Room) []classify.Usage { return r.Dialect.Emoji },
		[]string{"channel", "emoji", "count", "reactions", "threads", "share", "low", "high"},
		func(r *classify.Room, u classify.Usage) []any {
			return []any{r.ID, u.Emoji.String(), u.Count, r.Dialect.Reactions, r.Dialect.Threads, u.Share, u.Low, u.High}
		})
}

func differencesTable(f *classify.Findings) table.Table {
	return nested(ComparedPairs(BusiestRooms(f.Rooms)),
		func(pair []*classify.Room) []classify.Difference {
			return classify.CompareDialects(pair[0].Dialect, pair[1].Dialect)
		},
		[]string{"channel_a", "channel_b", "emoji", "share_a", "share_b", "p", "evidence", "frames_differ"},
		func(pair []*classify.Room, d classify.Difference) []any {
			return []any{pair[0].ID, pair[1].ID, d.A.Emoji.String(), d.A.Share, d.B.Share, d.P, string(d.Evidence), FramesDiffer(pair[0], pair[1])}
		})
}

func roomsTable(f *classify.Findings) table.Table {
	return table.Of(f.Rooms, []string{
		"channel", "name", "source", "as_of", "frame", "threads", "messages", "reactions", "timed", "removed", "incomplete_threads",
		"cascade", "stall_burst", "trickle", "split", "mixed", "unobserved", "arrivals", "median_delay_s", "median_latency_s",
		"first_moves", "first_movers", "first_moves_by_top_three", "dark_s", "all_arrivals", "late_arrivals", "median_delay_all_s",
	}, func(r *classify.Room) []any {
		t, first, all := r.Totals, r.Concentration(), r.Delays()
		row := []any{
			r.ID, r.Title(), r.Source, timetext.Format(r.AsOf), DescribeFrame(r.Frame),
			t.Threads, t.Messages, t.Reactions, t.Timed, t.Removed, t.IncompleteThreads,
		}
		for _, s := range ShapeGuide {
			row = append(row, t.Shapes[s.Shape])
		}
		return append(row, r.Pace.Arrivals(), when(r.Pace.Arrivals() > 0, r.MedianDelay), when(t.Shaped > 0, r.MedianLatency),
			first.Occasions, first.People, first.TopThree, r.DarkSeconds, all.Arrivals, all.Late, when(all.Arrivals > 0, all.Median))
	})
}

func weeksTable(f *classify.Findings) table.Table {
	return nested(f.Rooms, func(r *classify.Room) []int { return lists.Indexes(len(r.Weeks)) },
		[]string{"channel", "week_ending", "messages", "reactions", "dark_s", "untimed", "partial"},
		func(r *classify.Room, i int) []any {
			w, seen := r.Weeks[i], r.WeekCoverage()[i]
			return []any{r.ID, timetext.Format(w.End), w.Messages, when(HasTimes(r), w.Reactions), seen.DarkSeconds, seen.Untimed, seen.Partial}
		})
}

func paceTable(f *classify.Findings) table.Table {
	return nested(f.Rooms, func(r *classify.Room) []PaceBin { return PaceBins(r.Pace) },
		[]string{"channel", "up_to_s", "arrivals", "share_by_then"},
		func(r *classify.Room, bin PaceBin) []any { return []any{r.ID, bin.To, bin.Arrivals, bin.Share} })
}

func gapsTable(f *classify.Findings) table.Table {
	return nested(f.Rooms, func(r *classify.Room) []corpus.Gap { return r.Gaps },
		[]string{"channel", "start", "end", "reason", "backfilled"},
		func(r *classify.Room, g corpus.Gap) []any {
			return []any{r.ID, timetext.Format(g.Start), when(g.End != 0, timetext.Format(g.End)), g.Reason, g.Backfilled}
		})
}
