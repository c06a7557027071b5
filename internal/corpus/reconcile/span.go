package reconcile

import "github.com/reactions/reactions/corpus"

// CompleteSince returns the time since which two readings of a room hold every
// thread between them, where the newer does so since a time. Their spans join
// only if no thread can have been opened between them. Zero stays zero.
func CompleteSince(older *corpus.Room, newerSince corpus.Time) corpus.Time {
	if newerSince == 0 || older.FetchedAt < newerSince {
		return newerSince
	}
	if !HoldsEveryThread(older) {
		return Earliest(newerSince, older.CompleteSince)
	}
	for i := range older.Threads {
		if opening := older.Threads[i].Opening(); opening != nil {
			newerSince = Earliest(newerSince, opening.At)
		}
	}
	return newerSince
}

// HoldsEveryThread reports whether a room's frame was all threads, and was read to its end.
func HoldsEveryThread(r *corpus.Room) bool {
	f := r.Frame
	return f.Mode == corpus.FrameAll && f.Since == 0 && len(f.Labels) == 0 && !f.Limited && f.Note == "" &&
		r.Unread == 0 && r.CompleteSince == 0
}
