// Package door decides what may leave the owner's machine. Sites, digests, bundles,
// models, search indexes, assistants and a workflow's stores all ask it.
package door

import "github.com/reactions/reactions/corpus"

// A Policy is what the owner has allowed. The zero Policy lets out only what is public.
type Policy struct {
	Private bool            // every private room
	Rooms   map[string]bool // these rooms, by ID
}

// A Bar is the reason why something must stay.
type Bar int

// The reasons.
const (
	Open           Bar = iota // it may leave
	Direct                    // a direct conversation
	PrivateRoom               // the policy does not include it
	WithheldRoom              // it was public, and its source has stopped showing it
	WithheldThread            // likewise; it may have been moved somewhere private
	HiddenText                // a moderator hid the message: it may be counted, but its words stay
)

// Bar says whether a room may leave, or with t one of its threads, or with m one of that thread's messages.
func (p Policy) Bar(room *corpus.Room, t *corpus.Thread, m *corpus.Message) Bar {
	named := p.Rooms[room.ID]
	switch {
	case room.Direct:
		return Direct
	// Whoever publishes their private rooms has not thereby chosen one that was public until lately.
	case room.Withheld && !named:
		return WithheldRoom
	case room.Private && !named && !p.Private:
		return PrivateRoom
	case t != nil && t.Withheld:
		return WithheldThread
	case m != nil && m.Hidden != "":
		return HiddenText
	}
	return Open
}
