package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
)

// MaxComparedRooms is how many of the busiest rooms are compared in pairs.
const MaxComparedRooms = 50

// BusiestRooms orders rooms by their reactions.
func BusiestRooms(rooms []*classify.Room) []*classify.Room {
	return slices.SortedStableFunc(slices.Values(rooms), func(a, b *classify.Room) int {
		return cmp.Compare(b.Totals.Reactions, a.Totals.Reactions)
	})
}

// ComparedPairs returns each two of the first rooms.
func ComparedPairs(rooms []*classify.Room) (pairs [][]*classify.Room) {
	rooms = lists.Head(rooms, MaxComparedRooms)
	for i, x := range rooms {
		for _, y := range rooms[i+1:] {
			pairs = append(pairs, []*classify.Room{x, y})
		}
	}
	return pairs
}

// SiteTitle names a site after its busiest rooms, unless a title is configured.
func SiteTitle(configured string, rooms []*classify.Room) string {
	switch {
	case configured != "":
		return words.Line(configured, 200)
	case len(rooms) == 0:
		return "Reactions"
	case len(rooms) > 2:
		return fmt.Sprintf("Reactions in %s and %s more", RoomTitle(rooms[0]), words.Number(len(rooms)-1))
	case len(rooms) == 2:
		return fmt.Sprintf("Reactions in %s and %s", RoomTitle(rooms[0]), RoomTitle(rooms[1]))
	}
	return "Reactions in " + RoomTitle(rooms[0])
}

// HasTimes reports whether a count for a period means anything in the room.
func HasTimes(r *classify.Room) bool { return r.Totals.Timed > 0 || r.Totals.Reactions == 0 }

// A PaceBin is one step of a room's baseline.
type PaceBin struct {
	To       float64
	Arrivals int
	Share    float64
}

// PaceBins lists the steps of a baseline.
func PaceBins(p classify.Pace) (bins []PaceBin) {
	edges := p.Edges()
	for i, n := range p.Counts() {
		bins = append(bins, PaceBin{edges[i+1], n, p.Share(edges[i+1])})
	}
	return bins
}
