package report

import (
	"slices"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// A Period is how far back "new" reaches, with the words for it.
type Period struct {
	Length time.Duration
	Name   string // "week", "30 days"
	Last   string // after "the": "week", "last 30 days"
	During string // "this week", "in the last 30 days"
	Before string // "the week before", "in the 30 days before"
}

// PeriodOf returns the period of an analysis.
func PeriodOf(f *classify.Findings) Period { return newPeriod(f.Options.Period) }

func lastDays(n int) Period { return newPeriod(time.Duration(n) * day) }

func newPeriod(length time.Duration) Period {
	name := words.Duration(length.Seconds())
	switch length {
	case week:
		return Period{length, "week", "week", "this week", "the week before"}
	case 365 * day:
		name = "year"
	}
	return Period{length, name, "last " + name, "in the last " + name, "in the " + name + " before"}
}

// In names the period as it applies to a room, whose data may end before the others'.
func (p Period) In(r *classify.Room) string {
	if isBehind(r) {
		return "in the " + p.Name + " to " + Date(r.AsOf)
	}
	return p.During
}

func isBehind(r *classify.Room) bool { return r.WeeksBehind > 0 }

// MissedIn reports whether a recorder missed part of the period.
func (p Period) MissedIn(r *classify.Room) bool {
	return slices.ContainsFunc(r.Gaps, func(g corpus.Gap) bool {
		return g.End == 0 || (g.End > r.AsOf.Add(-p.Length) && g.End.Since(g.Start) > 3600)
	})
}
