package feedback

import (
	"database/sql"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/web/feedback/widget"
)

// With fewer of either, a rate gets no verdict.
const (
	minCases   = 30
	minReaders = 10
)

// The verdicts on a rate.
const (
	tooLittle = "too little data"
	unclear   = "unclear"
	healthy   = "healthy"
	weak      = "weak"
	turnOff   = "turn it off"
	addHint   = "add a single hint"
	missing   = "findings miss too often"
)

// Health is one rate of one variant, with its Wilson 95% interval.
type Health struct {
	Variant string  `json:"variant"`
	Channel string  `json:"channel"`
	Measure string  `json:"measure"`
	Count   int     `json:"count"`
	Of      int     `json:"of"`
	Readers int     `json:"readers"`
	Share   float64 `json:"share"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Target  string  `json:"target"`
	Verdict string  `json:"verdict"`

	byReader []tally
}

// A tally is one reader's part of a rate.
type tally struct{ count, of float64 }

// independentCases returns how many unrelated cases would be as telling as these. A reader
// tends to answer alike each time, so a few keen ones count for less than their cases.
func (h *Health) independentCases() float64 {
	cases := float64(h.Of)
	if h.Count == 0 || h.Count == h.Of || h.Readers == 1 {
		return float64(h.Readers)
	}
	scatter := 0.0 // of readers about the rate
	for _, t := range h.byReader {
		// A reader with many of the cases pulls the rate towards their own, which hides how far off they are.
		off := (t.count - h.Share*t.of) * (1 - 1/float64(h.Readers)) / (1 - t.of/cases)
		scatter += off * off
	}
	return cases / min(max(scatter/(cases*h.Share*(1-h.Share)), 1), cases)
}

// An occasion is one thing that was offered to one reader, with the steps that they took.
type occasion struct {
	variant, reader string
	steps           []string
}

func (o *occasion) took(steps ...string) bool {
	return slices.ContainsFunc(steps, func(step string) bool { return slices.Contains(o.steps, step) })
}

// A measure is a rate that says whether a channel earns its place.
type measure struct {
	channel, name string
	perFinding    bool // its cases are findings, and not visits or readers
	counts        func(*occasion) bool
	target        float64
	ceiling       bool   // it should stay under the target
	failure       string // the verdict when it does not meet it
	hintUnder     float64
}

var measures = []measure{
	{channel: widget.Word, name: "response", target: 0.08, failure: weak, counts: func(o *occasion) bool { return o.took(answered) }},
	{
		channel: widget.Word, name: "skip", target: 0.9, ceiling: true, failure: turnOff,
		counts: func(o *occasion) bool { return o.took(skipped) && !o.took(answered) },
	},
	{
		channel: widget.Picker, name: "discovery", target: 0.05, failure: weak, hintUnder: 0.03,
		counts: func(o *occasion) bool { return o.took(opened) },
	},
	{
		channel: widget.Picker, name: "missed", perFinding: true, target: 0.2, ceiling: true, failure: missing,
		counts: func(o *occasion) bool { return o.took(missed) },
	},
	{
		// It goes by itself, so to let it go is to skip it.
		channel: widget.Micro, name: "skip", perFinding: true, target: 0.9, ceiling: true, failure: turnOff,
		counts: func(o *occasion) bool { return !o.took(up, down) },
	},
}

// readHealth takes any step as proof of an offer, so a lost signal cannot put a rate over 100%.
func readHealth(tx *sql.Tx) ([]Health, error) {
	health := []Health{}
	for _, m := range measures {
		var o occasion
		var steps, lastReader string
		first := len(health)
		err := eachRow(tx, []any{&o.variant, &o.reader, &steps}, func() {
			if len(health) == first || health[len(health)-1].Variant != o.variant {
				health = append(health, Health{Variant: o.variant, Channel: m.channel, Measure: m.name})
				lastReader = ""
			}
			h := &health[len(health)-1]
			if o.reader != lastReader {
				h.Readers++
				h.byReader = append(h.byReader, tally{})
			}
			lastReader = o.reader
			own := &h.byReader[h.Readers-1]
			h.Of++
			own.of++
			if o.steps = strings.Split(steps, ","); m.counts(&o) {
				h.Count++
				own.count++
			}
		}, standingSteps+`SELECT variant, reader, group_concat(step) FROM standing WHERE channel = ? AND (occasion GLOB ?) = ?
			GROUP BY variant, reader, occasion ORDER BY variant, reader`, m.channel, findingPrefix+"*", m.perFinding)
		if err != nil {
			return nil, err
		}
		for i := first; i < len(health); i++ {
			m.judge(&health[i])
		}
	}
	slices.SortStableFunc(health, func(a, b Health) int { return strings.Compare(a.Variant, b.Variant) })
	return health, nil
}

// judge gives a verdict only when the whole interval is on one side of the target.
func (m *measure) judge(h *Health) {
	h.Share = float64(h.Count) / float64(h.Of)
	h.Low, h.High = stats.WilsonAround(h.Share, h.independentCases())
	meets, fails := h.Low > m.target, h.High < m.target
	h.Target = "above " + words.Percent(m.target)
	if m.ceiling {
		meets, fails = fails, meets
		h.Target = "under " + words.Percent(m.target)
	}
	switch {
	case h.Of < minCases || h.Readers < minReaders:
		h.Verdict = tooLittle
	case meets:
		h.Verdict = healthy
	case h.High < m.hintUnder:
		h.Verdict = addHint
	case fails:
		h.Verdict = m.failure
	default:
		h.Verdict = unclear
	}
}
