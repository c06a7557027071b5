package merge_test

import (
	"fmt"
	"log"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
)

var noon = corpus.UnixMicro(1772452800e6)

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
