package classify

import (
	"slices"
	"time"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/scratch"
)

// A Shape names the way in which a message's reactions arrived.
type Shape string

// The shapes, and the two reasons for having none.
const (
	Cascade    Shape = "cascade"     // most people reacted early and close together
	StallBurst Shape = "stall-burst" // a long silence, then most people at once
	Trickle    Shape = "trickle"     // arrivals fit the usual pace
	Split      Shape = "split"       // opposed reactions, whatever their timing
	Mixed      Shape = "mixed"       // unusual timing that fits no other shape

	Forming    Shape = "forming"    // too few arrivals to say
	Unobserved Shape = "unobserved" // arrivals may be missing
)

// An Arrival is a reaction that the method counts.
type Arrival struct {
	Delay float64 // seconds after the message
	Emoji corpus.Name
}

// A Verdict is one message's shape, with the numbers that decided it. The
// figures are zero while the message is [Forming].
type Verdict struct {
	Place
	Shape       Shape
	TimingShape Shape     // what Shape would be if nobody were opposed
	Arrivals    []Arrival // in order
	Tail        int       // reactions after the window

	Latency, Span         float64 // seconds to the first arrival, and from it to the last
	MeanPosition          float64 // of the arrivals within the span, from 0 to 1
	Burstiness            float64 // Goh and Barabási: −1 is regular, 0 random, 1 bursty
	SmallSampleBurstiness float64 // Kim and Jo's form of it
	FollowedFirst         float64 // the share of later arrivals with the first one's emoji
	FollowChance          float64 // what shuffled order would give

	Burst Burst   // paced only
	KS    float64 // the largest distance between observed and expected shares
	KSP   float64 // the chance of so large a distance; paced only
	Sides Sides

	Pace         Pace    // of the room's other messages
	Horizon      float64 // the seconds of the window in which reactions could arrive
	Provisional  bool    // the window was still open
	ThinBaseline bool    // the pace rests on few arrivals; paced only
	DarkShare    float64 // of the expected arrivals, how many gaps may have hidden

	// ClockBurst is the burst test made again on the room's clock, which runs slowly while the
	// room sleeps. Its Size is 0 unless an analysis by the paced method found a cascade or stall-burst.
	ClockBurst Burst
	// WorkingHours says that there is no burst on that clock, so the room's hours explain the shape.
	WorkingHours bool

	opts         *Options
	horizonShare float64
	firstMover   corpus.Name
	inBaseline   bool
	isCandidate  bool
}

// A Burst is the tightest run that holds most of a message's arrivals.
type Burst struct {
	Start, Size int     // the run is Arrivals[Start : Start+Size]
	Width       float64 // the share of arrivals that the room's pace gives that stretch
	P           float64 // the chance of so tight a run among independent readers
	Found       bool    // it passes the test
}

// Shaped reports whether the message has one of the five shapes.
func (v *Verdict) Shaped() bool { return v.Shape != Forming && v.Shape != Unobserved }

// LastArrival returns the time of the last arrival, or the message's if there is none.
func (v *Verdict) LastArrival() corpus.Time {
	return v.Message.At.Add(time.Duration((v.Latency + v.Span) * float64(time.Second)))
}

// Method returns the method that gave the verdict.
func (v *Verdict) Method() Method { return v.opts.Method }

// Judge returns the verdict on one message, with its reactions in time order,
// after it has been observed for the given time in a room with the given pace.
// The pace must have the options' window. The verdict's Room and Thread are nil.
func Judge(m *corpus.Message, pace Pace, observed time.Duration, opts Options) (*Verdict, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	v := &Verdict{Place: Place{Message: m}, Pace: pace, opts: &opts}
	v.collectPaced(new(personMap))
	v.setHorizon(max(observed.Seconds(), 0), 0)
	v.judge(new(workspace))
	return v, nil
}

