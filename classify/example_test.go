package classify_test

import (
	"fmt"
	"log"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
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
	fmt.Println(findings.Unanswered[0].Explanation())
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
