package corpus_test

import (
	"fmt"

	"github.com/reactions/reactions/corpus"
)

func ExampleMessage_Tally() {
	noon := corpus.UnixMicro(1772452800e6)
	m := corpus.Message{
		Reactions:    []corpus.Reaction{{At: noon}, {}, {At: noon, RemovedAt: noon + 1}},
		Unattributed: []corpus.Count{{Emoji: corpus.NameOf("eyes"), N: 3}},
	}
	fmt.Printf("%+v\n", m.Tally())
	// Output: {Timed:1 Untimed:4 Removed:1}
}
