package render

import (
	"slices"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const week = 7 * 24 * time.Hour

// A period is a span, back from a room's as-of time, by which a reader can filter.
type period struct {
	ID, Name string // "30d", as in the address and in --period; "30 days"
	length   time.Duration
}

// periods are the usual ones and the site's own, the shortest first.
func (b *builder) periods() []period {
	const day = 24 * time.Hour
	lengths := []time.Duration{week, 30 * day, 90 * day, 365 * day, report.PeriodOf(b.Findings).Length}
	slices.Sort(lengths)
	return lists.Map(slices.Compact(lengths), func(length time.Duration) period {
		return period{shortDuration(length), words.Duration(length.Seconds()), length}
	})
}

func (p period) start(r *classify.Room) corpus.Time { return r.AsOf.Add(-p.length) }

// reaches is false for a room whose data ended before the site's period began. Its last days are no news.
func (b *builder) reaches(p period, r *classify.Room) bool { return r.AsOf > b.AsOf.Add(-p.length) }

// withinColumn lists the periods that hold an item's time, so that the choice of one filters by it.
func (b *builder) withinColumn(name string, menus threadMenus, when func(report.Item) corpus.Time) itemColumn {
	return itemColumn{heading{Name: name, Filter: newMenu("period", "", "")}, func(i report.Item) cell {
		holding := lists.Filter(menus.Periods, func(p period) bool { return b.reaches(p, i.Room) && when(i) > p.start(i.Room) })
		return plain(lists.Map(holding, func(p period) string { return p.ID }))
	}}
}
