package render

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

// With fewer messages and timed reactions than hours in a week, a clock shows little but chance.
const leastForClock = 168

type clockView struct {
	Headline string
	Chart    chart.Chart
	Days     []string
	Visits   [24][7]int
}

// newClockView returns nil where there is too little to draw.
func newClockView(r *classify.Room) *clockView {
	if r.Totals.Messages+r.Totals.Timed < leastForClock {
		return nil
	}
	view := &clockView{Headline: report.DescribeClock(r), Chart: chart.Clock(r)}
	if view.Chart.Empty() {
		return nil
	}
	for h, n := range r.Visits {
		view.Visits[h%24][h/24] = n
		if h%24 == 0 {
			view.Days = append(view.Days, report.Weekday(h)[:3])
		}
	}
	return view
}
