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

// completeSince returns the time since which the assembled room holds every thread.
// It claims only what this listing shows, and what the held room had shown before.
func (w *walker) completeSince() corpus.Time {
	switch f := w.Frame; {
	case len(f.Labels) > 0, f.Mode != corpus.FrameRecent && f.Mode != corpus.FrameAll:
		return 0
	case w.unlisted && f.Mode == corpus.FrameAll:
		return w.now // for this frame, zero would claim every thread
	case w.unlisted:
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
	for _, c := range w.found {
		if !settled[idOf(w.Repo.Name, c.number)] {
			since = max(since, c.createdAt.Add(time.Second))
		}
	}
	return reconcile.CompleteSince(&w.Held, since)
}
