package merge_test

import (
	"fmt"
	"log"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
)

var (
	otter, heron = corpus.NameOf("otter"), corpus.NameOf("heron")
	eyes         = corpus.NameOf("eyes")
	noon         = corpus.UnixMicro(1772452800e6)
)

func ExampleUnion() {
	export := &corpus.Corpus{Rooms: []corpus.Room{{ID: "slack:C1", Name: "#general", Private: true}}}
	capture := &corpus.Corpus{Rooms: []corpus.Room{{ID: "slack:C1", Gaps: []corpus.Gap{{Start: noon, Reason: "crash"}}}}}
	all, err := merge.Union(export, capture)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(all.Rooms), all.Rooms[0].Name, all.Rooms[0].Private, all.Rooms[0].Gaps[0].Reason)
	// Output: 1 #general true crash
}

func ExampleThreads() {
	threads := merge.Threads([]corpus.Thread{
		{ID: "t", Title: "Release", Messages: []corpus.Message{{ID: "1"}}},
		{ID: "t", Messages: []corpus.Message{{ID: "1"}, {ID: "2"}}},
	})
	fmt.Println(len(threads), threads[0].Title, len(threads[0].Messages))
	// Output: 1 Release 2
}

func ExampleMessage() {
	counted := corpus.Message{Unattributed: []corpus.Count{{Emoji: eyes, N: 3}}}
	captured := corpus.Message{Reactions: []corpus.Reaction{{User: otter, Emoji: eyes, At: noon}}}
	m := merge.Message(counted, captured)
	fmt.Printf("%+v, incomplete: %v\n", m.Tally(), m.Incomplete)
	// Output: {Timed:1 Untimed:2 Removed:0}, incomplete: true
}

func ExampleReactions() {
	captured := []corpus.Reaction{{User: otter, Emoji: eyes, At: noon}}
	exported := []corpus.Reaction{{User: otter, Emoji: eyes}, {User: heron, Emoji: eyes}}
	for _, r := range merge.Reactions(captured, exported) {
		fmt.Println(r.User, r.Timed())
	}
	// Output:
	// otter true
	// heron false
}

func ExampleRefresh() {
	before := []corpus.Reaction{{User: otter, Emoji: eyes}, {User: heron, Emoji: eyes}}
	for _, r := range merge.Refresh(before, before[:1], noon) {
		fmt.Println(r.User, r.Standing())
	}
	// Output:
	// otter true
	// heron false
}
