package publish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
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

// policy finds the rooms that the options name.
func (r *Report) policy(rooms []corpus.Room, opts Options) (door.Policy, error) {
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
			return door.Policy{}, fmt.Errorf("more than one room is called %q; name the one to publish by its id: %s", name, words.List(ids))
		}
	}
	return door.Policy{Private: opts.IncludePrivate, Rooms: named}, nil
}

// choose returns the rooms that may be published, and counts the others.
func (r *Report) choose(rooms []corpus.Room, policy door.Policy) (public []corpus.Room) {
	for _, room := range rooms {
		bar := policy.Bar(&room, nil, nil)
		r.withdrew = r.withdrew || (bar != door.Open && (room.WasPublic || room.Withheld))
		switch bar {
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
	return public
}

// withoutUnwanted keeps them all if none is wanted, so that the caller's error can suggest a name.
func withoutUnwanted(rooms []corpus.Room, wanted func(*corpus.Room) bool) []corpus.Room {
	if wanted == nil || !slices.ContainsFunc(rooms, func(room corpus.Room) bool { return wanted(&room) }) {
		return rooms
	}
	return slices.DeleteFunc(rooms, func(room corpus.Room) bool { return room.Private && !wanted(&room) })
}

// chooseThreads copies the threads that have a hidden message, so that [hideText] can change them.
func (r *Report) chooseThreads(room *corpus.Room, policy door.Policy) []corpus.Thread {
	chosen := make([]corpus.Thread, 0, len(room.Threads))
	for _, t := range room.Threads {
		if policy.Bar(room, &t, nil) != door.Open {
			r.ThreadsWithheld++
			r.withdrew = r.withdrew || len(t.Messages) == 0
			continue
		}
		if slices.ContainsFunc(t.Messages, func(m corpus.Message) bool { return policy.Bar(room, &t, &m) != door.Open }) {
			t.Messages = slices.Clone(t.Messages)
		}
		chosen = append(chosen, t)
	}
	return chosen
}

// hideText takes away the words of hidden messages, once the analysis has counted them. A me-too stays one.
func hideText(f *classify.Findings, policy door.Policy) {
	for _, room := range f.Rooms {
		for p := range room.Places {
			if policy.Bar(room.Room, p.Thread, p.Message) == door.Open {
				continue
			}
			text := ""
			if p.MeToo() {
				text = "+1"
			}
			p.Message.Text, p.Message.Mentions = text, nil
		}
	}
}

// NothingPublic reports whether no room is left, though one was public. What was published of it must then be replaced.
func (r *Report) NothingPublic() bool { return len(r.Rooms) == 0 && r.withdrew }

// Withdrew reports whether something was public whose names and labels the corpus may no longer
// have: a room that is now left out, or a withheld thread that a fetch has emptied.
func (r *Report) Withdrew() bool { return r.withdrew }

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
