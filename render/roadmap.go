package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

// A cutList shows its first items, folds some more away, and counts the rest.
type cutList[T any] struct {
	Shown, Folded []T
	All, Rest     int
}

func cut[T any](items []T, shown, folded int) cutList[T] {
	if len(items) == shown+1 { // a fold would take the room of the one that it hides
		shown++
	}
	first := lists.Head(items, shown)
	next := lists.Head(items[len(first):], folded)
	return cutList[T]{first, next, len(items), len(items) - len(first) - len(next)}
}

func (c cutList[T]) onPage() []T { return slices.Concat(c.Shown, c.Folded) }

type roadmapView struct {
	Headline                              string
	Wanted, InProgress, Shipped, Declined cutList[roadmapEntry]
	Milestones                            cutList[milestone]
	Planned, Unconfirmed                  int
	Delivered                             []deliveryView
	NoReactions, Chosen                   bool
}

type roadmapEntry struct {
	*classify.RoadmapItem
	NamesRoom bool
	Shipment  *shipmentView
	Excerpt   string
}

type milestone struct {
	Name    string
	Room    *classify.Room // nil if the site has only one
	Entries cutList[roadmapEntry]
}

func (b *builder) planRoadmap(p *plan) {
	if len(b.Roadmap()) == 0 {
		return
	}
	stages := map[classify.Outcome][]*classify.RoadmapItem{}
	for _, item := range b.Roadmap() {
		stages[item.Stage] = append(stages[item.Stage], item)
	}
	entries := func(items []*classify.RoadmapItem, shown, folded int) cutList[roadmapEntry] {
		list := cut(items, shown, folded)
		entry := func(item *classify.RoadmapItem) roadmapEntry {
			return b.newRoadmapEntry(p, item)
		}
		return cutList[roadmapEntry]{lists.Map(list.Shown, entry), lists.Map(list.Folded, entry), list.All, list.Rest}
	}
	view := roadmapView{
		Headline: report.RoadmapHeadline(func(stage classify.Outcome) int { return len(stages[stage]) }),
		Wanted:   entries(stages[classify.Open], 10, 30), InProgress: entries(stages[classify.InProgress], 8, 30),
		Shipped: entries(stages[classify.Shipped], 8, 0), Declined: entries(stages[classify.Declined], 5, 20),
		Planned: len(stages[classify.Planned]), NoReactions: b.Totals.Reactions == 0,
		Delivered: b.deliveriesIn(p, classify.QuarterOf(b.AsOf-1)),
		Chosen:    slices.ContainsFunc(b.Roadmap(), func(item *classify.RoadmapItem) bool { return !item.Room.Whole.All }),
	}
	view.Unconfirmed = lists.Count(b.Shipments(), func(s *classify.Shipment) bool { return !s.Confirmed })
	groups := cut(b.byMilestone(stages[classify.Planned]), 3, 20)
	group := func(items []*classify.RoadmapItem) milestone {
		m := milestone{Name: items[0].Thread.Milestone, Entries: entries(items, max(3, 9/groups.All), 15)}
		if len(b.rooms) > 1 {
			m.Room = items[0].Room
		}
		return m
	}
	view.Milestones = cutList[milestone]{lists.Map(groups.Shown, group), lists.Map(groups.Folded, group), groups.All, groups.Rest}
	p.inHeader("roadmap.html", "Roadmap")
	p.draw(func() error {
		return b.writePage(page{Path: "roadmap.html", Title: "Roadmap", Template: "roadmap", Data: view})
	})
}

func (b *builder) newRoadmapEntry(p *plan, item *classify.RoadmapItem) roadmapEntry {
	entry := roadmapEntry{RoadmapItem: item, NamesRoom: len(b.rooms) > 1 && item.Stage != classify.Planned}
	p.wantPages(asExample, item.Place)
	p.wantPages(asExample, lists.Head(item.Pulls, 3)...)
	if shipment := b.ShipmentOf(item.Thread); shipment != nil {
		entry.Shipment = new(b.newShipmentView(shipment))
	}
	if item.Reason.Message != nil {
		entry.Excerpt = report.Excerpt(item.Reason.Message)
		p.wantPages(asExample, item.Reason)
	}
	return entry
}

var (
	someDay = regexp.MustCompile(`(?i)backlog|future|icebox|later|some ?day|unplanned|unscheduled|long.term|wish`)
	digits  = regexp.MustCompile(`\d+`)
)

// byMilestone groups planned requests. GitHub's due dates are not in the data, so names
// give the order: versions by their numbers, "next" before other words, and a backlog last.
func (b *builder) byMilestone(items []*classify.RoadmapItem) [][]*classify.RoadmapItem {
	type key struct {
		room *classify.Room
		name string
	}
	var keys []key
	groups, order := map[key][]*classify.RoadmapItem{}, map[key]string{}
	for _, item := range items {
		k := key{item.Room, item.Thread.Milestone}
		if groups[k] == nil {
			keys, order[k] = append(keys, k), milestoneOrder(k.name)
		}
		groups[k] = append(groups[k], item)
	}
	slices.SortFunc(keys, func(x, y key) int {
		return cmp.Or(cmp.Compare(order[x], order[y]), b.roomRank[x.room]-b.roomRank[y.room], cmp.Compare(x.name, y.name))
	})
	return lists.Map(keys, func(k key) []*classify.RoadmapItem { return groups[k] })
}

func milestoneOrder(name string) string {
	name = strings.ToLower(name)
	switch {
	case someDay.MatchString(name):
		return "4"
	case strings.Contains(name, "next") && strings.Contains(name, "major"):
		return "3"
	case strings.Contains(name, "next"):
		return "0"
	}
	return "1" + digits.ReplaceAllStringFunc(strings.TrimPrefix(name, "v"), func(n string) string {
		return strings.Repeat("0", max(10-len(n), 0)) + n
	})
}
