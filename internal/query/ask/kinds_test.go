package ask

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/source/simulate"
)

var today = corpus.TimeOf(time.Date(2026, 6, 30, 0, 0, 0, 0, time.UTC))

func daysAgo(n int) corpus.Time { return today.Add(-time.Duration(n) * day) }

// voted returns an issue, opened 400 days ago, with one 👍 on each of the given days before today.
func voted(id, state string, labels []string, days ...int) corpus.Thread {
	m := corpus.Message{ID: id + ":issue", User: corpus.NameOf("author"), At: daysAgo(400), Root: true}
	for i, d := range days {
		m.Reactions = append(m.Reactions, corpus.Reaction{User: corpus.NameOf(string(rune('a' + i))), Emoji: corpus.NameOf("+1"), At: daysAgo(d)})
	}
	return corpus.Thread{ID: id, Title: id, Kind: corpus.Issue, State: state, Labels: labels, Messages: []corpus.Message{m}}
}

func planted(t *testing.T) Options {
	typed := voted("typed-bug", "open", nil, 1, 2)
	typed.Type = "Bug"
	closed := voted("closed-bug", "closed", []string{"kind/bug"}, 2, 3, 4, 20, 300)
	closed.ClosedAt = daysAgo(10)
	pull := voted("pull", "open", []string{"area/docs"}, 5)
	pull.Kind = corpus.Pull
	pull.Messages = append(pull.Messages, corpus.Message{
		ID: "review", User: corpus.NameOf("owner"), Role: "owner", At: daysAgo(398), Text: "Later.",
	})
	return optionsFor(t, &corpus.Corpus{Rooms: []corpus.Room{{ID: "acme/app", Source: "github", FetchedAt: today, Threads: []corpus.Thread{
		typed, closed, pull,
		voted("labelled-bug", "open", []string{"kind/bug", "area/docs"}, 10, 11, 12),
		voted("old-bug", "open", []string{"kind/bug"}, 380, 381, 382, 383, 384, 385),
		voted("feature", "open", []string{"enhancement"}, 3, 4, 5, 6),
		voted("silent", "open", []string{"security"}),
	}}}})
}

func TestQuestionsAboutAPlantedRoom(t *testing.T) {
	opts := planted(t)
	for question, want := range map[string]string{
		"open bugs gaining votes this month":          "labelled-bug typed-bug",
		"open bugs gaining votes this week":           "typed-bug",
		"closed bugs that are trending":               "closed-bug",
		"most wanted bugs":                            "labelled-bug typed-bug old-bug",
		"which bugs have the most votes?":             "old-bug labelled-bug typed-bug",
		"what did people vote for this week?":         "feature typed-bug pull",
		"top feature requests":                        "feature",
		"most wanted docs issues":                     "labelled-bug",
		"most wanted PRs labelled area/docs":          "pull",
		"what should we reopen?":                      "closed-bug",
		"security reports that nobody has answered":   "silent",
		"most wanted with at least 4 people":          "feature old-bug",
		"which pull requests are waiting for a reply": "",
	} {
		_, rows := answer(t, opts, Request{Question: question})
		if got := lists.Map(rows, func(r row) string { return r["thread_id"].(string) }); strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", question, got, want)
		}
	}
}

func TestAClosedThreadGainsOnlyWhatCameAfterClosing(t *testing.T) {
	_, rows := answer(t, planted(t), Request{Question: "closed issues that people still want this month"})
	if len(rows) != 1 || rows[0]["in_period"] != 3.0 || rows[0]["votes"] != 5.0 {
		t.Errorf("got %v, want 3 of 5 votes", rows)
	}
}

func TestResponseTimes(t *testing.T) {
	opts := planted(t)
	for question, want := range map[string][]any{
		"what is our response time?":      {"all", "2025-Q2"},
		"response times in 2025":          {"2025"},
		"how fast did we reply this week": {},
	} {
		_, rows := answer(t, opts, Request{Question: question})
		if !slices.Equal(column(rows, "quarter"), want) {
			t.Errorf("%s: got %v, want %v", question, rows, want)
		}
		for _, r := range rows {
			if r["threads"] != 7.0 || r["replied"] != 1.0 || r["reply_median_s"] != nil {
				t.Errorf("%s: got %v, want one reply in 7 threads, and no median", question, r)
			}
		}
	}
}

