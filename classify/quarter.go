package classify

import (
	"strconv"
	"time"

	"github.com/reactions/reactions/corpus"
)

// A Quarter is three months of the calendar in UTC, counted from year 0.
type Quarter int

// QuarterOf returns the one that holds a time.
func QuarterOf(t corpus.Time) Quarter { return Quarter(quarterOf(t)) }

// Start returns its first instant.
func (q Quarter) Start() corpus.Time {
	return corpus.TimeOf(time.Date(int(q)/4, time.Month(q%4*3+1), 1, 0, 0, 0, 0, time.UTC))
}

// End returns the first instant of the next.
func (q Quarter) End() corpus.Time { return (q + 1).Start() }

// String returns its name, such as "2026-Q1".
func (q Quarter) String() string { return strconv.Itoa(int(q)/4) + "-Q" + strconv.Itoa(int(q)%4+1) }

// wholeQuarters returns the room's quarters that were read from their start, up to the one that is running.
func (r *Room) wholeQuarters() (quarters []Quarter) {
	for q := QuarterOf(r.WholeFrom()); r.First != 0 && q.Start() < r.AsOf; q++ {
		if r.Whole.Holds(q.Start()) {
			quarters = append(quarters, q)
		}
	}
	return quarters
}

// voters returns the people behind a want's votes, but for those known only as a count. The list lasts until the poll's next use.
func (p *poll) voters(w *Want) []participant {
	p.take(w.Place, w.Duplicates)
	voters := p.people[:0]
	for _, person := range p.people {
		if person.voted {
			voters = append(voters, person)
		}
	}
	return voters
}

// haveTimes reports whether enough of some votes have times to say when demand came. In data
// that holds no timed reaction, the me-toos have times, but they are not the demand.
func (r *Room) haveTimes(wants []*Want) bool {
	var votes, timed int
	for _, w := range wants {
		votes += w.Votes - w.Upvotes
		timed += len(w.Times)
	}
	return r.Totals.Timed > 0 && timed > 0 && float64(votes-timed) <= r.rules.Thresholds.MaxDarkShare*float64(votes)
}
