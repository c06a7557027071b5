package classify

import (
	"slices"

	"github.com/reactions/reactions/corpus"
)

// Named returns the opening posts of each list of threads, which go by id or address, present or former.
// It leaves out the threads that the findings lack, and the lists that are then down to one.
func (f *Findings) Named(lists [][]string) [][]Place { return findLists(f.Rooms, lists) }

func findLists(rooms []*Room, lists [][]string) (found [][]Place) {
	wanted := newNameSet(slices.Concat(lists...))
	if len(wanted) == 0 {
		return nil
	}
	byName := map[string]Place{}
	for _, room := range rooms {
		for p := range room.openings {
			for _, name := range threadNames(room.Room, p.Thread) {
				if _, taken := byName[foldName(name)]; wanted.has(name) && (!taken || name == p.Thread.ID) {
					byName[foldName(name)] = p
				}
			}
		}
	}
	for _, names := range lists {
		var places []Place
		for _, name := range names {
			if p, ok := byName[foldName(name)]; ok && !slices.Contains(places, p) {
				places = append(places, p)
			}
		}
		if len(places) > 1 {
			found = append(found, places)
		}
	}
	return found
}

// joinSame points each group at its first thread, whatever the source says that they duplicate.
// It returns the copies with the groups' other threads added.
func joinSame(groups [][]Place, copies []Place, next map[*corpus.Thread]*corpus.Thread) []Place {
	for _, group := range groups {
		first := group[0].Thread
		for _, p := range group[1:] {
			if _, listed := next[p.Thread]; !listed {
				copies = append(copies, p)
			}
			next[p.Thread] = first
			if next[first] == p.Thread {
				next[first] = nil
			}
		}
	}
	return copies
}

// Original returns the opening post of the thread that holds this one's votes, because
// this one was closed as its duplicate or [Options.Same] joins them.
func (p Place) Original() (original Place, handedOn bool) {
	original, handedOn = p.Room.originals[p.Thread]
	return original, handedOn
}

// noteOriginals tells the room of each duplicate where its votes went.
func noteOriginals(rooms []*Room, j joins) {
	for _, room := range rooms {
		room.originals = map[*corpus.Thread]Place{}
	}
	for i := 0; i < len(rooms) && len(j.duplicates) > 0; i++ {
		for original := range rooms[i].openings {
			for _, d := range j.duplicates[original.Thread] {
				d.Room.originals[d.Thread] = original
			}
		}
	}
}

// Want returns the demand for the thread. It is nil if the thread has no votes, or handed them on.
func (p Place) Want() *Want {
	if h := p.Room.histories[p.Thread]; h != nil {
		return h.want
	}
	return nil
}

// IfJoined returns the demand that a thread would have if the others handed it their votes, or nil
// if it would have none. The places are opening posts. The findings stay as they are.
func (p Place) IfJoined(others []Place) *Want {
	joined := slices.Clone(others)
	for _, member := range append([]Place{p}, others...) {
		if h := member.Room.histories[member.Thread]; h != nil {
			joined = append(joined, h.duplicates...)
		}
	}
	var votes poll
	votes.take(p, joined)
	return votes.want(p, joined)
}
