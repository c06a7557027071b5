package classify

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
)

// A market makes a year of votes in five areas. Threads' popularity is heavy-tailed, and
// each thread's own interest swings from one half-year to the next, so its votes cluster.
type market struct {
	threads  int     // in each area
	growth   float64 // of the whole project, from the first half-year to the second
	first    float64 // of the first area, on top of that
	viral    float64 // the share of threads that gain 30 times their usual votes in one half
	sweepers int     // people who vote on every thread of one area in one sitting
}

// areas returns one project's, tested. It makes the voters directly, so that thousands of projects take a moment.
func (m market) areas(random *rand.Rand, people []corpus.Name) []*Area {
	start := corpus.UnixMicro(0)
	room := &Room{Room: &corpus.Room{}, First: start, AsOf: start.Add(2 * trendSpan), Whole: Span{All: true}, rules: defaultRules()}
	areas, voters := []*Area{{Room: room}, {Room: room}, {Room: room}, {Room: room}, {Room: room}}, map[*Want][]participant{}
	vote := func(w *Want, person corpus.Name, halves float64) {
		at := start.Add(time.Duration(halves * float64(trendSpan)))
		voters[w], w.Latest = append(voters[w], participant{name: person, votedAt: at}), max(w.Latest, at)
	}
	var all []*Want
	for i := range len(areas) * m.threads {
		w, usual := &Want{Place: Place{room, &corpus.Thread{State: "closed"}, &corpus.Message{}}}, math.Exp(0.7+random.NormFloat64())
		rates := [2]float64{usual, usual * m.growth}
		if i < m.threads {
			rates[1] *= m.first
		}
		if random.Float64() < m.viral {
			rates[random.IntN(2)] *= 30
		}
		for half, rate := range rates {
			rate = min(rate*math.Exp(0.6*random.NormFloat64()), 300)
			for at := random.ExpFloat64() / rate; at < 1; at += random.ExpFloat64() / rate {
				vote(w, people[random.IntN(len(people))], float64(half)+at)
			}
		}
		all, areas[i/m.threads].wants = append(all, w), append(areas[i/m.threads].wants, w)
	}
	for _, sweeper := range people[:m.sweepers] {
		at := 2 * random.Float64()
		for _, w := range areas[random.IntN(len(areas))].wants {
			vote(w, sweeper, at)
		}
	}
	room.findTrends(areas, all, nil, voters)
	return areas
}

// run returns the shares of projects in which the first area was called rising, falling, any other area either, and any at all.
func (m market) run(projects int) (rising, falling, others, either float64) {
	random, people := rand.New(rand.NewPCG(7, uint64(m.threads))), make([]corpus.Name, 3000)
	for i := range people {
		people[i] = corpus.NameOf("p" + strconv.Itoa(i))
	}
	moves := func(a *Area) bool { return a.Trend.Direction == AreaRising || a.Trend.Direction == AreaFalling }
	share := func(holds bool) float64 { return float64(oneIf(holds)) / float64(projects) }
	for range projects {
		areas := m.areas(random, people)
		rising += share(areas[0].Trend.Direction == AreaRising)
		falling += share(areas[0].Trend.Direction == AreaFalling)
		others += share(slices.ContainsFunc(areas[1:], moves))
		either += share(slices.ContainsFunc(areas, moves))
	}
	return rising, falling, others, either
}

func TestAreasSeldomRiseOrFallByChance(t *testing.T) {
	for name, m := range map[string]market{
		"steady":           {threads: 20, growth: 1, first: 1},
		"small":            {threads: 7, growth: 1, first: 1},
		"tripling":         {threads: 20, growth: 3, first: 1},
		"shrinking":        {threads: 20, growth: 0.33, first: 1},
		"viral and swept":  {threads: 20, growth: 1, first: 1, viral: 0.05, sweepers: 6},
		"large and bigger": {threads: 50, growth: 2, first: 1, viral: 0.02, sweepers: 3},
	} {
		_, _, _, alarms := m.run(250)
		if t.Logf("%s: a false alarm in %.1f%% of projects", name, 100*alarms); alarms >= 0.05 {
			t.Errorf("%s: too many", name)
		}
	}
}

func TestAnAreaThatMovesIsFoundAndNoOtherIsBlamed(t *testing.T) {
	for _, c := range []struct {
		market
		least float64
	}{
		{market{threads: 20, growth: 1, first: 2}, 0.05},
		{market{threads: 20, growth: 1, first: 4}, 0.6},
		{market{threads: 20, growth: 1, first: 0.25}, 0.4},
		{market{threads: 50, growth: 1, first: 2}, 0.4},
		{market{threads: 50, growth: 1, first: 4}, 0.95},
	} {
		found, wrongWay, others, _ := c.run(200)
		if c.first < 1 {
			found, wrongWay = wrongWay, found
		}
		t.Logf("%d threads, times %g: found in %.0f%%, and another area named in %.0f%%", c.threads, c.first, 100*found, 100*others)
		// Each of the four steady areas is a chance of a false alarm.
		if found < c.least || wrongWay > 0 || others/4 >= 0.025 {
			t.Errorf("%+v: out of bounds", c.market)
		}
	}
}
