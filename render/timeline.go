package render

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

const leastForHistory = 20 // messages

// A timelineView is a room's history in one unit.
type timelineView struct {
	*classify.Timeline
	Headline      string
	Habits, Emoji []seriesView
	Untimed       bool
}

type seriesView struct {
	chart.Series
	Tested  bool
	Changes []string
	Caveat  string
}

// newTimelineViews leaves out a unit in which the whole history is one era, and a series with one point.
func newTimelineViews(r *classify.Room) (views []timelineView) {
	if r.Totals.Messages < leastForHistory {
		return nil
	}
	for _, t := range r.Timelines() {
		if len(t.Eras) < 2 {
			continue
		}
		view := timelineView{Timeline: t}
		for _, era := range t.Eras {
			view.Untimed = view.Untimed || era.Untimed > 0
		}
		for _, s := range t.Series {
			series := seriesView{Series: chart.Series{MeasureEntry: report.MeasureOf(r, s), Series: s, Timeline: t}, Tested: t.Tested(s)}
			if isWait(s) && !knowsClosings(r) {
				series.Caveat = "The data does not say which threads closed, so one that closed with no reply counts as still waiting."
			}
			for _, c := range t.Changes {
				if c.Series.Measure == s.Measure && c.Series.Emoji == s.Emoji {
					series.Changes = append(series.Changes, "It "+report.DescribeMove(r, c)+".")
				}
			}
			switch {
			case lists.Count(s.Points, func(e classify.Estimate) bool { return e.Known }) < 2:
			case s.Measure == classify.EmojiShare:
				view.Emoji = append(view.Emoji, series)
			default:
				view.Habits = append(view.Habits, series)
			}
		}
		if len(view.All()) > 0 {
			view.Headline = view.headline(r)
			views = append(views, view)
		}
	}
	return views
}

func isWait(s classify.Series) bool {
	return s.Measure == classify.ReplyWait || s.Measure == classify.TeamWait
}

// knowsClosings is true of chat, where nothing closes.
func knowsClosings(r *classify.Room) bool {
	return slices.ContainsFunc(r.Threads, func(t corpus.Thread) bool { return t.State != "" || t.Kind == corpus.Chat })
}

// headline tells the latest change, and the clearest of those. One with a caveat leads only if it is alone.
func (v timelineView) headline(r *classify.Room) string {
	changes := v.Changes
	if sound := lists.Filter(changes, func(c classify.Change) bool { return !isWait(c.Series) }); len(sound) > 0 && !knowsClosings(r) {
		changes = sound
	}
	if len(changes) == 0 {
		return v.describeNoChange()
	}
	return report.DescribeChange(r, slices.MaxFunc(changes, func(a, b classify.Change) int {
		return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From), cmp.Compare(b.P, a.P))
	}))
}

// All returns every series that has a figure.
func (v timelineView) All() []seriesView { return slices.Concat(v.Habits, v.Emoji) }

// describeNoChange claims nothing of a chart that was not tested.
func (v timelineView) describeNoChange() string {
	all := v.All()
	tested := lists.Count(all, func(s seriesView) bool { return s.Tested })
	switch steps := "from " + v.Unit + " to " + v.Unit; tested {
	case 0:
		return "The room " + steps + ", with no test of change"
	case len(all):
		return "No change " + steps + " is established"
	}
	return fmt.Sprintf("%d of these %d measures could be tested, and no change is established there", tested, len(all))
}

// Key explains the marks of all its charts.
func (v timelineView) Key() template.HTML { return chart.Key(lists.Map(v.All(), seriesView.Chart)...) }
