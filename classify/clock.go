package classify

import (
	"slices"

	"github.com/reactions/reactions/corpus"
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
func findHours(counts *[weekHours]int) (rates [weekHours]float64) {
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

// countVisits counts the distinct pairs of a person and an hour, by hour of the week.
// Taking one such hour at a time keeps the set small enough for the processor's cache.
func countVisits(room *Room) (counts [weekHours]int) {
	var ends [weekHours]int
	room.eachAct(func(_ corpus.Name, hour int64) { ends[hour%weekHours]++ })
	total := 0
	for h, n := range ends {
		ends[h] = total
		total += n
	}
	visits := make([]visit, total)
	room.eachAct(func(person corpus.Name, hour int64) {
		visits[ends[hour%weekHours]] = visit{person, int32(hour / weekHours)}
		ends[hour%weekHours]++
	})
	var known scratch.Map[uint64, bool]
	start := 0
	for h, end := range ends {
		known.Reset(end - start)
		for _, v := range visits[start:end] {
			counted := known.At(uint64(v.week)<<32 | uint64(v.person.Key()))
			counts[h] += oneIf(!*counted)
			*counted = true
		}
		start = end
	}
	return counts
}

// eachAct calls do for every message and standing, timed reaction that is not a bot's.
func (r *Room) eachAct(do func(person corpus.Name, hour int64)) {
	for p := range r.Places {
		m := p.Message
		if !m.Bot && m.At > 0 {
			do(m.User, int64(m.At/hourOfTime))
		}
		for i := range m.Reactions {
			if reaction := &m.Reactions[i]; !reaction.Bot && reaction.At > 0 && reaction.Standing() {
				do(reaction.User, int64(reaction.At/hourOfTime))
			}
		}
	}
}

// A clock runs fast in a room's busy hours, and slowly in its quiet ones.
type clock struct {
	rates  *[weekHours]float64
	before [weekHours + 1]float64 // its seconds from the start of the week to each hour
	pace   Pace                   // of the arrivals that feed the baseline, by this clock
}

func newClock(room *Room) *clock {
	c := &clock{rates: &room.Hours, pace: room.Pace.emptied()}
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
	start := (max(posted, 0) % (weekHours * hourOfTime)).Since(0)
	return min(c.read(start+seconds)-c.read(start), c.pace.Window())
}

// retime appends a verdict's arrivals, with their delays by the clock.
func (c *clock) retime(arrivals []Arrival, v *Verdict) []Arrival {
	arrivals = slices.Grow(arrivals, len(v.Arrivals))
	for _, a := range v.Arrivals {
		arrivals = append(arrivals, Arrival{c.delay(v.Message.At, a.Delay), a.Emoji})
	}
	return arrivals
}

// retest gives a cascade or stall-burst the burst test once more, on the clock.
func (c *clock) retest(v *Verdict) {
	if v.opts.Method != Paced || (v.TimingShape != Cascade && v.TimingShape != StallBurst) {
		return
	}
	window, tick := c.pace.Window(), v.opts.Resolution.Seconds()
	observed := window
	if v.Horizon < window {
		observed = v.Horizon - tick
	}
	retimed := Verdict{Arrivals: c.retime(nil, v), Horizon: min(window, tick+c.delay(v.Message.At, observed)), opts: v.opts}
	retimed.Pace = c.pace.without(retimed.Arrivals)
	retimed.horizonShare = retimed.Pace.Share(retimed.Horizon)
	v.ClockBurst = retimed.findBurst(retimed.expectedShares())
	v.WorkingHours = !v.ClockBurst.Found
}