func (v *Verdict) setHorizon(age float64, lockedAt corpus.Time) {
	window := v.opts.Window.Seconds()
	v.Provisional = age < window
	// A lock that reactions came after did not stop them.
	if open := lockedAt.Since(v.Message.At); lockedAt != 0 && open >= 0 &&
		(len(v.Arrivals) == 0 || open >= v.Arrivals[len(v.Arrivals)-1].Delay) {
		age = open
		v.Provisional = false
	}
	v.Horizon = min(window, v.opts.Resolution.Seconds()+age)
}

// A workspace is the memory that is reused from verdict to verdict.
type workspace struct {
	numbers  []float64
	arrivals []Arrival
	uses     scratch.Map[uint32, int32] // by emoji
}

// floats returns a list that lasts until the next call.
func (w *workspace) floats(n int) []float64 {
	w.numbers = slices.Grow(w.numbers[:0], n)
	return w.numbers[:n]
}

// judge expects the paced arrivals, the pace and the horizon to be set.
func (v *Verdict) judge(w *workspace) {
	v.horizonShare = v.Pace.Share(v.Horizon)
	if v.opts.Method == Classic {
		v.collectClassic()
	}
	if len(v.Arrivals) < v.opts.Thresholds.MinArrivals {
		v.Shape = Forming
		v.TimingShape = Forming
		return
	}
	v.describe(w)
	if v.opts.Method == Classic {
		v.TimingShape = v.classicShape()
	} else {
		v.TimingShape = v.pacedShape(w)
	}
	switch {
	case v.Message.Incomplete || v.DarkShare > v.opts.Thresholds.MaxDarkShare:
		v.Shape = Unobserved
		v.TimingShape = Unobserved
	case v.Sides.opposed(v.opts):
		v.Shape = Split
	default:
		v.Shape = v.TimingShape
	}
}

// describe works out the figures that both methods report.
func (v *Verdict) describe(w *workspace) {
	n, first := len(v.Arrivals), v.Arrivals[0]
	v.Latency = first.Delay
	v.Span = v.Arrivals[n-1].Delay - first.Delay
	gaps := w.floats(n - 1)
	for i := range gaps {
		gaps[i] = v.Arrivals[i+1].Delay - v.Arrivals[i].Delay
		v.MeanPosition += v.position(i + 1)
	}
	v.MeanPosition /= float64(n)
	v.Burstiness, v.SmallSampleBurstiness = stats.Burstiness(gaps)

	matchingPairs := 0.0
	w.uses.Reset(n)
	for _, a := range v.Arrivals {
		uses := w.uses.At(a.Emoji.Key())
		matchingPairs += 2 * float64(*uses)
		*uses++
	}
	v.FollowedFirst = float64(*w.uses.At(first.Emoji.Key())-1) / float64(n-1)
	v.FollowChance = matchingPairs / (float64(n) * float64(n-1))
}

// position places arrival i within the span, from 0 to 1.
func (v *Verdict) position(i int) float64 {
	if v.Span == 0 {
		return 0
	}
	return (v.Arrivals[i].Delay - v.Latency) / v.Span
}

// Expected returns the share of arrivals that the method expects within the
// given seconds: the room's pace if paced, and an even spread if classic.
func (v *Verdict) Expected(delay float64) float64 {
	if v.opts.Method == Paced {
		return v.Pace.Share(min(delay, v.Horizon)) / v.horizonShare
	}
	if v.Span == 0 {
		return float64(oneIf(len(v.Arrivals) > 0 && delay >= v.Arrivals[0].Delay))
	}
	return min(max((delay-v.Latency)/v.Span, 0), 1)
}

// inWindow returns a reaction's delay, and whether it is standing, timed and in time.
func (v *Verdict) inWindow(r *corpus.Reaction) (delay float64, ok bool) {
	return r.At.Since(v.Message.At), r.Standing() && r.Timed() && r.At <= v.Message.At.Add(v.opts.Window)
}

// Counts reports whether the method reads r, one of the message's reactions.
// The paced method reads a person's later reactions only to see their side.
func (v *Verdict) Counts(r *corpus.Reaction) bool {
	delay, ok := v.inWindow(r)
	return ok && (v.opts.Method == Classic || (delay >= -clockSkew && v.Message.FromAudience(r)))
}
