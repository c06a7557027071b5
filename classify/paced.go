package classify

import (
	"math"
	"slices"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/internal/base/scratch"
)

const (
	smallestBurst = 4
	clockSkew     = 2.0 // seconds by which a reaction may seem to precede its message
	// Widths closer than this are a tie. Without it, rounding would pick the run.
	widthTolerance = 1e-14
)

// A personMap holds the sides that people took, by the keys of their names. It is reused from message to message.
type personMap = scratch.Map[uint32, side]

// collectPaced takes each person's first reaction, and counts the sides and the
// tail. It returns how many reactions were dated too far before the message.
func (v *Verdict) collectPaced(people *personMap) (early int) {
	people.Reset(len(v.Message.Reactions))
	for i := range v.Message.Reactions {
		r := &v.Message.Reactions[i]
		switch delay, ok := v.inWindow(r); {
		case !ok:
			v.Tail += oneIf(r.Standing() && r.Timed())
		case delay < -clockSkew:
			early++
		case v.Message.FromAudience(r) && v.Sides.count(people, r.User, sideOf(r.Emoji)):
			if len(v.Arrivals) == 0 {
				v.Arrivals = slices.Grow(v.Arrivals, len(v.Message.Reactions)-i)
				v.firstMover = r.User
			}
			v.Arrivals = append(v.Arrivals, Arrival{max(delay, 0), r.Emoji})
		}
	}
	return early
}

func (v *Verdict) pacedShape(w *workspace) Shape {
	t := v.opts.Thresholds
	v.ThinBaseline = v.Pace.Arrivals() < t.ThinBaseline
	n := float64(len(v.Arrivals))
	expected := v.expectedShares(w)
	for i := range expected {
		v.KS = max(v.KS, float64(i+1)/n-expected[i], expected[i]-float64(i)/n)
	}
	v.KSP = stats.KSPValue(v.KS, len(v.Arrivals))
	v.Burst = v.findBurst(expected)

	switch {
	case v.Burst.Found && v.burstIsEarly():
		return Cascade
	case v.Burst.Found && v.burstIsSudden():
		return StallBurst
	case !v.Burst.Found && v.KSP >= t.Significance:
		return Trickle
	}
	return Mixed
}

// expectedShares places each arrival by the room's pace, from 0 to 1.
func (v *Verdict) expectedShares(w *workspace) []float64 {
	expected := w.floats(len(v.Arrivals))
	for i, a := range v.Arrivals {
		expected[i] = v.Expected(a.Delay)
	}
	return expected
}

// findBurst is the scan statistic of Naus (1965), with time measured by the room's pace.
func (v *Verdict) findBurst(expected []float64) Burst {
	n := len(v.Arrivals)
	b := Burst{Size: v.burstSize(), Width: math.Inf(1)}
	for i := 0; i+b.Size <= n; i++ {
		end := v.Arrivals[i+b.Size-1].Delay + v.opts.Resolution.Seconds()
		if width := v.Expected(end) - expected[i]; width < b.Width-widthTolerance {
			b.Start = i
			b.Width = width
		}
	}
	b.Width = max(b.Width, 1e-12)
	b.P = stats.ScanPValue(b.Size, n, b.Width)
	b.Found = b.P < v.opts.Thresholds.Significance && b.Width <= v.widestBurst()
	return b
}

func (v *Verdict) burstSize() int { return max(smallestBurst, len(v.Arrivals)/2+1) }

// widestBurst asks that a burst be at least twice as dense as the usual pace.
func (v *Verdict) widestBurst() float64 { return float64(v.burstSize()) / float64(2*len(v.Arrivals)) }

// BurstTimes returns the delays of the first and last arrivals of the tightest
// run. Both are 0 where the method looks for none.
func (v *Verdict) BurstTimes() (start, end float64) {
	if v.Burst.Size == 0 {
		return 0, 0
	}
	return v.Arrivals[v.Burst.Start].Delay, v.Arrivals[v.Burst.Start+v.Burst.Size-1].Delay
}

func (v *Verdict) burstIsEarly() bool {
	start, _ := v.BurstTimes()
	return v.Pace.Share(start) < 0.5
}

func (v *Verdict) burstIsSudden() bool {
	start, end := v.BurstTimes()
	return end-start <= start/4
}
