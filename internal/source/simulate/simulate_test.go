package simulate_test

import (
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/simulate"
)

func analyze(t *testing.T, c *corpus.Corpus) *classify.Findings {
	f, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestACorpusHasExactlyItsReactionsAndNeedsNoRepair(t *testing.T) {
	for _, n := range []int{0, 1, 100, 1500, 15000} {
		for seed := range uint64(2) {
			if f := analyze(t, simulate.Corpus(n, seed)); f.Totals.Reactions != n || len(f.Repairs) > 0 {
				t.Errorf("seed %d: %d reactions of %d, with repairs %v", seed, f.Totals.Reactions, n, f.Repairs)
			}
		}
	}
}

func TestTheSampleHasEveryKindOfFindingBothNewAndOld(t *testing.T) {
	f := analyze(t, simulate.Sample())
	all, fresh := map[string]int{}, map[string]int{}
	note := func(kind string, p classify.Place, at corpus.Time) {
		all[kind]++
		if p.Room.InPeriod(at) {
			fresh[kind]++
		}
	}
	for _, w := range f.Wanted {
		if w.MeToos > 0 {
			note("me-too", w.Place, w.Latest)
		}
		for _, d := range w.Duplicates {
			note("duplicate", w.Place, d.Thread.ClosedAt)
		}
	}
	for _, w := range f.StillWanted {
		note("still wanted", w.Place, w.Latest)
	}
	for _, s := range f.Surges {
		note("surge", s.Place, s.Last)
	}
	for _, b := range f.Breakouts {
		note("breakout", b.Place, b.Reached)
	}
	for _, d := range f.Stances() {
		note(string(d.Stance), d.Place, d.Since)
	}
	for _, r := range f.Receptions {
		note("release", r.Place, r.Message.At)
	}
	for _, a := range f.Queue {
		note(string(a.Reason), a.Place, a.Overdue)
		if a.Urgent {
			note("urgent", a.Place, a.Overdue)
		}
	}
	for _, kind := range []string{"me-too", "duplicate", "still wanted", "surge", "breakout", "contested", "rejected", "release", "no_reply"} {
		if fresh[kind] < 2 || (all[kind] == fresh[kind] && kind != "still wanted") {
			t.Errorf("%s: %d, of which %d are new", kind, all[kind], fresh[kind])
		}
	}
	for _, kind := range []string{"no_maintainer_reply", "gone_quiet", "urgent"} {
		if all[kind] < 3 {
			t.Errorf("%s: %d", kind, all[kind])
		}
	}
	if !slices.ContainsFunc(f.Verdicts, func(v *classify.Verdict) bool { return v.WorkingHours }) || len(f.Backtests) != 3 {
		t.Error("a working-hours burst or a backtest is missing")
	}
}
