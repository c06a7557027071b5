package classify

import "github.com/reactions/reactions/corpus"

// A Span is the part of a room's past that was read whole. Rates, trends and response times
// are given for it alone, since the older threads that a room holds are the open and the popular ones.
type Span struct {
	All   bool        // the room holds its whole history
	Since corpus.Time // else it holds every thread opened from then on; zero if no time was read whole
}

// Holds reports whether the room holds every thread that was opened at a time or later.
func (s Span) Holds(t corpus.Time) bool { return s.All || (s.Since != 0 && t >= s.Since) }

// HasTrends reports whether at least the room's last week was read whole.
func (r *Room) HasTrends() bool { return r.Whole.Holds(r.AsOf.Add(-week)) }

// WholeFrom returns where the room's trends begin: at its first message, or at the start of what was read whole.
func (r *Room) WholeFrom() corpus.Time { return max(r.First, r.Whole.Since) }

// wholeSpan reads a room's frame. An export, a recording and a corpus that names no frame are taken to be all that
// there was, but for their gaps. A choice by label makes the room those threads, and favours neither age nor popularity.
func wholeSpan(room *corpus.Room, asOf corpus.Time) (s Span) {
	f := room.Frame
	switch readToItsEnd := !f.Limited && room.Unread == 0; {
	case f.Mode == corpus.FrameAll && readToItsEnd && room.CompleteSince == 0:
		s = Span{All: f.Since == 0, Since: f.Since}
	case room.CompleteSince != 0:
		s.Since = room.CompleteSince
	case f.Mode == corpus.FrameImport, f.Mode == corpus.FrameCapture, f.Mode == "" && f.Note == "":
		s = Span{All: readToItsEnd && f.Since == 0, Since: f.Since}
	}
	if s.Since >= asOf {
		s.Since = 0
	}
	return s
}
