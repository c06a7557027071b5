package walk

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// Source is the corpus's name for GitHub.
const Source = "github"

// assemble builds the room from what was read and what was held.
func (w *walker) assemble() {
	for _, t := range w.threads {
		switch {
		case t.missing:
			w.settleMissing(t)
			continue
		case t.resting && t.reads > 0 && t.err == nil:
			w.passOver(t) // the fetch stopped, and this thread can wait for another turn
		case t.node != "":
			w.Read++
			w.Room.Threads = append(w.Room.Threads, w.build(t))
		case t.held:
			w.Room.Threads = append(w.Room.Threads, Unchecked(t.old, w.Held.FetchedAt))
		default:
			w.Room.Unread++
			if w.referring[t.id] {
				w.Awaited = append(w.Awaited, corpus.Thread{ID: t.id, Kind: t.kind})
			}
		}
		w.leftOvers = w.leftOvers || (t.leftOver && t.kind != corpus.Release && !w.referring[t.id])
		if t.err != nil {
			w.problemf("%s: %v", t.id, t.err)
		}
	}
	w.Room.ID = w.Repo.Name
	w.Room.SourceID = w.Repo.ID
	w.Room.FormerIDs = withIDs(w.Held.FormerIDs, w.Listed.FormerIDs...)
	w.Room.Name = w.Held.Name
	w.Room.Source = Source
	w.Room.FetchedAt = w.now
	w.Room.Private = w.Repo.Private
	w.Room.WasPublic = w.Repo.Private && (w.Held.WasPublic || w.Listed.WasPublic)
	w.Room.RolesHidden = w.Repo.MembersHidden
	w.Room.Frame = w.Frame
	w.Room.CompleteSince = w.completeSince()
	w.noteFlaws()
	if w.Frame.Mode == "" {
		return
	}
	var notes []string
	if w.leftOvers {
		notes = append(notes, "plus threads that earlier fetches chose")
	}
	if w.unlisted || w.Room.Unread > 0 {
		notes = append(notes, "less some threads that could not be read")
	}
	if w.discussionsRefused {
		notes = append(notes, "less discussions, which could not be read")
	}
	w.Room.Frame.Note = strings.Join(notes, ", ")
}

func (w *walker) noteFlaws() {
	if w.miscounted > 0 {
		w.notef("%s: in %s of reactions or messages, GitHub counts more than it shows; two readings agreed, so what it shows is kept",
			w.Repo.Name, words.Count(w.miscounted, "list"))
	}
	if w.eventless > 0 {
		w.notef("warning: %s: the events of %s could not be read (%v), so maintainers, responses and old duplicates may be missed",
			w.Repo.Name, words.Count(w.eventless, "thread"), w.eventlessCause)
	}
}

// settleMissing drops an earlier thread only on GitHub's word that it is gone. A
// thread that is merely hidden, as when its author is taken for a spammer, may
// come back. It may also have been moved somewhere private, so it is withheld.
func (w *walker) settleMissing(t *thread) {
	if w.earlier[t.id] == nil {
		return
	}
	w.Gone++
	switch {
	case t.movedTo.Number != 0:
		w.move(t)
	case t.deleted:
		w.notef("%s was deleted on GitHub, so it has left the corpus", t.id)
	case w.Full && w.Stopped == nil && !w.unlisted: // or else the whole repository may be out of sight
		w.notef("%s is no longer on GitHub, so it has left the corpus", t.id)
	case !t.held:
		return
	default:
		kept := Unchecked(t.old, w.Held.FetchedAt)
		kept.Withheld = true
		w.Room.Threads = append(w.Room.Threads, kept)
		// Only the first time fails the fetch, or a schedule would fail for ever.
		report := w.problemf
		if t.old.Incomplete {
			report = w.notef
		}
		report("%s: not found, so it is deleted, hidden or private now; it is not published, "+
			"and its earlier data stays until a fetch with --full", t.id)
		return
	}
	w.Left = append(w.Left, t.id)
}

