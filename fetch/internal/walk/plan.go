package walk

import (
	"cmp"
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// restingAllowance is how many messages of resting threads a refresh checks.
// Held threads only ever grow in number, so without it a busy repository would
// in time outgrow an hour's points.
const restingAllowance = 20_000

// recall notes what earlier fetches took: what the corpus holds, and what it
// has lost.
func (w *walker) recall() {
	for _, room := range []*corpus.Room{&w.Held, &w.Listed} {
		for i := range room.Threads {
			old := &room.Threads[i]
			id := old.ID
			if number := numberOf(w.Repo.Name, id); number != 0 {
				id = idOf(w.Repo.Name, number) // in GitHub's own capitals
			}
			t := w.earlier[id]
			if t == nil {
				t = &thread{id: id, kind: old.Kind, old: w.cached[id], leftOver: true}
				w.earlier[id] = t
				w.earlierIDs = append(w.earlierIDs, id)
			}
			if room == &w.Held {
				t.old = old
				t.held = true
			}
			t.formerIDs = withIDs(t.formerIDs, old.FormerIDs...)
		}
	}
}

// add puts a thread in the plan. It returns nil if it is there already.
func (w *walker) add(id, kind string) *thread {
	t := cmp.Or(w.earlier[id], &thread{id: id, old: w.cached[id]})
	if w.planned[id] {
		return nil
	}
	w.planned[id] = true
	t.kind = kind
	t.number = numberOf(w.Repo.Name, id)
	w.threads = append(w.threads, t)
	return t
}

// plan fills w.threads with what the frame chooses and what earlier fetches took.
func (w *walker) plan(found listing) {
	chosen := choose(found, w.Frame, w.now)
	if w.Frame.Limited = chosen.limited; chosen.limited {
		w.notef("%s has more threads in its frame than the limit of %s; raise --limit to take more",
			w.Repo.Name, words.Number(w.Frame.Limit))
	}
	for _, c := range chosen.threads {
		w.add(idOf(w.Repo.Name, c.number), c.kind).leftOver = false
	}
	for _, id := range w.earlierIDs {
		switch t := w.earlier[id]; {
		case t.kind == corpus.Release:
		case numberOf(w.Repo.Name, id) != 0:
			w.add(id, t.kind)
		case t.held:
			w.passOver(t)
		}
	}
	w.takeTurns(found)
	// A fetch that is cut short should have read what matters most, and should
	// leave the next one less to do.
	urgency := func(t *thread) int {
		switch seen := found[t.number]; {
		case t.resting:
			return 3
		case t.held && !t.old.Incomplete:
			return 2
		case seen.number == 0 || seen.closed:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(w.threads, func(a, b *thread) int { return cmp.Compare(urgency(a), urgency(b)) })
	for rank, t := range w.threads {
		t.rank = rank
	}
}

// passOver keeps a held thread as it is.
func (w *walker) passOver(t *thread) {
	w.Room.Threads = append(w.Room.Threads, copyOf(t.old))
	w.leftOvers = w.leftOvers || t.leftOver
}

// takeTurns drops from the plan the resting threads whose week it is not.
func (w *walker) takeTurns(found listing) {
	resting := 0
	messages := 0
	for _, t := range w.threads {
		if t.resting = t.held && w.isResting(t.old, found[t.number]); t.resting {
			resting++
			messages += len(t.old.Messages)
		}
	}
	turns := 1 + messages/restingAllowance
	thisWeek := int(w.now.UTC().Unix() / int64(week/time.Second))
	w.threads = slices.DeleteFunc(w.threads, func(t *thread) bool {
		waits := t.resting && t.number%turns != thisWeek%turns
		if waits {
			w.passOver(t)
		}
		return waits
	})
	if turns > 1 {
		w.notef("%s: %s threads that have been quiet for 30 days are each checked one week in %d; --full checks them all now",
			w.Repo.Name, words.Number(resting), turns)
	}
}

// isResting reports whether a held thread is whole, had long been quiet when it
// was last read, and shows no change in the listing. That covers every open
// thread, but only the closed ones that are lately active or much reacted to.
//
// A room with no SourceID was read before the planning fields were, so none of
// its threads is whole.
func (w *walker) isResting(t *corpus.Thread, seen candidate) bool {
	listedAsOpen := seen.number != 0 && !seen.closed
	if w.Full || w.Frame.Mode != corpus.FrameRecent || w.Held.SourceID == "" || t.Incomplete || t.State == "" || t.Closed() == listedAsOpen {
		return false
	}
	if opening := t.Opening(); opening != nil && seen.number != 0 && len(standing(opening.Reactions)) != seen.reactions {
		return false
	}
	alone := corpus.Room{Threads: []corpus.Thread{*t}}
	return max(alone.NewestEvent(), seen.activeAt()) < w.Held.FetchedAt.Add(-settlingSpan)
}
