package graph

import (
	"slices"
	"testing"

	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
)

func TestOutlineCutsTheLargestGroupsFirst(t *testing.T) {
	g := NewOutliner(reportOf(t, simulate.Sample(), publish.Options{}))
	whole, cut := g.Outline(99, 9999), g.Outline(3, 300)
	if whole.Findings != whole.TotalFindings || cut.TotalFindings != whole.Findings || cut.TotalRooms != 4 || len(cut.Rooms) != 3 {
		t.Fatalf("whole: %d of %d; cut: %d rooms of %d", whole.Findings, whole.TotalFindings, len(cut.Rooms), cut.TotalRooms)
	}
	held, sameNode := 0, func(a, b Finding) bool { return a.Node == b.Node }
	for i, room := range cut.Rooms {
		for j, group := range room.Groups {
			all := whole.Rooms[i].Groups[j].Findings
			held += len(group.Findings)
			if group.Total != len(all) || !slices.EqualFunc(group.Findings, all[:len(group.Findings)], sameNode) ||
				len(group.Findings) < min(len(all), 5) {
				t.Errorf("%s in %s keeps %d of %d", group.Kind, room.Room.ID, len(group.Findings), len(all))
			}
		}
	}
	if held != cut.Findings || held > 300 || held < 260 {
		t.Errorf("it holds %d findings and claims %d", held, cut.Findings)
	}
}
