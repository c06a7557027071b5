package classify

import (
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// A baseline gathers the pace of some threads, by real time and by the room's clock.
type baseline struct {
	room            *Room
	clock           *clock
	pace, clockPace Pace
	candidates      []*Verdict // that may have enough arrivals for a shape
	nearGaps        []*Verdict // that are still to be fed
	otherDelays     []float64  // of the messages that were fed and are no candidates
	repairs         corpus.Repairs
	retimed         []Arrival // reused
}

// needsPace is true of a room with gaps too, since the pace says how much they may hide.
func (r *Room) needsPace() bool { return r.topics.has(OnShapes) || len(r.gaps) > 0 }

// findBaseline sets the room's pace and its clock's, if anything needs them. The room's hours must be known.
func findBaseline(room *Room, repairs *corpus.Repairs) *baseline {
	all := &baseline{room: room}
	if !room.needsPace() {
		return all
	}
	all.clock = newClock(room)
	all.pace, all.clockPace = room.Pace, all.clock.pace
	parts := parallel.Map(room.Threads, threadChunk, func(threads []corpus.Thread) *baseline {
		b := &baseline{room: room, clock: all.clock, pace: room.Pace.emptied(), clockPace: room.Pace.emptied()}
		b.read(threads)
		return b
	})
	for _, b := range parts {
		all.pace.add(b.pace)
		all.clockPace.add(b.clockPace)
		repairs.AddAll(b.repairs)
	}
	all.candidates = gather(parts, func(b *baseline) []*Verdict { return b.candidates })
	all.otherDelays = gather(parts, func(b *baseline) []float64 { return b.otherDelays })
	all.feedNearGaps(gather(parts, func(b *baseline) []*Verdict { return b.nearGaps }))
	if room.topics.has(OnHabits) {
		room.MedianDelay = room.Pace.median(all.delays)
	}
	return all
}

func (b *baseline) read(threads []corpus.Thread) {
	room, opts := b.room, &b.room.rules.Options
	var people personMap
	var v Verdict // stands in turn for each message, and is copied for those that are kept
	for i := range threads {
		t := &threads[i]
		judged := room.of(t).has(OnShapes)
		for j := range t.Messages {
			m := &t.Messages[j]
			if len(m.Reactions) == 0 {
				continue
			}
			v = Verdict{Place: Place{room, t, m}, Arrivals: v.Arrivals[:0], opts: opts}
			if early := v.collectPaced(&people); opts.Method == Paced {
				b.repairs.Add("reactions dated before their message left out of its shape", early, m.ID)
			}
			v.setHorizon(room.AsOf.Since(m.At), t.LockedAt)
			v.isCandidate = judged && (len(v.Arrivals) >= opts.Thresholds.MinArrivals ||
				(opts.Method == Classic && len(m.Reactions) >= opts.Thresholds.MinArrivals))
			b.take(&v)
		}
	}
}

// take copies the verdict if it must last.
func (b *baseline) take(v *Verdict) {
	nearGap := !v.Message.Incomplete && b.room.gaps.touches(v.Message.At, v.Horizon)
	if !v.Message.Incomplete && !nearGap {
		b.feed(v)
	}
	if !nearGap && !v.isCandidate {
		return
	}
	kept := new(*v)
	kept.Arrivals = slices.Clone(v.Arrivals)
	if nearGap {
		b.nearGaps = append(b.nearGaps, kept)
	}
	if v.isCandidate {
		b.candidates = append(b.candidates, kept)
	}
}

func (b *baseline) feed(v *Verdict) {
	v.inBaseline = true
	b.pace.count(v.Arrivals, 1)
	b.retimed = b.clock.retime(b.retimed[:0], v)
	b.clockPace.count(b.retimed, 1)
	for i := 0; i < len(v.Arrivals) && !v.isCandidate && b.room.topics.has(OnHabits); i++ {
		b.otherDelays = append(b.otherDelays, v.Arrivals[i].Delay)
	}
}

// feedNearGaps weighs gaps by the pace of the messages that no gap touched.
func (b *baseline) feedNearGaps(verdicts []*Verdict) {
	for _, v := range verdicts {
		v.DarkShare = b.room.gaps.share(v.Message.At, v.Horizon, b.pace)
	}
	for _, v := range verdicts {
		if v.DarkShare <= v.opts.Thresholds.MaxDarkShare {
			b.feed(v)
		} else {
			b.room.past.unseen[v.Message] = true
		}
	}
}

// delays yields those of every arrival that was fed.
func (b *baseline) delays(yield func(float64) bool) {
	for _, v := range b.candidates {
		for i := 0; i < len(v.Arrivals) && v.inBaseline; i++ {
			if !yield(v.Arrivals[i].Delay) {
				return
			}
		}
	}
	slices.Values(b.otherDelays)(yield)
}

// judge tests each candidate against the pace of the others, and returns those that are past forming.
func (b *baseline) judge() []*Verdict {
	parallel.Chunks(b.candidates, 256, func(_ int, verdicts []*Verdict) {
		var w workspace
		for _, v := range verdicts {
			v.Pace = b.pace
			if v.inBaseline {
				v.Pace = b.pace.without(v.Arrivals)
			}
			v.judge(&w)
			b.clock.retest(v, &w)
		}
	})
	return slices.DeleteFunc(b.candidates, func(v *Verdict) bool { return v.Shape == Forming })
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
