package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
)

var splits = &Kind{
	ID: "splits", Title: "Splits", Question: Disagree, Shown: 2, Method: "shapes", Table: MessagesTable,
	About:    "Messages that divided those who reacted first, but too few people, or too briefly, to be contested.",
	NextStep: GuideTo(classify.Split).NextStep,

	headline: counted("thread", "divided its first readers"),
	items:    splitItems,
}

var bursts = &Kind{
	ID: "bursts", Title: "Unusual bursts", Question: Timing, Shown: 2, Method: "shapes", Table: MessagesTable,
	About:    "Recent cascades and stall-bursts that the room’s working hours do not explain.",
	NextStep: "Treat a burst as a prompt to look: a shared link makes one too.",

	headline: counted("thread", "drew an unusual burst"),
	items:    burstItems,
	note: func(f *classify.Findings) string {
		recent := lists.Count(f.Verdicts, func(v *classify.Verdict) bool { return v.Shaped() && isRecent(v, f) })
		return fmt.Sprintf("From the last %d days. %s", burstDays(f), DescribeChance(f.Options, recent))
	},
}

// hasStance matters because a stance outranks a shape: a burst of 👎 is not agreement.
func hasStance(p classify.Place) bool {
	stance, _ := p.Stance()
	return stance != ""
}

func verdictItem(v *classify.Verdict) Item {
	return Item{
		Place: v.Place, Label: string(v.Shape), People: len(v.Arrivals), Marks: VerdictMarks(v), Evidence: v,
		Since: v.LastArrival(), Changed: v.LastArrival(), reason: v.Explanation, step: GuideTo(v.Shape).NextStep,
	}
}

func splitItems(f *classify.Findings) []Item {
	var items []Item
	for _, d := range f.Disputes {
		item := Item{
			Place: d.Place, Label: "opposed", People: d.Sides.For + d.Sides.Against, Marks: []string{"no times"}, Evidence: d,
			Since: d.Message.At, Changed: d.Message.At, reason: func() string { return describeSides(d.Sides) + "." },
		}
		if d.Split != nil {
			item = verdictItem(d.Split)
		} else if !d.Opposed {
			continue
		}
		item.Notable = d.Stance == ""
		item.Past = item.Thread.Closed() && !isCurrent(item.Room, item.Since)
		items = append(items, item)
	}
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(b.Message.At, a.Message.At) })
	return items
}

func burstDays(f *classify.Findings) int {
	return max(f.Options.Thresholds.BurstDays, int(f.Options.Period/day))
}

func isRecent(v *classify.Verdict, f *classify.Findings) bool {
	return age(v.Place) < (time.Duration(burstDays(f)) * day).Seconds()
}

func burstItems(f *classify.Findings) []Item {
	return lists.Map(NewestFirst(lists.Filter(f.Verdicts, IsBurst)), func(v *classify.Verdict) Item {
		item := verdictItem(v)
		item.Notable = isRecent(v, f) && !v.WorkingHours && !v.Announcement() && !hasStance(v.Place)
		return item
	})
}
