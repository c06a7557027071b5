package reconcile

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// RenamedRoom returns a copy of room under another id, with which the ids inside
// it then start. FormerIDs are left to the caller.
func RenamedRoom(room corpus.Room, id string) corpus.Room {
	room.Threads = slices.Clone(room.Threads)
	for i := range room.Threads {
		t := &room.Threads[i]
		*t = RenamedThread(t, reprefixed(t.ID, room.ID, id, "#@"))
		t.DuplicateOf = reprefixed(t.DuplicateOf, room.ID, id, "#@")
		t.Events = slices.Clone(t.Events)
		for j := range t.Events {
			if e := &t.Events[j]; e.Kind == corpus.EventReferenced {
				e.Value = reprefixed(e.Value, room.ID, id, "#@")
			}
		}
	}
	room.ID = id
	return room
}

// RenamedThread returns a copy of t under another id, with which the ids of its
// messages then start.
func RenamedThread(t *corpus.Thread, id string) corpus.Thread {
	twin := *t
	twin.ID = id
	twin.Messages = slices.Clone(t.Messages)
	for i := range twin.Messages {
		m := &twin.Messages[i]
		m.ID = reprefixed(m.ID, t.ID, id, ":")
		m.ParentID = reprefixed(m.ParentID, t.ID, id, ":")
	}
	return twin
}

// Displaced returns a copy of a room whose name another has taken. It is
// withheld, since nothing says that it is still public.
func Displaced(room corpus.Room) corpus.Room {
	room.Withheld = true
	room.Private = true
	return RenamedRoom(room, room.ID+".former-"+room.SourceID)
}

// reprefixed replaces the start of an id, in any letter case, where one of the
// separators or nothing follows it.
func reprefixed(id, from, to, separators string) string {
	if len(id) < len(from) || !strings.EqualFold(id[:len(from)], from) {
		return id
	}
	if rest := id[len(from):]; rest == "" || strings.Contains(separators, rest[:1]) {
		return to + rest
	}
	return id
}
