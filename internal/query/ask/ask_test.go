package ask

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

func optionsFor(t testing.TB, c *corpus.Corpus) Options {
	t.Helper()
	c.Normalize()
	f, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	return Options{Findings: f, Lens: func() (*lens.Lens, error) { return lens.New(lens.DefaultOptions()) }}
}

type row = map[string]any

// answer returns the answer, and its rows as a script would read them.
func answer(t testing.TB, opts Options, request Request) (*Answer, []row) {
	t.Helper()
	a, err := Ask(t.Context(), request, opts)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	var decoded struct{ Result []row }
	err = errors.Join(a.WriteJSON(&text), json.Unmarshal(text.Bytes(), &decoded), a.WriteText(&text))
	if err != nil || decoded.Result == nil {
		t.Fatalf("%v in %s", err, &text)
	}
	return a, decoded.Result
}

func column(rows []row, name string) []any {
	return lists.Map(rows, func(r row) any { return r[name] })
}

var everyRow = Args{"limit": "0"}

func TestToolsAgreeWithTheFindings(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	f := opts.Findings
	askID := func(a classify.Ask) any { return a.Message.ID }
	for question, want := range map[string][]any{
		"which asks did nobody answer?":        lists.Map(f.Asks(classify.ReasonNoReply), askID),
		"which asks have no maintainer reply?": lists.Map(f.Asks(classify.ReasonNoMaintainerReply), askID),
		"what gained reactions last week?": lists.Map(slices.Concat(f.Rising, f.ClosedGaining(f.Activity)),
			func(a *classify.Activity) any { return a.Message.ID }),
	} {
		_, rows := answer(t, opts, Request{Question: question, Args: everyRow})
		if len(want) == 0 || !slices.Equal(column(rows, "msg_id"), want) {
			t.Errorf("%s: got %v, want %v", question, column(rows, "msg_id"), want)
		}
	}
	for _, shape := range shapeNames {
		_, rows := answer(t, opts, Request{Question: "show " + shape + " messages", Args: everyRow})
		if len(rows) != f.Totals.Shapes[classify.Shape(shape)] || !slices.Equal(slices.Compact(column(rows, "shape")), []any{shape}) {
			t.Errorf("%s: %d rows of %v", shape, len(rows), slices.Compact(column(rows, "shape")))
		}
	}
}

func TestBellwetherIsUnrankedAndHasDenominators(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	room := opts.Findings.Rooms[0]
	_, rows := answer(t, opts, Request{Question: "who moves first in kestrel?", Args: everyRow})
	var want []row
	for _, anecdotes := range []bool{false, true} {
		for _, m := range lists.Filter(room.Movers, func(m classify.Mover) bool { return m.Anecdote() == anecdotes }) {
			want = append(want, row{
				"person": m.Person.String(), "name": m.Person.String(), "channel": room.ID, "occasions": float64(m.Occasions),
				"shaped_messages": float64(room.Totals.Shaped), "follow_rate": m.FollowRate, "chance_rate": m.ChanceRate, "anecdote": anecdotes,
			})
		}
	}
	for _, r := range rows {
		delete(r, "msg_id")
		delete(r, "url")
	}
	if diff := cmp.Diff(want, rows); diff != "" {
		t.Error(diff)
	}
}

func TestPeriodsPartitionTheData(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	sum := func(tool, period, name string) (total float64) {
		_, rows := answer(t, opts, Request{Tool: tool, Args: Args{"period": period, "limit": "0"}})
		for _, r := range rows {
			total += r[name].(float64)
		}
		return total
	}
	for tool, name := range map[string]string{
		toolDialect: "reactions", toolPopular: "reactions", toolShapes: "n", toolBellwether: "occasions", "stances": "against",
	} {
		early := sum(tool, "..2026-08", name)
		late := sum(tool, "2026-09-01..", name)
		if all := sum(tool, "", name); early == 0 || late == 0 || early+late != all {
			t.Errorf("%s: %v before September and %v after, but %v in all", tool, early, late, all)
		}
	}
}

func TestEveryToolAnswersAnEmptyCorpus(t *testing.T) {
	for _, c := range []*corpus.Corpus{{}, {Rooms: []corpus.Room{{ID: "quiet", Threads: []corpus.Thread{{ID: "empty"}}}}}} {
		for _, tool := range lists.Filter(Tools, func(tool *Tool) bool { return tool.Name != toolPreferences }) {
			a, rows := answer(t, optionsFor(t, c), Request{Question: "crash last week", Tool: tool.Name})
			// A room has its own rows in some tables, however quiet it is.
			if (len(rows) > 0 && (!tool.isTable || len(c.Rooms) == 0)) || len(a.Sentences) == 0 {
				t.Errorf("%s: %d rows, and %q", tool.Name, len(rows), a.Sentences)
			}
		}
	}
}

func TestMissingDataIsNotPassedOffAsQuiet(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	for question, want := range map[string]string{
		"what gained reactions in 2090?": "The data stops before that period",
		"what is rising this year?":      "The recorder of #release-crew was not listening",
	} {
		if a, _ := answer(t, opts, Request{Question: question}); !strings.Contains(strings.Join(a.Sentences, " "), want) {
			t.Errorf("%s: got %q", question, a.Sentences)
		}
	}
}

