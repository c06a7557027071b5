package corpus_test

import (
	"fmt"

	"github.com/reactions/reactions/corpus"
)

func ExampleCorpus_Normalize() {
	thumb := corpus.Reaction{User: corpus.NameOf("reader"), Emoji: corpus.NameOf("+1")}
	c := corpus.Corpus{Source: "github", Rooms: []corpus.Room{{ID: "owner/repo", Threads: []corpus.Thread{{
		ID:       "owner/repo#1",
		Messages: []corpus.Message{{ID: "owner/repo#1:issue", User: corpus.NameOf("ci[bot]"), Reactions: []corpus.Reaction{thumb, thumb}}},
	}}}}}
	c.Normalize()
	thread := c.Rooms[0].Threads[0]
	fmt.Println(thread.Kind, thread.Messages[0].Bot, c.Repairs)
	// Output: issue true [{repeated reactions dropped 1 owner/repo#1:issue}]
}
