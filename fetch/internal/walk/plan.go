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

// planOpen plans the open threads that cannot wait.
func (w *walker) planOpen() {
	for _, c := range choose(w.found, w.Frame, w.now).threads {
		id := idOf(w.Repo.Name, c.number)
		if t := w.earlier[id]; !c.closed && (t == nil || !t.held || !w.isResting(t.old, c)) {
			w.add(id, c.kind).leftOver = false
		}
	}
}

// plan adds the rest of what the frame chooses, and what earlier fetches took,
// to the from threads that are planned already.
func (w *walker) plan(from int) {
	chosen := choose(w.found, w.Frame, w.now)
	if w.Frame.Limited = chosen.limited; chosen.limited {
		w.notef("%s has more threads in its frame than the limit of %s; raise --limit to take more",
			w.Repo.Name, words.Number(w.Frame.Limit))
	}
	for _, c := range chosen.threads {
		if t := w.add(idOf(w.Repo.Name, c.number), c.kind); t != nil {
			t.leftOver = false
		}
	}
	w.planMerges()
	for _, id := range w.earlierIDs {
		switch t := w.earlier[id]; {
		case t.kind == corpus.Release:
		case t.kind == corpus.Discussion && w.discussionsRefused:
			if t.held && !w.planned[id] {
				w.Room.Threads = append(w.Room.Threads, Unchecked(t.old, w.Held.FetchedAt))
			}
		case numberOf(w.Repo.Name, id) != 0:
			w.add(id, t.kind)
		case t.held:
			w.passOver(t)
		}
	}
	w.takeTurns(from)
}

// queueHeads starts on the threads planned from a place on. A fetch that is cut
// short should have read what matters most, and should leave the next one less to do.
func (w *walker) queueHeads(from int) {
	urgency := func(t *thread) int {
		switch seen := w.found[t.number]; {
		case t.resting:
			return 4
		case t.held && !t.old.Incomplete:
			return 3
		case seen.number != 0 && !seen.closed:
			return 0
		case w.referring[t.id]:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(w.threads[from:], func(a, b *thread) int { return cmp.Compare(urgency(a), urgency(b)) })
	for i, t := range w.threads[from:] {
		t.rank = from + i
		w.readHead(t)
	}
}

// passOver keeps a held thread as it is.
func (w *walker) passOver(t *thread) {
	w.Room.Threads = append(w.Room.Threads, copyOf(t.old))
	w.leftOvers = w.leftOvers || t.leftOver
}

// takeTurns drops from the plan the resting threads whose turn it is not.
func (w *walker) takeTurns(from int) {
	resting := 0
	messages := 0
	for _, t := range w.threads[from:] {
		if t.resting = t.held && w.isResting(t.old, w.found[t.number]); t.resting {
			resting++
			messages += len(t.old.Messages)
		}
	}
	turns := 1 + messages/restingAllowance
	turn := turnAt(w.now, w.Held.FetchedAt)
	w.threads = slices.DeleteFunc(w.threads, func(t *thread) bool {
		waits := t.resting && t.number%turns != turn%turns
		if waits {
			w.passOver(t)
		}
		return waits
	})
	if turns > 1 {
		w.notef("%s: %s threads that have been quiet for 30 days are each checked in one refresh of every %d; --full checks them all now",
			w.Repo.Name, words.Number(resting), turns)
	}
}

// turnAt numbers a refresh so that on any steady schedule of whole days each has the number after the last.
func turnAt(now, last corpus.Time) int {
	const day = 24 * time.Hour
	interval := max(now.UTC().Sub(last.UTC()).Round(day), day)
	return int(now.UTC().Unix() / int64(interval/time.Second))
}

// isResting reports whether a held thread is whole, had long been quiet when it
// was last read, and shows no change in the listing. That covers every open
// thread, but only the closed ones that are lately active or much reacted to.
//
// A room whose frame has no Days may have been read before events and hidden
// comments were, so none of its threads is whole.
func (w *walker) isResting(t *corpus.Thread, seen candidate) bool {
	listedAsOpen := seen.number != 0 && !seen.closed
	if w.Full || w.Frame.Mode != corpus.FrameRecent || w.Held.Frame.Days == 0 || t.Incomplete || t.State == "" || t.Closed() == listedAsOpen {
		return false
	}
	if opening := t.Opening(); opening != nil && seen.number != 0 && len(standing(opening.Reactions)) != seen.reactions {
		return false
	}
	if seen.kind == corpus.Discussion && seen.upvotes != t.Upvotes {
		return false
	}
	latest := seen.activeAt()
	for _, e := range t.Events {
		latest = max(latest, e.At)
	}
	alone := corpus.Room{Threads: []corpus.Thread{*t}}
	return max(alone.NewestEvent(), latest) < w.Held.FetchedAt.Add(-settlingSpan)
}
