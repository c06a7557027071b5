package classify

import (
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
	"github.com/reactions/reactions/internal/base/scratch"
)

const (
	weekHours = 7 * 24
	// Times count from a Monday's midnight, so whole hours of them fall in step with the week.
	hourOfTime corpus.Time = 3600 * 1e6
)

// A visit is one person's presence in one week, at a given hour of it.
type visit struct {
	person corpus.Name
	week   int32
}

// findHours returns how busy each hour of the room's week is, with a mean of 1. Each is drawn
// towards the same hour of the other days, and that towards an even day, so a new room has a flat clock.
func findHours(counts []int) []float64 {
	rates := make([]float64, weekHours)
	var total float64
	var byHourOfDay [24]float64
	for h, n := range counts {
		total += float64(n)
		byHourOfDay[h%24] += float64(n)
	}
	for h, n := range counts {
		shareOfDay := (1 + byHourOfDay[h%24]) / (total + 24)
		rates[h] = weekHours * (float64(n) + 24*shareOfDay) / (total + weekHours)
	}
	return rates
}

// A visitList holds some threads' visits by hour of the week, with repeats.
type visitList struct {
	visits []visit
	starts [weekHours + 1]int32
}

func listVisits(threads []corpus.Thread) (l visitList) {
	ends := l.starts[:weekHours]
	eachAct(threads, func(_ corpus.Name, hour uint64) { ends[hour%weekHours]++ })
	for h := range ends {
		l.starts[h+1] += l.starts[h]
	}
	l.visits = make([]visit, l.starts[weekHours])
	// Each hour fills from its end, which leaves the mark at its start.
	eachAct(threads, func(person corpus.Name, hour uint64) {
		ends[hour%weekHours]--
		l.visits[ends[hour%weekHours]] = visit{person, int32(hour / weekHours)}
	})
	return l
}

func (l *visitList) in(hour int) []visit { return l.visits[l.starts[hour]:l.starts[hour+1]] }

// countVisits counts the distinct pairs of a person and an hour, by hour of the week.
// Taking one such hour at a time keeps the set small enough for the processor's cache.
func countVisits(parts []census) []int {
	const hoursAtOnce = weekHours / 4
	counts := make([]int, weekHours)
	parallel.Chunks(counts, hoursAtOnce, func(chunk int, counts []int) {
		var known scratch.Map[uint64, bool]
		for h := range counts {
			hour, size := chunk*hoursAtOnce+h, 0
			for i := range parts {
				size += len(parts[i].visits.in(hour))
			}
			known.Reset(size)
			for i := range parts {
				for _, v := range parts[i].visits.in(hour) {
					counted := known.At(uint64(v.week)<<32 | uint64(v.person.Key()))
					counts[h] += oneIf(!*counted)
					*counted = true
				}
			}
		}
	})
	return counts
}

// eachAct calls do for every message and standing, timed reaction that is not a bot's.
func eachAct(threads []corpus.Thread, do func(person corpus.Name, hour uint64)) {
	for i := range threads {
		for j := range threads[i].Messages {
			m := &threads[i].Messages[j]
			if !m.Bot && m.At > 0 {
				do(m.User, uint64(m.At/hourOfTime))
			}
			for k := range m.Reactions {
				if r := &m.Reactions[k]; !r.Bot && r.At > 0 && r.Standing() {
					do(r.User, uint64(r.At/hourOfTime))
				}
			}
		}
	}
}

// A clock runs fast in a room's busy hours, and slowly in its quiet ones.
type clock struct {
	rates  []float64
	before [weekHours + 1]float64 // its seconds from the start of the week to each hour
	pace   Pace                   // of the arrivals that feed the baseline, by this clock
}

func newClock(room *Room) *clock {
	c := &clock{rates: room.Hours, pace: room.Pace.emptied()}
	for h, rate := range room.Hours {
		c.before[h+1] = c.before[h] + 3600*rate
	}
	return c
}

// read returns the clock's seconds at some real seconds after the start of a week.
func (c *clock) read(seconds float64) float64 {
	hours := int(seconds / 3600)
	h := hours % weekHours
	return float64(hours/weekHours)*c.before[weekHours] + c.before[h] + (seconds-3600*float64(hours))*c.rates[h]
}

// delay returns the clock's seconds from posted to some real seconds later.
func (c *clock) delay(posted corpus.Time, seconds float64) float64 {
	start := intoWeek(posted)
	return min(c.read(start+seconds)-c.read(start), c.pace.Window())
}

func intoWeek(t corpus.Time) (seconds float64) {
	return (max(t, 0) % (weekHours * hourOfTime)).Since(0)
}

// retime appends a verdict's arrivals, with their delays by the clock.
func (c *clock) retime(arrivals []Arrival, v *Verdict) []Arrival {
	arrivals = slices.Grow(arrivals, len(v.Arrivals))
	start := intoWeek(v.Message.At)
	posted, window := c.read(start), c.pace.Window()
	for _, a := range v.Arrivals {
		arrivals = append(arrivals, Arrival{min(c.read(start+a.Delay)-posted, window), a.Emoji})
	}
	return arrivals
}

// retest gives a cascade or stall-burst the burst test once more, on the clock.
func (c *clock) retest(v *Verdict, w *workspace) {
	if v.opts.Method != Paced || (v.TimingShape != Cascade && v.TimingShape != StallBurst) {
		return
	}
	window, tick := c.pace.Window(), v.opts.Resolution.Seconds()
	observed := window
	if v.Horizon < window {
		observed = v.Horizon - tick
	}
	w.arrivals = c.retime(w.arrivals[:0], v)
	retimed := Verdict{Arrivals: w.arrivals, Horizon: min(window, tick+c.delay(v.Message.At, observed)), opts: v.opts}
	retimed.Pace = c.pace.without(retimed.Arrivals)
	retimed.horizonShare = retimed.Pace.Share(retimed.Horizon)
	v.ClockBurst = retimed.findBurst(retimed.expectedShares(w))
	v.WorkingHours = !v.ClockBurst.Found
}
