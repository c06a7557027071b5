package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/corpus/door"
)

// IsCalled reports whether a person would mean the room by name: its id, a
// former one, or its name in any case, with or without "#".
func IsCalled(room *corpus.Room, name string) bool {
	same := func(own string) bool {
		return own != "" && strings.EqualFold(strings.TrimPrefix(own, "#"), strings.TrimPrefix(name, "#"))
	}
	return same(room.ID) || same(room.Name) || slices.ContainsFunc(room.FormerIDs, same)
}

// choose returns the rooms that may be published, and counts the others.
func (r *Report) choose(rooms []corpus.Room, opts Options) (public []corpus.Room, err error) {
	named := map[string]bool{}
	for _, name := range opts.IncludeRooms {
		matches := lists.Filter(rooms, func(room corpus.Room) bool { return !room.Direct && IsCalled(&room, name) })
		// An id settles it, even where another room once had that id.
		if i := slices.IndexFunc(matches, func(room corpus.Room) bool { return room.ID == name }); i >= 0 {
			matches = matches[i : i+1]
		}
		ids := lists.Map(matches, func(room corpus.Room) string { return room.ID })
		switch len(ids) {
		case 0:
			r.Unmatched = append(r.Unmatched, name)
		case 1:
			named[ids[0]] = true
		default:
			return nil, fmt.Errorf("more than one room is called %q; name the one to publish by its id: %s", name, words.List(ids))
		}
	}
	policy := door.Policy{Private: opts.IncludePrivate, Rooms: named}
	for _, room := range rooms {
		switch policy.Bar(&room, nil, nil) {
		case door.Open:
			room.Threads = r.chooseThreads(&room, policy)
			public = append(public, room)
		case door.Direct:
			r.DirectLeftOut++
		case door.WithheldRoom:
			r.WithheldLeftOut++
		default:
			r.PrivateLeftOut++
		}
	}
	return public, nil
}

// chooseThreads shares the room's list where nothing in it is barred.
func (r *Report) chooseThreads(room *corpus.Room, policy door.Policy) []corpus.Thread {
	isBarred := func(t corpus.Thread) bool { return policy.Bar(room, &t, nil) != door.Open }
	n := lists.Count(room.Threads, isBarred)
	if n == 0 {
		return room.Threads
	}
	r.ThreadsWithheld += n
	return slices.DeleteFunc(slices.Clone(room.Threads), isBarred)
}

// MembersOnly names the published rooms that only invited people can read at their source.
func (r *Report) MembersOnly() (titles []string) {
	for _, room := range r.Rooms {
		if room.MembersOnly {
			titles = append(titles, words.Line(room.Title(), 80))
		}
	}
	return titles
}

// tellNamesakesApart adds the id where two platforms both have, say, a #general.
func tellNamesakesApart(rooms []corpus.Room) {
	uses := map[string]int{}
	for i := range rooms {
		uses[rooms[i].Title()]++
	}
	for i := range rooms {
		if room := &rooms[i]; room.Name != "" && uses[room.Name] > 1 {
			room.Name += " (" + words.Line(room.ID, 30) + ")"
		}
	}
}
