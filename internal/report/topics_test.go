package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/simulate"
)

func analyzeTopics(t *testing.T, c *corpus.Corpus, opts classify.Options, topics classify.Topics) *classify.Findings {
	t.Helper()
	f, err := classify.AnalyzeTopics(c, opts, topics)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestAnOutputsTopicsGiveWhatAWholeAnalysisDoes(t *testing.T) {
	sample, opts := simulate.Sample(), classify.DefaultOptions()
	for _, opts.Method = range []classify.Method{classify.Paced, classify.Classic} {
		analyses := map[classify.Topics]*classify.Findings{}
		check := func(name string, topics classify.Topics, write func(*strings.Builder, *classify.Findings) error) {
			var outputs [2]strings.Builder
			for i, topics := range []classify.Topics{topics, classify.AllTopics} {
				if analyses[topics] == nil {
					analyses[topics] = analyzeTopics(t, sample, opts, topics)
				}
				if err := write(&outputs[i], analyses[topics]); err != nil {
					t.Fatal(err)
				}
			}
			if outputs[0].String() != outputs[1].String() {
				t.Errorf("%s, %s: it needs more topics than it names", name, opts.Method)
			}
		}
		for _, table := range Tables {
			check(table.Name, TableTopics(table.Name), func(w *strings.Builder, f *classify.Findings) error { return table.Of(f).WriteCSV(w) })
		}
		for _, text := range []TextOptions{{Twins: true}, {Dialects: true}} {
			check("the text report", text.Topics(), func(w *strings.Builder, f *classify.Findings) error { return WriteText(w, f, text) })
		}
	}
	for name := range tableTopics {
		if !slices.Contains(TableNames(), name) {
			t.Errorf("there is no table %s", name)
		}
	}
}

// Findings.Earlier reads only the threads that the kinds can ask about.
func TestNewsIsWhatAWholeEarlierAnalysisLacks(t *testing.T) {
	sample, opts := simulate.Sample(), classify.DefaultOptions()
	old := map[*Kind]int{}
	for _, opts.Period = range []time.Duration{day, 7 * day, 200 * day} {
		if opts.Period > 7*day {
			opts.Method = classify.Classic // by which the sample has splits that are not contested
		}
		now, then := analyzeTopics(t, sample, opts, classify.AllTopics), opts
		then.AsOf = now.AsOf.Add(-opts.Period)
		whole := analyzeTopics(t, sample, then, classify.AllTopics)
		for _, kind := range Kinds {
			if kind.wasListed != nil {
				continue
			}
			got, want := Part{}.listed(kind, now), Part{}.listed(kind, now)
			markNews(got, Part{}.listed(kind, now.Earlier()))
			markNews(want, Part{}.listed(kind, whole))
			for i, item := range got {
				if item.New() != want[i].New() {
					t.Errorf("%s, %s, over %v: new is %v", kind.ID, item.Message.ID, opts.Period, item.New())
				}
				if !item.New() {
					old[kind]++
				}
			}
		}
	}
	for _, kind := range []*Kind{surges, stances, breakouts, Wanted, StillWanted, rising, Queue, splits, bursts} {
		if old[kind] == 0 {
			t.Errorf("no item of %s was old, so the test shows nothing of it", kind.ID)
		}
	}
}
