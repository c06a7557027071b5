package wasm_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/web/playground"
	"github.com/reactions/reactions/site"
)

var within1e9 = cmpopts.EquateApprox(0, 1e-9)

// moduleIn returns the bytes that a playground page ships.
func moduleIn(t *testing.T, page []byte) []byte {
	match := regexp.MustCompile(`id="module">"([^"]*)"<`).FindSubmatch(page)
	if match == nil {
		t.Fatal("the page has no module")
	}
	module, err := base64.StdEncoding.DecodeString(string(match[1]))
	if err != nil {
		t.Fatal(err)
	}
	if len(module) > 1_000_000 {
		t.Errorf("the module has %d bytes compressed, over 1 MB", len(module))
	}
	return module
}

func TestParity(t *testing.T) {
	report, err := publish.Prepare(&corpus.Corpus{}, classify.DefaultOptions(), publish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	files, err := site.Files(t.Context(), report, site.Options{})
	if err != nil {
		t.Fatal(err)
	}
	module := start(t, moduleIn(t, files["playground.html"]))

	t.Run("seeded cases", func(t *testing.T) {
		random, shapes := rand.New(rand.NewPCG(1, 2)), map[string]int{}
		for i := range 3000 {
			request := encode(seededCase(random, i))
			got, want := module.answer(t, request), playground.Answer(request)
			if native := decode(t, want); got != want && !cmp.Equal(native, decode(t, got), within1e9) {
				t.Fatalf("%s\n%s", request, cmp.Diff(native, decode(t, got), within1e9))
			} else {
				shapes[fmt.Sprint("paced ", native["paced"]["shape"])]++
				shapes[fmt.Sprint("classic ", native["classic"]["shape"])]++
			}
		}
		if len(shapes) != 12 {
			t.Errorf("the cases reach only %v", shapes)
		}
	})
	t.Run("seeded lives", func(t *testing.T) { checkSeededLives(t, module) })
	t.Run("sample", func(t *testing.T) {
		checkCorpus(t, module, simulate.Sample())
		opts := classify.DefaultOptions()
		checkLives(t, module, simulate.Sample(), opts)
		opts.Window = 12 * time.Hour
		opts.VoteEmoji = []string{"heart"}
		opts.Thresholds.HalfLifeDays = 60
		opts.Thresholds.StanceShare = 0.05
		checkLives(t, module, simulate.Sample(), opts)
	})
	t.Run("real", func(t *testing.T) {
		c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
		if err != nil {
			t.Fatal(err)
		}
		checkCorpus(t, module, c)
		checkLives(t, module, c, classify.DefaultOptions())
	})
}

// scripts/test-install.sh names the site that an installed copy built.
func TestBuiltSiteHasAWorkingPlayground(t *testing.T) {
	dir := os.Getenv("REACTIONS_SITE")
	if dir == "" {
		t.Skip("runs where $REACTIONS_SITE names a built site")
	}
	page, err := os.ReadFile(filepath.Join(dir, "playground.html"))
	if err != nil {
		t.Fatal(err)
	}
	checkCorpus(t, start(t, moduleIn(t, page)), simulate.Corpus(1000, 1))
}

// checkCorpus compares the module with what the command itself finds.
func checkCorpus(t *testing.T, module *instance, c *corpus.Corpus) {
	for _, method := range []classify.Method{classify.Paced, classify.Classic} {
		opts := classify.DefaultOptions()
		opts.Method = method
		f, err := classify.Analyze(c, opts)
		if err != nil || f.Totals.Shaped == 0 {
			t.Fatalf("nothing to compare (%v)", err)
		}
		for _, v := range f.Verdicts {
			if !v.Shaped() {
				continue
			}
			got := decode(t, module.answer(t, encode(playground.Replay(v, opts))))[string(method)]
			for field, want := range map[string]any{
				"shape": string(v.Shape), "timingShape": string(v.TimingShape), "explanation": v.Explanation(),
				"span": v.Span, "latency": v.Latency, "meanPosition": v.MeanPosition, "burstiness": v.Burstiness,
				"followedFirst": v.FollowedFirst, "ks": v.KS, "ksP": v.KSP, "burstWidth": v.Burst.Width, "burstP": v.Burst.P,
			} {
				if !cmp.Equal(got[field], want, within1e9) {
					t.Errorf("%s, %s: %s is %v, want %v", v.Message.ID, method, field, got[field], want)
				}
			}
		}
	}
}

// onThresholds are delays whose figures land exactly on a cut-off.
var onThresholds = [][]float64{
	{0, 0, 0, 8},                 // classic mean position of 0.25
	{0, 8, 8, 8},                 // and of 0.75
	{40000, 40001, 40002, 50000}, // a burst that lasts a quarter of its wait
	{-2, -2.000001, 0, 0, 1},     // the allowance for clock skew
	{1, 2, 4, 8, 16, 32},         // the edges of bins
	{172800, 172800, 172800, 172800, 172800.000001}, // the end of the window
}

func seededCase(random *rand.Rand, i int) (playground.Room, []playground.Reaction) {
	room := playground.FreshRoom()
	switch i % 3 {
	case 0:
		room = playground.SimulatedRoom()
	case 1:
		for bin := range room.Counts {
			room.Counts[bin] = random.IntN(50)
		}
		room.Observed *= min(1, 0.2+random.Float64())
	}
	n := random.IntN(14)
	if i%500 == 0 {
		n = random.IntN(4000)
	} else if i%20 == 0 {
		n = random.IntN(200)
	}
	start, spread := room.Window*math.Pow(random.Float64(), 3), room.Window*math.Pow(random.Float64(), 6)
	delays := make([]float64, n)
	for j := range delays {
		// Whole seconds make ties.
		if delays[j] = start + spread*math.Pow(random.Float64(), float64(1+i%5)/2); i%2 == 0 {
			delays[j] = math.Round(delays[j])
		}
	}
	if i%10 == 1 {
		delays = onThresholds[random.IntN(len(onThresholds))]
	}
	var reactions []playground.Reaction
	for j, delay := range delays {
		r := playground.Reaction{Delay: delay, Person: j, Emoji: []string{"+1", "heart"}[random.IntN(4)/3]}
		if i%7 == 0 { // with 5 or 10 reactions, exactly the 20% of a split
			r.Emoji = []string{"-1", "+1"}[min(j%5, 1)]
		} else if i%11 == 0 {
			r.Person = random.IntN(len(delays))
		}
		reactions = append(reactions, r)
	}
	return room, reactions
}

func encode(room playground.Room, reactions []playground.Reaction) string {
	request := fmt.Appendln(nil, "room", room.Window, room.Resolution, room.Observed)
	request = fmt.Appendln(request, "thresholds", strings.Trim(fmt.Sprint(room.Thresholds), "[]"))
	request = fmt.Appendln(request, "counts", strings.Trim(fmt.Sprint(room.Counts), "[]"), "\nprobes 0 1 30 3600")
	request = fmt.Appendln(request, "beyond", room.Beyond)
	for _, r := range reactions {
		request = fmt.Appendln(request, "react", r.Delay, r.Person, r.Emoji)
	}
	return string(request)
}

func decode(t *testing.T, answer string) (verdicts map[string]map[string]any) {
	if err := json.Unmarshal([]byte(answer), &verdicts); err != nil {
		t.Fatalf("%v in %.300s", err, answer)
	}
	return verdicts
}
