// Package simulate makes fictional corpora: the sample site's data, and the
// input of tests and benchmarks. The same seed gives the same corpus.
package simulate

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
)

// The settings of the sample corpus.
const (
	SampleReactions = 12000
	SampleSeed      = 1
)

const (
	minute = 60.0
	hour   = 60 * minute
	day    = 24 * hour
)

var fetched = corpus.TimeOf(time.Date(2026, 12, 21, 9, 0, 0, 0, time.UTC))

// Sample returns the sample corpus.
func Sample() *corpus.Corpus { return Corpus(SampleReactions, SampleSeed) }

// Corpus returns a normalized corpus with exactly the given number of standing reactions.
func Corpus(reactions int, seed uint64) *corpus.Corpus {
	c := &corpus.Corpus{Source: "simulated", Simulated: true, FetchedAt: fetched}
	random, people := rand.New(rand.NewPCG(seed, 0)), invent(max(1500, reactions/25))
	// A larger project has larger crowds, as well as more threads.
	left, fame := reactions, min(max(math.Sqrt(float64(reactions)/SampleReactions), 1), 3)
	for i, p := range places {
		g := &generator{Rand: random, place: p, index: i, people: people, fame: fame, budget: int(p.weight * float64(reactions))}
		if i == len(places)-1 {
			g.budget = left
		}
		left -= g.budget
		g.maintainers = people[4*i : 4*i+4]
		c.Rooms = append(c.Rooms, g.room())
	}
	c.Normalize()
	return c
}

func invent(n int) []corpus.Name {
	people := make([]corpus.Name, n)
	for i := range people {
		handle := "sim-" + colours[(i+i/len(animals))%len(colours)] + "-" + animals[i%len(animals)]
		if round := i / (len(colours) * len(animals)); round > 0 {
			handle += strconv.Itoa(round + 1)
		}
		people[i] = corpus.NameOf(handle)
	}
	return people
}

// A generator fills one room.
type generator struct {
	*rand.Rand
	place
	index               int // of the place
	people, maintainers []corpus.Name
	fame                float64 // what crowds are multiplied by
	budget              int     // the standing reactions still to make

	fill *strings.Replacer // for the thread in hand
	next int               // the last of the people to react
}

func (g *generator) room() corpus.Room {
	room := corpus.Room{ID: g.id, Name: g.name, Source: "simulated", FetchedAt: fetched, Frame: corpus.Frame{Mode: corpus.FrameAll}}
	if g.chat {
		room.Frame.Mode = corpus.FrameCapture
		room.Gaps = slices.Clone(g.gaps)
	}
	planted := g.plantedStories()
	for i := 0; i < len(planted) && g.budget > 0; i++ {
		about := topics[i%len(topics)]
		if choice := planted[i].topics; choice != nil {
			about = choice[g.index%len(choice)]
		}
		room.Threads = append(room.Threads, g.thread(i, planted[i], about))
	}
	planted = planted[:len(room.Threads)]
	var links []link
	if !g.chat {
		room.Threads, links = g.plantPlanning(append(room.Threads, g.releases()...))
	}
	ordinary := len(room.Threads)
	for serial := len(planted); g.budget > 0; serial++ {
		about := topics[serial%len(topics)]
		room.Threads = append(room.Threads, g.thread(serial, g.ordinaryStory(about.genre), about))
	}
	g.triage(room.Threads)
	g.number(room.Threads)
	g.splitOneNeed(room.Threads[ordinary:])
	refer(room.Threads, links)
	for i, s := range planted {
		if s.duplicates > 0 {
			room.Threads[i].DuplicateOf = room.Threads[i-s.duplicates].ID
		}
	}
	return room
}

func ago(seconds float64) corpus.Time { return later(fetched, -seconds) }

// later moves t by whole seconds, as GitHub's clock does.
func later(t corpus.Time, seconds float64) corpus.Time {
	return t.Add(time.Duration(math.Round(min(seconds, 1e9))) * time.Second)
}

func (g *generator) logNormal(median, spread float64) float64 {
	return median * math.Exp(spread*g.NormFloat64())
}

func (g *generator) chance(p float64) bool { return g.Float64() < p }

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }
