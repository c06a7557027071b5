package classify_test

import (
	"fmt"
	"log"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/simulate"
)

func proposal() corpus.Message {
	m := corpus.Message{ID: "proposal", Root: true, At: corpus.TimeOf(time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC))}
	for i, user := range []string{"a", "b", "c", "d"} {
		m.Reactions = append(m.Reactions, corpus.Reaction{
			User: corpus.NameOf(user), Emoji: corpus.NameOf("+1"), At: m.At.Add(10*time.Hour + time.Duration(i)*time.Minute),
		})
	}
	return m
}

func ExampleAnalyze() {
	m := proposal()
	c := &corpus.Corpus{Source: "github", FetchedAt: m.At.Add(72 * time.Hour), Rooms: []corpus.Room{
		{ID: "owner/repo", Threads: []corpus.Thread{{ID: "owner/repo#1", State: "open", Messages: []corpus.Message{m}}}},
	}}
	c.Normalize()
	findings, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings.Verdicts[0].Shape)
	fmt.Println(findings.Asks(classify.ReasonNoReply)[0].Explanation())
	// Output:
	// stall-burst
	// It drew 4 reactions and no reply in 3 days.
}

func ExampleJudge() {
	m, opts := proposal(), classify.DefaultOptions()
	verdict, err := classify.Judge(&m, classify.NewPace(opts.Window, nil), opts.Window, opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Explanation())
	// Output: All 4 people reacted within 3 min, but only after a wait of 10 h.
}

func ExampleCompareDialects() {
	findings, err := classify.Analyze(simulate.Sample(), classify.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	a, b := findings.Rooms[0], findings.Rooms[1]
	clearest := classify.CompareDialects(a.Dialect, b.Dialect)[0]
	fmt.Println(a.ID, b.ID, clearest.A.Emoji, clearest.Evidence)
	// Output: fictional/kestrel-db fictional/paperkite heart established
}

func ExampleFirstMovers() {
	m, opts := proposal(), classify.DefaultOptions()
	verdict, err := classify.Judge(&m, classify.NewPace(opts.Window, nil), opts.Window, opts)
	if err != nil {
		log.Fatal(err)
	}
	first := classify.FirstMovers([]*classify.Verdict{verdict})[0]
	fmt.Println(first.Person, first.FollowRate, first.ChanceRate, first.Anecdote())
	// Output: a 1 1 true
}
