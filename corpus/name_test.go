package corpus_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func TestNamesMadeAtOnceAreTheSameAndKeepTheirText(t *testing.T) {
	const count = 10_000 // enough for the table to grow several times
	var made [4][count]corpus.Name
	var makers sync.WaitGroup
	for maker := range made {
		makers.Go(func() {
			for i := range count {
				made[maker][i] = corpus.NameOf("at-once-" + strconv.Itoa(i))
			}
		})
	}
	makers.Wait()
	for maker := range made {
		for i, name := range made[maker] {
			if name != made[0][i] || name.String() != "at-once-"+strconv.Itoa(i) {
				t.Fatalf("name %d of maker %d reads %q, or differs from the first maker's", i, maker, name)
			}
		}
	}
}
