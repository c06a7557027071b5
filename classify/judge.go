package classify

import (
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// A baseline gathers a room's pace, by real time and by the room's clock.
type baseline struct {
	room    *Room
	clock   *clock
	delays  []float64
	retimed []Arrival // reused
}

func (b *baseline) feed(v *Verdict) {
	v.inBaseline = true
	b.room.Pace.count(v.Arrivals, 1)
	for _, a := range v.Arrivals {
		b.delays = append(b.delays, a.Delay)
	}
	b.retimed = b.clock.retime(b.retimed[:0], v)
	b.clock.pace.count(b.retimed, 1)
}

// gather feeds the baseline from every message, and returns those that may have enough arrivals for a shape.
func (b *baseline) gather(repairs *corpus.Repairs) (candidates []*Verdict) {
	room, opts := b.room, &b.room.rules.Options
	var people personMap
	var nearGaps []*Verdict
	var small Verdict // stands in turn for each of the many messages that nothing keeps
	for p := range room.Places {
		if len(p.Message.Reactions) == 0 {
			continue
		}
		v := &small
		isCandidate := len(p.Message.Reactions) >= opts.Thresholds.MinArrivals
		if isCandidate || room.gaps.touches(p.Message.At, opts.Window.Seconds()) {
			v = new(Verdict)
		}
		*v = Verdict{Place: p, Arrivals: v.Arrivals[:0], opts: opts}
		early := v.collectPaced(&people)
		if opts.Method == Paced {
			repairs.Add("reactions dated before their message left out of its shape", early, p.Message.ID)
		}
		v.setHorizon(room.AsOf.Since(p.Message.At), p.Thread.LockedAt)
		switch {
		case p.Message.Incomplete:
		case room.gaps.touches(p.Message.At, v.Horizon):
			nearGaps = append(nearGaps, v)
		default:
			b.feed(v)
		}
		if isCandidate {
			candidates = append(candidates, v)
		}
	}
	// Gaps are weighed by the pace of the messages that no gap touched.
	for _, v := range nearGaps {
		v.DarkShare = room.gaps.share(v.Message.At, v.Horizon, room.Pace)
	}
	for _, v := range nearGaps {
		if v.DarkShare <= opts.Thresholds.MaxDarkShare {
			b.feed(v)
		} else {
			room.past.unseen[v.Message] = true
		}
	}
	return candidates
}

// judgeMessages builds the room's baseline and judges each message against it.
func (r *Room) judgeMessages(repairs *corpus.Repairs) {
	b := baseline{room: r, clock: newClock(r), delays: make([]float64, 0, r.Totals.Timed)}
	candidates := b.gather(repairs)
	r.MedianDelay = r.Pace.median(b.delays)
	parallel.Chunks(candidates, 256, func(_ int, verdicts []*Verdict) {
		for _, v := range verdicts {
			v.Pace = r.Pace
			if v.inBaseline {
				v.Pace = r.Pace.without(v.Arrivals)
			}
			v.judge()
			b.clock.retest(v)
		}
	})
	r.Verdicts = slices.DeleteFunc(candidates, func(v *Verdict) bool { return v.Shape == Forming })
}

func (r *Room) summarizeVerdicts() {
	r.Totals.Shapes = map[Shape]int{}
	r.Totals.Forming = r.Totals.Messages - len(r.Verdicts)
	var latencies []float64
	for _, v := range r.Verdicts {
		r.Totals.Shapes[v.Shape]++
		if v.Shaped() {
			r.Totals.Shaped++
			latencies = append(latencies, v.Latency)
		}
	}
	r.MedianLatency = stats.Median(latencies)
}

// A ShapeSummary describes a set of verdicts, usually those with one shape.
type ShapeSummary struct {
	Messages                  int
	MedianLatency, MedianSpan float64 // seconds
}

// Summarize returns the typical timing of the given verdicts.
func Summarize(verdicts []*Verdict) ShapeSummary {
	latencies, spans := make([]float64, len(verdicts)), make([]float64, len(verdicts))
	for i, v := range verdicts {
		latencies[i] = v.Latency
		spans[i] = v.Span
	}
	return ShapeSummary{len(verdicts), stats.Median(latencies), stats.Median(spans)}
}
