package similar

import (
	"encoding/csv"
	"os"
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/testkit"
)

// The weights were tuned on the pairs whose earlier issue has an odd number.
func TestKnownDuplicatesAreAmongTheFive(t *testing.T) {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/rust.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	known, err := os.Open(testkit.Shared(t, "real/rust-duplicates.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer known.Close()
	pairs, err := csv.NewReader(known).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, closings := range []bool{true, false} {
		for i := range c.Rooms[0].Threads {
			thread := &c.Rooms[0].Threads[i]
			thread.Messages, thread.Events = thread.Messages[:1], nil // replies name the answer
			if !closings {
				thread.ClosedAt = 0
			}
		}
		f, err := classify.Analyze(c, classify.DefaultOptions())
		if err != nil {
			t.Fatal(err)
		}
		needs := Of(f)
		var found, all [2]int
		for _, pair := range f.Named(pairs[1:]) {
			half := pair[1].Thread.ID[len(pair[1].Thread.ID)-1] % 2
			all[half]++
			if slices.ContainsFunc(needs.Threads[needs.position[pair[0].Thread]].Matches(), func(m Match) bool { return m.Place == pair[1] }) {
				found[half]++
			}
		}
		t.Logf("with closing dates %v: tuned on %d of %d, held out %d of %d", closings, found[1], all[1], found[0], all[0])
		if all[0] == 0 || 10*found[0] < 7*all[0] || 10*(found[0]+found[1]) < 7*(all[0]+all[1]) {
			t.Error("under 70% are found")
		}
	}
}