func TestPopularKeepsToItsMinimumsAndSentiment(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	_, every := answer(t, opts, Request{Tool: toolPopular, Args: everyRow})
	for _, c := range []struct {
		name, value string
		keep        func(row) bool
	}{
		{"min_reactions", "30", func(r row) bool { return r["reactions"].(float64) >= 30 }},
		{"min_reactors", "12", func(r row) bool { return r["reactors"].(float64) >= 12 }},
		{"sentiment", "positive", func(r row) bool { return r["sentiment"].(float64) > 0.3 }},
		{"sentiment", "endorsed", func(r row) bool { return r["endorsed"].(bool) }},
	} {
		_, rows := answer(t, opts, Request{Tool: toolPopular, Args: Args{c.name: c.value, "limit": "0"}})
		want := column(lists.Filter(every, c.keep), "msg_id")
		if len(want) == 0 || len(want) == len(every) || !slices.Equal(column(rows, "msg_id"), want) {
			t.Errorf("%s %s: %d rows, want %d of %d", c.name, c.value, len(rows), len(want), len(every))
		}
	}
}

func TestLensRaisesTheEndorsedAnswerInSearch(t *testing.T) {
	now := simulate.Sample().FetchedAt
	old := corpus.Message{ID: "endorsed", At: now.Add(-900 * day), Text: "A workaround is to clear the cache and start again."}
	for _, user := range []string{"ann", "bob", "cy", "di"} {
		old.Reactions = append(old.Reactions, corpus.Reaction{User: corpus.NameOf(user), Emoji: corpus.NameOf("+1")})
	}
	opts := optionsFor(t, &corpus.Corpus{Rooms: []corpus.Room{{ID: "room", FetchedAt: now, Threads: []corpus.Thread{{
		Messages: []corpus.Message{old, {ID: "terse", At: now.Add(-400 * day), Text: "Any workaround?"}},
	}}}}})
	for weigh, want := range map[bool][]any{false: {"terse", "endorsed"}, true: {"endorsed", "terse"}} {
		opts.WeighSearch = weigh
		if _, rows := answer(t, opts, Request{Question: "workaround"}); !slices.Equal(column(rows, "msg_id"), want) {
			t.Errorf("with the lens %v: got %v, want %v", weigh, column(rows, "msg_id"), want)
		}
	}
}

func TestMisuse(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	for want, request := range map[string]Request{
		"give a question":                    {Question: " "},
		`no room is called "narnia"`:         {Tool: toolAsks, Args: Args{"room": "tidepool,narnia"}},
		"rising takes no shape":              {Tool: toolRising, Args: Args{"shape": "split"}},
		"the choices are cascade":            {Tool: toolShapes, Args: Args{"shape": "split,round"}},
		"write a whole number":               {Tool: toolShapes, Args: Args{"limit": "-1"}},
		`"2026..2025" is not a`:              {Tool: toolShapes, Args: Args{"period": "2026..2025"}},
		`"2026-13" is not a period`:          {Question: "splits in 2026-13"},
		"over 2,000 bytes":                   {Question: strings.Repeat("why ", 600)},
		"search needs some words":            {Tool: toolSearch},
		`no thread has the label "nonesuch"`: {Question: "most wanted issues labelled nonesuch"},
		`no thread has the type "epic"`:      {Tool: toolRising, Args: Args{"type": "epic"}},
		"the choices are contested":          {Tool: "stances", Args: Args{"finding": "liked"}},
		"needs one person":                   {Tool: toolPreferences},
		"nobody called":                      {Tool: toolPreferences, Question: "nonesuch"},
	} {
		_, err := Ask(t.Context(), request, opts)
		if _, ok := errors.AsType[Misuse](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a misuse with %q", err, want)
		}
	}
}

func TestPreferencesFindAPersonWithOrWithoutAnAt(t *testing.T) {
	for _, id := range []string{"reader", "@reader:example.org"} {
		sample := simulate.Sample()
		m := &sample.Rooms[0].Threads[0].Messages[0]
		m.Reactions = append(m.Reactions, corpus.Reaction{User: corpus.NameOf(id), Emoji: corpus.NameOf("+1")})
		bare := strings.TrimPrefix(id, "@")
		for _, given := range []string{bare, "@" + bare} {
			if _, rows := answer(t, optionsFor(t, sample), Request{Tool: toolPreferences, Question: given}); len(rows) != 1 {
				t.Errorf("%s has %d rows, want 1", given, len(rows))
			}
		}
	}
}

func TestRealCorpus(t *testing.T) {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	opts := optionsFor(t, c)
	for _, request := range []Request{
		{Question: "where did the room disagree?"}, {Question: "where did the team disagree with itself", Tool: toolSearch},
	} {
		if _, rows := answer(t, opts, request); !slices.Equal(column(rows[:7], "shape"), slices.Repeat([]any{"split"}, 7)) {
			t.Errorf("%+v: got %v, want the 7 splits first", request, column(rows, "shape"))
		}
	}
	_, rows := answer(t, opts, Request{Question: "how does monero use emoji?"})
	if len(rows) != 1 || rows[0]["reactions"] != 3415.0 || rows[0]["emoji"].(row)["-1"] != 173.0 {
		t.Errorf("monero's dialect is %v", rows)
	}
}

// BenchmarkAsk leaves out reading and classifying the corpus, which every command shares.
func BenchmarkAsk(b *testing.B) {
	opts := optionsFor(b, simulate.Corpus(1_000_000, 1))
	for _, tool := range lists.Filter(Tools, func(tool *Tool) bool { return tool.Name != toolPreferences }) {
		b.Run(tool.Name, func(b *testing.B) {
			for b.Loop() {
				request := Request{Question: strings.Trim(tool.Example, `"`)}
				if tool.isTable {
					request = Request{Tool: tool.Name}
				}
				answer(b, opts, request)
			}
		})
	}
}
