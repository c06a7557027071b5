package ask

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

// rising has a tool of its own, since its period is part of the comparison.
func (c *call) rising() error {
	var activity []*classify.Activity
	recent := 0
	for _, a := range c.Findings.Activity {
		if c.concerns(a.Place) {
			during := a.During(c.period.bounds(a.Room.AsOf))
			activity = append(activity, during)
			recent += during.Recent
		}
	}
	rising, closed := classify.Rising(activity), c.Findings.ClosedGaining(activity)
	if t := c.totals(); t.Timed == 0 && t.Reactions > 0 {
		c.sayf("These reactions have no times, so nothing can be said of what is rising.")
	} else {
		c.sayf("Threads%s gained %s %s.", c.where(), words.Count(recent, "reaction"), c.period.describe(c.rooms))
		c.sayf("%s gained more than in the same length of time before.", words.Count(len(rising), "thread"))
	}
	if dark := lists.Filter(c.rooms, c.hasGap); len(dark) > 0 {
		c.sayf("The recorder of %s was not listening for part of that time, so its counts may be low.", roomTitles(dark))
	}
	if n := len(closed); n > 0 {
		are := words.Agree(n, "is", "are")
		c.sayf("%s %s still gaining reactions, and %s listed last.", words.Count(n, "closed thread"), are, are)
	}
	fields := placeFields(report.RisingFields().Only("state", "recent", "before", "people")...)
	list(c, slices.Concat(rising, closed), fields, "gained,before,people,thread,evidence", func(a *classify.Activity) []any {
		text := title(a.Place)
		if a.Thread.Closed() {
			text += " (" + a.Thread.State + ")"
		}
		return []any{a.Recent, a.Before, a.People, text, evidence(a.Place)}
	})
	return nil
}

// hasGap reports whether a recording gap touches the call's period, or the one before.
func (c *call) hasGap(room *classify.Room) bool {
	after, upTo := c.period.bounds(room.AsOf)
	return slices.ContainsFunc(room.Gaps, func(g corpus.Gap) bool {
		return after < upTo && g.Start < upTo && cmp.Or(g.End, upTo) > after-(upTo-after)
	})
}
