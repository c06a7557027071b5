package classify_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

func TestRealCorpusMatchesIndependentResults(t *testing.T) {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	// The classic figures have 3 decimals, and the paced ones 6 significant digits.
	for method, tolerance := range map[classify.Method]func(want float64) float64{
		classify.Classic: func(float64) float64 { return 0.000501 },
		classify.Paced:   func(want float64) float64 { return 1e-5 * want },
	} {
		t.Run(string(method), func(t *testing.T) {
			opts := classify.DefaultOptions()
			opts.Method = method
			verdicts := analyze(t, c, opts).Verdicts
			header, rows := readCSV(t, testkit.Shared(t, "real/expected-"+string(method)+".csv"))
			if len(verdicts) != len(rows) {
				t.Fatalf("got %d verdicts, want %d", len(verdicts), len(rows))
			}
			for i, v := range verdicts {
				texts := map[string]string{
					"msg_id": v.Message.ID, "shape": string(v.Shape), "timing_shape": string(v.TimingShape),
					"first_emoji": v.Arrivals[0].Emoji.String(),
				}
				numbers := map[string]float64{
					"n": float64(len(v.Arrivals)), "tail": float64(v.Tail), "span_s": v.Span, "latency_s": v.Latency,
					"mean_u": v.MeanPosition, "burstiness": v.Burstiness, "followed_first": v.FollowedFirst,
					"burst_width": v.Burst.Width, "burst_p": v.Burst.P, "ks": v.KS, "ks_p": v.KSP,
				}
				for j, column := range header {
					want, err := strconv.ParseFloat(rows[i][j], 64)
					if got, isNumber := numbers[column]; isNumber && (err != nil || math.Abs(got-want) > tolerance(want)) {
						t.Errorf("%s: %s = %v, want %v", v.Message.ID, column, got, rows[i][j])
					} else if !isNumber && texts[column] != rows[i][j] {
						t.Errorf("%s: %s = %q, want %q", v.Message.ID, column, texts[column], rows[i][j])
					}
				}
			}
		})
	}
}

func readCSV(t *testing.T, path string) (header []string, rows [][]string) {
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if rows, err = csv.NewReader(f).ReadAll(); err != nil {
		t.Fatal(err)
	}
	return rows[0], rows[1:]
}