func TestResponseTimesOfALabel(t *testing.T) {
	for _, period := range []string{"", "2025"} {
		_, rows := answer(t, planted(t), Request{Question: "response times labelled area/docs " + period})
		if len(rows) == 0 || rows[0]["threads"] != 2.0 || rows[0]["replied"] != 1.0 {
			t.Errorf("period %q: got %v, want one reply in 2 threads", period, rows)
		}
	}
}

func TestEveryKindIsListedWithItsOwnRows(t *testing.T) {
	opts := optionsFor(t, simulate.Sample())
	for _, kind := range report.Kinds {
		tool := toolNamed(toolOf(kind))
		if !tool.ranked {
			continue
		}
		_, rows := answer(t, opts, Request{Tool: tool.Name, Args: everyRow})
		data, _ := report.Table(opts.Findings, kind.Table.Name)
		want := slices.Collect(data.Rows)
		if len(rows) != len(want) {
			t.Fatalf("%s has %d rows, and its table %d", tool.Name, len(rows), len(want))
		}
		for i, r := range rows {
			if id := want[i][slices.Index(data.Names(), "thread_id")]; r["thread_id"] != id || r["explanation"] == "" {
				t.Fatalf("%s: row %d is %v, and its table's is of %v", tool.Name, i, r, id)
			}
		}
	}
}

func TestANewKindIsAskable(t *testing.T) {
	kind := *report.KindNamed("wanted")
	kind.ID = "evergreens"
	kind.Title = "Evergreen threads"
	wordsOfKinds[kind.ID] = kindWords{phrases: []phrases{{Sure: []string{`{not} … fades?`}}}}
	t.Cleanup(func() { delete(wordsOfKinds, kind.ID) })
	before := Tools
	t.Cleanup(func() { Tools = before })
	Tools = allTools(append(slices.Clone(report.Kinds), &kind))
	for _, question := range []string{"which bugs never fade?", "evergreen threads among bugs", "evergreens of type bug"} {
		if a, rows := answer(t, planted(t), Request{Question: question}); a.Tool != "evergreens" || len(rows) != 3 {
			t.Errorf("%s: %s gave %d rows", question, a.Tool, len(rows))
		}
	}
}

func TestAnArgumentOfOneToolChoosesIt(t *testing.T) {
	a, _ := answer(t, planted(t), Request{Question: "which questions went unanswered?", Args: Args{"tier": "unanswered"}})
	if a.Tool != toolAsks {
		t.Errorf("got %s", a.Tool)
	}
}

func TestAWordThatNarrowsNothingIsNamed(t *testing.T) {
	opts := optionsFor(t, &corpus.Corpus{Rooms: []corpus.Room{
		{ID: "bare", FetchedAt: today, Threads: []corpus.Thread{voted("one", "", nil, 1)}},
	}})
	a, rows := answer(t, opts, Request{Question: "most wanted open bugs"})
	notes := strings.Join(a.Notes, " ")
	if len(rows) != 1 || !strings.Contains(notes, "type or label for “bugs”") || !strings.Contains(notes, "They count as open") {
		t.Errorf("%d rows, and the notes %q", len(rows), notes)
	}
}

func TestNoToolFitsIsSaidBeforeAnySearchResult(t *testing.T) {
	for question, want := range map[string]bool{"silent running": true, "search for silent running": false} {
		a, rows := answer(t, planted(t), Request{Question: question})
		var text strings.Builder
		if err := a.WriteText(&text); err != nil {
			t.Fatal(err)
		}
		head, _, _ := strings.Cut(text.String(), "Tool: search")
		listed := !slices.ContainsFunc(exampleQuestions(), func(example string) bool { return !strings.Contains(head, example) })
		if len(rows) != 1 || listed != want || strings.HasPrefix(head, noToolFits) != want {
			t.Errorf("%s:\n%s", question, &text)
		}
	}
}
