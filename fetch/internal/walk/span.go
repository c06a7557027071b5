package walk

import (
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// spanStart is the time since which a frame takes every thread that was opened.
func spanStart(f corpus.Frame, now corpus.Time) corpus.Time {
	if f.Mode != corpus.FrameRecent {
		return f.Since
	}
	return max(f.Since, now.Add(-time.Duration(f.Days)*24*time.Hour))
}

// mendsSpan reports whether an earlier fetch was cut short, and so gave up a
// claim that may have reached back further than the frame does.
func (w *walker) mendsSpan() bool {
	held := &w.Held
	return w.isPlainDefault() && held.Frame.Days != 0 && (held.CompleteSince == 0 || held.CompleteSince > spanStart(w.Frame, w.now))
}

// looksFurtherBack keeps a listing going past the frame's start, for as long as the corpus may have every thread.
func (w *walker) looksFurtherBack(t *listed) bool {
	if !w.mendsSpan() {
		return false
	}
	opened := corpus.TimeOf(t.CreatedAt)
	if t.Closed && opened < spanStart(w.Frame, w.now) && w.earlier[idOf(w.Repo.Name, t.Number)] == nil {
		w.heldBackTo = max(w.heldBackTo, opened.Add(time.Second))
	}
	return corpus.TimeOf(t.UpdatedAt) >= w.heldBackTo
}

// completeSince returns the time since which the assembled room holds every thread.
// It claims only what this listing shows, and what the held room had shown before.
func (w *walker) completeSince() corpus.Time {
	switch f := w.Frame; {
	case w.unlisted && f.Mode == corpus.FrameAll:
		return w.now // for this frame, zero would claim every thread
	case w.unlisted, len(f.Labels) > 0, f.Mode != corpus.FrameRecent && f.Mode != corpus.FrameAll:
		return 0
	}
	settled := map[string]bool{}
	for i := range w.Room.Threads {
		settled[w.Room.Threads[i].ID] = true
	}
	for _, t := range w.threads {
		settled[t.id] = settled[t.id] || t.missing
	}
	since := max(spanStart(w.Frame, w.now), w.listedBackTo)
	if w.mendsSpan() {
		reach := w.heldBackTo
		for _, c := range w.found {
			if w.heldBackTo == 0 { // the corpus lacks none
				reach = reconcile.Earliest(reach, c.createdAt)
			}
		}
		since = reconcile.Earliest(since, reach)
	}
	// The listing has the last word: an old thread can be transferred in, or become readable.
	since = reconcile.CompleteSince(&w.Held, since)
	for _, c := range w.found {
		if !settled[idOf(w.Repo.Name, c.number)] {
			since = max(since, c.createdAt.Add(time.Second))
		}
	}
	return since
}
