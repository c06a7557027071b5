package classify_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/simulate"
)

func describe(f *classify.Findings) (lines []string) {
	for _, v := range f.Verdicts {
		lines = append(lines, fmt.Sprint(v.Message.ID, v.Shape, v.TimingShape, v.Burst, v.KS, v.KSP, v.Burstiness, v.Provisional))
	}
	for _, twins := range f.Twins {
		lines = append(lines, twins.Quick.Message.ID+twins.Slow.Message.ID)
	}
	for _, ask := range f.Asks(classify.ReasonNoReply) {
		lines = append(lines, ask.Message.ID)
	}
	for _, a := range f.Rising {
		lines = append(lines, fmt.Sprint(a.Thread.ID, a.Recent, a.Before))
	}
	return lines
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}

func TestOrderAndShiftChangeNoVerdict(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(r *rapid.T) {
		seed, shift := rapid.Uint64().Draw(r, "seed"), corpus.Time(rapid.Int64Range(-2e15, 2e15).Draw(r, "shift"))
		opts := classify.DefaultOptions()
		opts.Method = rapid.SampledFrom([]classify.Method{classify.Paced, classify.Classic}).Draw(r, "method")
		want := describe(analyze(t, simulate.Corpus(1500, seed), opts))

		c, random := simulate.Corpus(1500, seed), rand.New(rand.NewPCG(seed, 1))
		move := func(times ...*corpus.Time) {
			for _, at := range times {
				if *at != 0 {
					*at += shift
				}
			}
		}
		shuffle(random, c.Rooms)
		for i := range c.Rooms {
			room := &c.Rooms[i]
			move(&room.FetchedAt)
			for j := range room.Gaps {
				move(&room.Gaps[j].Start, &room.Gaps[j].End)
			}
			shuffle(random, room.Threads)
			for j := range room.Threads {
				thread := &room.Threads[j]
				move(&thread.LockedAt, &thread.ClosedAt, &thread.AnsweredAt)
				shuffle(random, thread.Messages)
				for k := range thread.Messages {
					m := &thread.Messages[k]
					move(&m.At)
					for l := range m.Reactions {
						move(&m.Reactions[l].At, &m.Reactions[l].RemovedAt)
					}
				}
			}
		}
		if got := describe(analyze(t, c, opts)); len(want) == 0 || !slices.Equal(got, want) {
			r.Fatalf("got %v, want %v", got, want)
		}
	})
}

// burstRate returns how often messages of n arrivals are called a burst, in a
// room of independent readers whose median delay is 3 h. With planted, three
// quarters of each tested message's readers come within one minute.
func burstRate(t *testing.T, method classify.Method, n int, planted bool) float64 {
	const trials = 1000
	random := rand.New(rand.NewPCG(7, uint64(n)))
	readers := func(n int) (delays []float64) {
		for len(delays) < n {
			if delay := math.Round(3 * hour * math.Exp(2.5*random.NormFloat64())); delay <= 48*hour {
				delays = append(delays, delay)
			}
		}
		return delays
	}
	opts, bursts := classify.DefaultOptions(), 0
	opts.Method = method
	var history []corpus.Thread
	for i := range 500 {
		history = append(history, issue(fmt.Sprint(i), thumbs(readers(6)...)...))
	}
	pace := analyzeRooms(t, room(history...)).Rooms[0].Pace
	for range trials {
		delays := readers(n)
		for i, start := 0, delays[0]; planted && i < max(4, 3*n/4); i++ {
			delays[i] = min(start+math.Round(60*random.Float64()), 48*hour)
		}
		slices.Sort(delays)
		v, err := classify.Judge(&issue("t", thumbs(delays...)...).Messages[0], pace, opts.Window, opts)
		if err != nil {
			t.Fatal(err)
		}
		if v.Shape == classify.Cascade || v.Shape == classify.StallBurst {
			bursts++
		}
	}
	return float64(bursts) / trials
}

func TestCalibration(t *testing.T) {
	for _, n := range []int{4, 8, 40, 150} {
		alarms, found := burstRate(t, classify.Paced, n, false), burstRate(t, classify.Paced, n, true)
		t.Logf("n = %d: paced false alarms %.3f, planted bursts found %.3f; classic false alarms %.3f",
			n, alarms, found, burstRate(t, classify.Classic, n, false))
		if alarms > 0.05 || found <= 0.95 {
			t.Errorf("n = %d: %v false alarms, and %v of planted bursts found", n, alarms, found)
		}
	}
}

func TestMedianDelayIsTheMiddleOfTheSortedDelays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		delays := make([]float64, 1+random.IntN(12))
		for i := range delays {
			// Half are powers of two, which are the edges of the pace's bins.
			delays[i] = float64(int(1)<<random.IntN(17) + random.IntN(2)*random.IntN(100))
		}
		got := analyzeRooms(t, room(issue("1", thumbs(delays...)...))).Rooms[0].MedianDelay
		slices.Sort(delays)
		expectNear(t, fmt.Sprint("median of ", delays), got, (delays[(len(delays)-1)/2]+delays[len(delays)/2])/2)
	}
}
