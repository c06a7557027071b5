package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

func closedAsDuplicate(t *corpus.Thread) bool {
	return t.Closed() && (t.DuplicateOf != "" || t.StateReason == corpus.Duplicate)
}

// joins says which threads hand their votes to which. Places are opening posts.
type joins struct {
	duplicates map[*corpus.Thread][]Place // in the order of their closing
	handedOn   map[*corpus.Thread]bool
}

// joinDuplicates follows each duplicate to the end of its chain, in whichever room
// that lies. Threads that duplicate each other in a ring keep their own votes.
func joinDuplicates(rooms []*Room, same [][]string) joins {
	var copies []Place
	for _, room := range rooms {
		for p := range room.openings {
			if p.Thread.Closed() && p.Thread.DuplicateOf != "" {
				copies = append(copies, p)
			}
		}
	}
	byID := findThreads(rooms, copies)
	next := map[*corpus.Thread]*corpus.Thread{}
	for _, p := range copies {
		next[p.Thread] = byID[foldName(p.Thread.DuplicateOf)]
	}
	copies = joinSame(findLists(rooms, same), copies, next)
	slices.SortStableFunc(copies, func(a, b Place) int { return cmp.Compare(a.Thread.ClosedAt, b.Thread.ClosedAt) })
	j := joins{map[*corpus.Thread][]Place{}, map[*corpus.Thread]bool{}}
	ends := map[*corpus.Thread]*corpus.Thread{}
	for _, p := range copies {
		if end := endOfChain(p.Thread, next, ends); end != p.Thread {
			j.duplicates[end] = append(j.duplicates[end], p)
			j.handedOn[p.Thread] = true
		}
	}
	noteOriginals(rooms, j)
	return j
}

// findThreads returns the threads that the copies name, by a present id or else a former one.
func findThreads(rooms []*Room, copies []Place) map[string]*corpus.Thread {
	if len(copies) == 0 {
		return nil
	}
	byID := map[string]*corpus.Thread{}
	for _, p := range copies {
		byID[foldName(p.Thread.DuplicateOf)] = nil
	}
	for _, room := range rooms {
		for p := range room.openings {
			for _, id := range threadIDs(room.Room, p.Thread) {
				if held, named := byID[foldName(id)]; named && (held == nil || id == p.Thread.ID) {
					byID[foldName(id)] = p.Thread
				}
			}
		}
	}
	return byID
}

// endOfChain notes its answer in ends for every thread on the way, so that no link is walked twice.
func endOfChain(start *corpus.Thread, next, ends map[*corpus.Thread]*corpus.Thread) *corpus.Thread {
	var path []*corpus.Thread
	t := start
	for ends[t] == nil {
		ends[t] = t
		path = append(path, t)
		t = cmp.Or(next[t], t)
	}
	// Where the walk met itself, the threads from there on are a ring, or the one last thread.
	if ring := slices.Index(path, t); ring >= 0 {
		path = path[:ring]
	}
	for _, step := range path {
		ends[step] = ends[t]
	}
	return ends[start]
}
