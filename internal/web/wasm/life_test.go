package wasm_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/web/playground"
)

type lifeAnswer struct {
	Error        string
	Votes        int
	Momentum     float64
	Momenta      []float64
	For, Against []float64
	Stance       classify.Stance
	Surges       []struct{ Began, Last, People, P float64 }
	Readings     map[string]map[string]string
}

func encodeLife(rules playground.LifeRules, thread playground.Thread) string {
	request := fmt.Appendln(nil, "life", rules.Window, thread.Days)
	request = fmt.Appendln(request, "thresholds", strings.Trim(fmt.Sprint(rules.Thresholds), "[]"), "\nprobes 0", thread.Days/2)
	for _, p := range thread.People {
		request = fmt.Appendln(request, "person", p.Day, map[bool]int{true: 1}[p.Known], p.Act)
	}
	return string(request)
}

func decodeLife(t *testing.T, answer string) (life lifeAnswer) {
	if err := json.Unmarshal([]byte(answer), &life); err != nil || life.Error != "" {
		t.Fatalf("%v in %.300s", err, answer)
	}
	return life
}

func seededLife(random *rand.Rand) playground.Thread {
	acts := []playground.Act{playground.Vote, playground.Vote, playground.Cheer, playground.MeToo, playground.Elsewhere}
	thread := playground.Thread{Days: float64(random.IntN(1500))}
	opposed, rush := math.Pow(random.Float64(), 2), random.IntN(1000)
	for range random.IntN(50) {
		p := playground.Person{Day: float64(random.IntN(1200)), Act: acts[random.IntN(len(acts))], Known: random.IntN(10) == 0}
		if random.IntN(3) == 0 {
			p.Day = float64(rush + random.IntN(29))
		}
		if random.Float64() < opposed {
			p.Act = playground.Oppose
		}
		thread.People = append(thread.People, p)
	}
	return thread
}

func checkSeededLives(t *testing.T, module *instance) {
	random, reached := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
	for range 1000 {
		request := encodeLife(playground.LifeRulesOf(classify.DefaultOptions()), seededLife(random))
		native := decodeLife(t, playground.Answer(request))
		if diff := cmp.Diff(native, decodeLife(t, module.answer(t, request)), within1e9); diff != "" {
			t.Fatalf("%s\n%s", request, diff)
		}
		reached[fmt.Sprint(native.Stance, len(native.Surges) > 0)] = true
	}
	if len(reached) != 6 {
		t.Errorf("the cases reach only %v", reached)
	}
}

// checkLives compares the module with what the command finds in each thread of five people or more.
func checkLives(t *testing.T, module *instance, c *corpus.Corpus, opts classify.Options) {
	opts.OmitOwnReactions = true
	f, err := classify.Analyze(c, opts)
	if err != nil {
		t.Fatal(err)
	}
	tried, replayed := 0, 0
	for _, want := range f.Wanted {
		life := want.Life()
		if len(life.For)+len(life.Against) < 5 {
			continue
		}
		tried++
		thread, faithful := playground.ReplayLife(want.Place, f.Options)
		if !faithful {
			continue
		}
		replayed++
		got := decodeLife(t, module.answer(t, encodeLife(playground.LifeRulesOf(f.Options), thread)))
		if stance, _ := want.Stance(); got.Stance != stance || got.Votes+thread.Joined != want.Votes || len(got.Surges) != len(life.Surges) {
			t.Errorf("%s: got %+v", want.Thread.ID, got)
		}
		// Rounding to days moves a vote, and today, by under a day each.
		slack := 2 * math.Ln2 / float64(f.Options.Thresholds.HalfLifeDays)
		if thread.Joined == 0 && math.Abs(got.Momentum-want.Momentum) > 1.1*slack*want.Momentum {
			t.Errorf("%s: the momentum is %g, want %g", want.Thread.ID, got.Momentum, want.Momentum)
		}
		for _, p := range thread.People {
			if p.Day != math.Round(p.Day) {
				t.Fatalf("%s gives away the time %g", want.Thread.ID, p.Day)
			}
		}
	}
	t.Logf("%d of %d threads can be replayed", replayed, tried)
	if replayed < max(tried*9/10, 1) {
		t.Fail()
	}
}