func (w *walker) move(t *thread) {
	to := idOf(t.movedTo.Repo, t.movedTo.Number)
	moved := reconcile.RenamedThread(cmp.Or(t.old, &corpus.Thread{Kind: t.kind}), to)
	moved.FormerIDs = withIDs(t.formerIDs, t.id)
	for _, name := range withIDs(w.Held.FormerIDs, w.Listed.FormerIDs...) {
		moved.FormerIDs = withIDs(moved.FormerIDs, idOf(name, t.number))
	}
	w.Moved = append(w.Moved, Move{t.id, Unchecked(&moved, w.Held.FetchedAt), t.movedTo})
}

// settlingSpan is longer than any sensible response window.
const settlingSpan = 30 * 24 * time.Hour

// Unchecked returns a thread that was last read at readAt, marked so that it
// can stand in a room with a later fetch time. It may have had replies since,
// and a message that was young then may have had reactions within its window.
func Unchecked(old *corpus.Thread, readAt corpus.Time) corpus.Thread {
	t := copyOf(old)
	t.Incomplete = true
	for i := range t.Messages {
		m := &t.Messages[i]
		m.Incomplete = m.Incomplete || m.At > readAt.Add(-settlingSpan)
	}
	return t
}

func (w *walker) build(t *thread) corpus.Thread {
	built := t.head
	built.Incomplete = t.awaitsEvents
	if t.lockedItself && t.old != nil {
		built.LockedAt = cmp.Or(built.LockedAt, t.old.LockedAt)
	}
	for _, m := range t.messages {
		var known []corpus.Reaction
		if m.old != nil {
			known = m.old.Reactions
		}
		for _, r := range known {
			if r.Bot && r.Standing() {
				m.nameBot(r)
			}
		}
		if m.settled && !m.nameless {
			m.Reactions = append(m.Reactions, removed(known, m.Reactions, w.now)...)
		} else {
			m.Reactions = reconcile.Reactions(known, m.Reactions)
			m.Incomplete = true
			built.Incomplete = true
		}
		built.Messages = append(built.Messages, m.Message)
		delete(t.known, m.ID)
	}
	if t.openLists == 0 {
		return built
	}
	// What was not seen again may lie in the part that was not read.
	built.Incomplete = true
	if t.held {
		for _, m := range Unchecked(t.old, w.Held.FetchedAt).Messages {
			if _, unseen := t.known[m.ID]; unseen {
				built.Messages = append(built.Messages, m)
			}
		}
	}
	return built
}

// removed returns the known reactions that no longer stand, given all that do.
func removed(known, now []corpus.Reaction, at corpus.Time) []corpus.Reaction {
	if len(known) == 0 {
		return nil
	}
	type act struct {
		user, emoji corpus.Name
		at          corpus.Time
	}
	exact := func(r corpus.Reaction) act { return act{r.User, r.Emoji, r.At} }
	wasRemoved := slices.DeleteFunc(slices.Clone(known), func(r corpus.Reaction) bool { return r.Standing() })
	gone, added := unpaired(standing(known), now, exact)
	// A reaction that is back with its old time was hidden, and never removed.
	wasRemoved, added = unpaired(wasRemoved, added, exact)
	// One that differs only in its user is from an account since renamed or deleted.
	gone, added = unpaired(gone, added, func(r corpus.Reaction) act { return act{emoji: r.Emoji, at: r.At} })
	for _, r := range gone {
		at = max(at, r.At) // our clock may be behind GitHub's
	}
	return append(wasRemoved, slices.DeleteFunc(reconcile.Refresh(gone, added, at), func(r corpus.Reaction) bool { return r.Standing() })...)
}

// unpaired pairs off the reactions of a and b that share a key, and returns the rest.
func unpaired[Key comparable](a, b []corpus.Reaction, key func(corpus.Reaction) Key) (restOfA, restOfB []corpus.Reaction) {
	surplus := make(map[Key]int, len(a)) // of a over b
	for _, r := range a {
		surplus[key(r)]++
	}
	for _, r := range b {
		if surplus[key(r)]--; surplus[key(r)] < 0 {
			restOfB = append(restOfB, r)
		}
	}
	for _, r := range a {
		if surplus[key(r)]--; surplus[key(r)] >= 0 {
			restOfA = append(restOfA, r)
		}
	}
	return restOfA, restOfB
}
