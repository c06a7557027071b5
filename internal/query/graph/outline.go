package graph

import (
	"cmp"
	"slices"
	"sort"

	"github.com/reactions/reactions/classify"
)

// A Finding is a finding's node, with the people at its message. Either may be nil.
type Finding struct {
	*Node
	Author, FirstReactor *Node
}

// A Group is one room's findings of one kind.
type Group struct {
	Kind     string
	Findings []Finding // the newest first
	Total    int       // before any were left out
}

// A RoomOutline is a room and its groups, in the order of [Kinds].
type RoomOutline struct {
	Room   *classify.Room
	Groups []*Group
}

// An Outline is the graph folded for a reader, and cut to a size.
type Outline struct {
	Rooms                     []RoomOutline // the most findings first
	Findings                  int
	TotalRooms, TotalFindings int // before any were left out; only rooms with a finding count
}

// Outline keeps at most the given numbers of rooms and findings. The largest
// groups give way first, so that a rare kind is never crowded out by a common one.
func (g *Graph) Outline(maxRooms, maxFindings int) Outline {
	byRoom, sizes := g.findingsByRoom()
	rooms := slices.DeleteFunc(slices.Clone(g.Findings.Rooms), func(room *classify.Room) bool { return sizes[room] == 0 })
	slices.SortStableFunc(rooms, func(a, b *classify.Room) int { return cmp.Compare(sizes[b], sizes[a]) })
	o := Outline{TotalRooms: len(rooms)}
	var groups []*Group
	for i, room := range rooms {
		if o.TotalFindings += sizes[room]; i >= maxRooms {
			continue
		}
		outline := RoomOutline{Room: room}
		for _, kind := range Kinds {
			if findings := byRoom[room][kind]; findings != nil {
				outline.Groups = append(outline.Groups, &Group{kind, findings, len(findings)})
			}
		}
		o.Rooms, groups = append(o.Rooms, outline), append(groups, outline.Groups...)
	}
	kept := func(quota int) (n int) {
		for _, group := range groups {
			n += min(group.Total, quota)
		}
		return n
	}
	quota := sort.Search(maxFindings, func(quota int) bool { return kept(quota+1) > maxFindings })
	for _, group := range groups {
		slices.SortStableFunc(group.Findings, func(a, b Finding) int {
			return cmp.Compare(max(b.Began(), b.Message.At), max(a.Began(), a.Message.At))
		})
		group.Findings = group.Findings[:min(group.Total, quota)]
	}
	o.Findings = kept(quota)
	return o
}

func (g *Graph) findingsByRoom() (byRoom map[*classify.Room]map[string][]Finding, sizes map[*classify.Room]int) {
	people := map[EdgeType]map[*Node]*Node{Posted: {}, ReactedFirstTo: {}}
	for _, e := range g.Edges {
		if e.From.Type == Person {
			people[e.Type][e.To] = e.From
		}
	}
	byRoom, sizes = map[*classify.Room]map[string][]Finding{}, map[*classify.Room]int{}
	for _, e := range g.Edges {
		if n := e.From; e.Type == Describes {
			if sizes[n.Room]++; byRoom[n.Room] == nil {
				byRoom[n.Room] = map[string][]Finding{}
			}
			byRoom[n.Room][n.Kind] = append(byRoom[n.Room][n.Kind], Finding{n, people[Posted][e.To], people[ReactedFirstTo][e.To]})
		}
	}
	return byRoom, sizes
}
