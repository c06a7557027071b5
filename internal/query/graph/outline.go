package graph

import (
	"cmp"
	"slices"
	"sort"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/publish"
)

// A Finding is a finding's node, with the people at its message. Either may be nil, and only a shape has a first reactor.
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

// An Outliner holds the findings by room and kind. It makes the graph only for those that an outline keeps.
type Outliner struct {
	published *publish.Report
	directory Directory
	byRoom    map[*classify.Room]map[string][]*Node // the newest first
	sizes     map[*classify.Room]int
}

// NewOutliner sorts the findings that may be published.
func NewOutliner(published *publish.Report) *Outliner {
	g := &Outliner{published, NewDirectory(published.Rooms), map[*classify.Room]map[string][]*Node{}, map[*classify.Room]int{}}
	for _, n := range findingNodes(published.Findings) {
		if g.sizes[n.Room]++; g.byRoom[n.Room] == nil {
			g.byRoom[n.Room] = map[string][]*Node{}
		}
		g.byRoom[n.Room][n.Kind] = append(g.byRoom[n.Room][n.Kind], n)
	}
	for _, byKind := range g.byRoom {
		for _, nodes := range byKind {
			slices.SortStableFunc(nodes, func(a, b *Node) int {
				return cmp.Compare(max(b.Began(), b.Message.At), max(a.Began(), a.Message.At))
			})
		}
	}
	return g
}

// Outline keeps at most the given numbers of rooms and findings. The largest
// groups give way first, so that a rare kind is never crowded out by a common one.
func (g *Outliner) Outline(maxRooms, maxFindings int) Outline {
	sizes := g.sizes
	rooms := slices.DeleteFunc(slices.Clone(g.published.Rooms), func(room *classify.Room) bool { return sizes[room] == 0 })
	slices.SortStableFunc(rooms, func(a, b *classify.Room) int { return cmp.Compare(sizes[b], sizes[a]) })
	o := Outline{TotalRooms: len(rooms)}
	var groups []*Group
	for i, room := range rooms {
		if o.TotalFindings += sizes[room]; i >= maxRooms {
			continue
		}
		outline := RoomOutline{Room: room}
		for _, kind := range Kinds {
			if nodes := g.byRoom[room][kind]; nodes != nil {
				outline.Groups = append(outline.Groups, &Group{Kind: kind, Total: len(nodes)})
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
	b := newBuilder(g.published.Findings, g.published.Names, g.directory)
	for _, room := range o.Rooms {
		for _, group := range room.Groups {
			group.Findings = lists.Map(lists.Head(g.byRoom[room.Room][group.Kind], quota), b.link)
		}
	}
	o.Findings = kept(quota)
	return o
}
