package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
)

// A MeasureEntry words one measure of a room's history.
type MeasureEntry struct {
	Title   string
	Subject string // starts a sentence
	Counted string // the noun for an estimate's N
	Format  func(float64) string
	IsTime  bool
}

// MeasureOf returns the words for a series of a room.
func MeasureOf(r *classify.Room, s classify.Series) MeasureEntry {
	switch s.Measure {
	case classify.MessageRate:
		return MeasureEntry{"Messages a week", "Messages a week", "message", rate, false}
	case classify.ReactionRate:
		return MeasureEntry{"Reactions a week", "Reactions a week", "reaction", rate, false}
	case classify.ArrivalDelay:
		within := " within " + words.Duration(r.Pace.Window())
		return MeasureEntry{"Median delay of arrivals" + within, "The median delay of arrivals" + within, "arrival", words.Duration, true}
	case classify.ReplyWait:
		return MeasureEntry{"Median wait for a reply", "The median wait for a reply", "thread", words.Duration, true}
	case classify.TeamWait:
		return MeasureEntry{"Median wait for a maintainer", "The median wait for a maintainer", "thread", words.Duration, true}
	}
	title := EmojiLabel(s.Emoji) + " as a share of reactions"
	return MeasureEntry{title, title, "reaction", words.Percent, false}
}

func rate(perWeek float64) string {
	switch {
	case perWeek < 0.1:
		return words.Decimal(perWeek, 2)
	case perWeek < 10:
		return words.Decimal(perWeek, 1)
	}
	return words.Number(int(math.Round(perWeek)))
}

// Interval writes an estimate's 95% interval.
func (m MeasureEntry) Interval(e classify.Estimate) string {
	if math.IsInf(e.High, 1) {
		return m.Format(e.Low) + " or more"
	}
	return m.Format(e.Low) + " to " + m.Format(e.High)
}

// DescribeChange says what moved between two eras of a room's first timeline.
func DescribeChange(r *classify.Room, c classify.Change) string {
	return MeasureOf(r, c.Series).Subject + " " + DescribeMove(r, c)
}

// DescribeMove is [DescribeChange] without its subject: "rose from 2% in 2025 to 9% in 2026".
func DescribeMove(r *classify.Room, c classify.Change) string {
	format, eras := MeasureOf(r, c.Series).Format, r.Timelines()[0].Eras
	from, to, verb := c.Series.Points[c.From].Value, c.Series.Points[c.To].Value, "rose"
	if to < from {
		verb = "fell"
	}
	return fmt.Sprintf("%s from %s in %s to %s in %s", verb, format(from), eras[c.From].Label, format(to), eras[c.To].Label)
}

// DescribeDelays says how soon a room's people react: all of them, and those that its pace counts.
func DescribeDelays(r *classify.Room) string {
	all, window := r.Delays(), strings.Replace(words.Duration(r.Pace.Window()), " ", "\u00a0", 1)
	if all.Arrivals == 0 {
		return ""
	}
	if all.Arrivals == 1 {
		return "Its one arrival came " + words.Duration(all.Median) + " after the message."
	}
	text := fmt.Sprintf("Half of its %s came within %s of the message", words.Count(all.Arrivals, "arrival"), words.Duration(all.Median))
	switch all.Late {
	case 0:
		return text + ", and all within the " + window + " window."
	case all.Arrivals:
		return text + ", and none within the " + window + " window."
	}
	return fmt.Sprintf("%s. %s came after the %s window; of the others, half came within %s.",
		text, words.Percent(share(all.Late, all.Arrivals)), window, words.Duration(r.MedianDelay))
}

// WeeklyReactions writes the reactions of one of a room's weeks, as a floor where some went unseen.
func WeeklyReactions(r *classify.Room, i int) string {
	if i < 0 {
		return "0"
	}
	n := r.Weeks[i].Reactions
	switch partial := r.WeekCoverage()[i].Partial; {
	case partial && n == 0:
		return "unknown"
	case partial:
		return "at least " + words.Number(n)
	}
	return words.Number(n)
}

// Weekday names the day of an hour of a room's clock.
func Weekday(hour int) string { return time.Weekday((hour/24 + 1) % 7).String() }

// DescribeClock says when a room is busy, from its counts.
func DescribeClock(r *classify.Room) string {
	const stretch = 8
	var byStart [24]int
	var weekend, total int
	for h, n := range r.Visits {
		for back := range stretch {
			byStart[(h+24-back)%24] += n
		}
		if total += n; h >= 5*24 {
			weekend += n
		}
	}
	start, onWeekend := slices.Index(byStart[:], slices.Max(byStart[:])), "none"
	if weekend > 0 {
		onWeekend = words.Percent(share(weekend, total))
	}
	return fmt.Sprintf("%s of its activity falls in the %d hours from %02d:00 UTC, and %s on Saturday and Sunday",
		words.Percent(share(byStart[start], total)), stretch, start, onWeekend)
}

// Changes returns the differences between a room's eras that are more than chance.
func Changes(r *classify.Room) []classify.Change {
	if timelines := r.Timelines(); len(timelines) > 0 {
		return timelines[0].Changes
	}
	return nil
}
