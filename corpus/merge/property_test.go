package merge_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// drawHistory draws what really happened on a message, in whole seconds to 60.
func drawHistory(t *rapid.T) (history []corpus.Reaction) {
	for _, person := range []string{"a", "b", "c", "d"} {
		steps := rapid.SliceOfNDistinct(rapid.IntRange(1, 60), 0, 4, rapid.ID).Draw(t, person)
		slices.Sort(steps)
		for pair := range slices.Chunk(steps, 2) {
			r := corpus.Reaction{User: corpus.NameOf(person), Emoji: up, At: at(float64(pair[0]))}
			if len(pair) == 2 {
				r.RemovedAt = at(float64(pair[1]))
			}
			history = append(history, r)
		}
	}
	return history
}

// captured is what a recorder that missed nothing had seen by a time.
func captured(history []corpus.Reaction, now float64) corpus.Message {
	m := message("", 0)
	for _, r := range history {
		if r.RemovedAt > at(now) {
			r.RemovedAt = 0
		}
		if r.At <= at(now) {
			m.Reactions = append(m.Reactions, r)
		}
	}
	return m
}

// exported is what stood at a time: the first few people by name, the rest as a count.
func exported(history []corpus.Reaction, now float64, named int) corpus.Message {
	standing := slices.DeleteFunc(captured(history, now).Reactions, func(r corpus.Reaction) bool { return !r.Standing() })
	m := message("", len(standing)-named)
	for _, r := range standing[:min(named, len(standing))] {
		m.Reactions = append(m.Reactions, corpus.Reaction{User: r.User, Emoji: up})
	}
	return m
}

func TestAnEarlierExportAddsNothingToAFullCapture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		history, when := drawHistory(t), float64(rapid.IntRange(0, 60).Draw(t, "exported"))
		capture := captured(history, 70)
		export := exported(history, when, rapid.IntRange(0, 4).Draw(t, "named"))
		got := union(t, holding(70, capture), holding(when, export)).Threads[0].Messages[0]
		if spell(got.Reactions) != spell(capture.Reactions) || len(got.Unattributed) > 0 || got.Incomplete {
			t.Fatalf("%q and %q give %q, %+v", spell(capture.Reactions), spell(export.Reactions), spell(got.Reactions), got.Tally())
		}
	})
}

func TestALaterExportLosesNothingAndDoublesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		history, when := drawHistory(t), float64(rapid.IntRange(0, 60).Draw(t, "captured"))
		capture, export := captured(history, when), exported(history, 70, rapid.IntRange(0, 4).Draw(t, "named"))
		got := union(t, holding(when, capture), holding(70, export)).Threads[0].Messages[0]
		for _, r := range capture.Reactions {
			if !slices.Contains(got.Reactions, r) {
				t.Fatalf("%q is not in %q", spell([]corpus.Reaction{r}), spell(got.Reactions))
			}
		}
		people := map[corpus.Name]bool{}
		for _, r := range slices.Concat(capture.Reactions, captured(history, 70).Reactions) {
			people[r.User] = people[r.User] || r.Standing()
		}
		most := 0
		for _, stood := range people {
			if stood {
				most++
			}
		}
		tally := got.Tally()
		if standing := tally.Timed + tally.Untimed; standing < export.Tally().Untimed || standing > most {
			t.Fatalf("%d stand, want %d to %d", standing, export.Tally().Untimed, most)
		}
		if got.Incomplete != (tally.Timed > 0 && tally.Untimed > 0) {
			t.Fatalf("incomplete is %v with %+v", got.Incomplete, tally)
		}
	})
}

func TestAMessageWithItselfIsItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := message("ghost ghost ghost3 e", rapid.IntRange(0, 3).Draw(t, "counted"))
		m.Reactions, m.Incomplete = append(m.Reactions, drawHistory(t)...), rapid.Bool().Draw(t, "incomplete")
		if got := reconcile.Message(m, m); !reflect.DeepEqual(got, m) {
			t.Fatalf("%+v became %+v", m, got)
		}
	})
}

// Each source sees some messages of a reply chain, and files them under the top
// as far as it knows.
func TestEveryMessageEndsUpOnceInItsOwnConversation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent := map[rune]rune{}
		for m := 'b'; m <= 'h'; m++ {
			if p := rune(rapid.IntRange('a'-1, int(m)-1).Draw(t, "parent")); p >= 'a' {
				parent[m] = p
			}
		}
		top := func(m rune, seen func(rune) bool) string {
			for parent[m] != 0 && seen(m) {
				m = parent[m]
			}
			return string(m)
		}
		all := map[string]int{}
		drawSource := func() []corpus.Thread {
			seen := rapid.SliceOfDistinct(rapid.RuneFrom([]rune("abcdefgh")), rapid.ID).Draw(t, "seen")
			var threads []corpus.Thread
			for _, m := range seen {
				all[room+"/"+string(m)] = 0
				threads = append(threads, thread(top(m, func(m rune) bool { return slices.Contains(seen, m) }), string(m)))
			}
			return reconcile.Threads(threads)
		}
		one, other := drawSource(), drawSource()
		got := union(t, source(1000, one...), source(2000, other...))
		if swapped := union(t, source(2000, one...), source(1000, other...)); layout(swapped) != layout(got) {
			t.Fatalf("%q depends on the order: %q", layout(got), layout(swapped))
		}
		for _, thread := range got.Threads {
			for _, m := range thread.Messages {
				all[m.ID]++
				want := top(rune(m.ID[len(m.ID)-1]), func(m rune) bool { _, ok := all[room+"/"+string(m)]; return ok })
				if thread.ID != room+"/"+want {
					t.Fatalf("%s belongs under %s: %q", m.ID, want, layout(got))
				}
			}
		}
		for id, times := range all {
			if times != 1 {
				t.Fatalf("%s is there %d times: %q", id, times, layout(got))
			}
		}
	})
}
