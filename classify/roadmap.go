package classify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// RoadmapStages are the standings that a roadmap shows, in the order of [Findings.Roadmap].
var RoadmapStages = []Outcome{InProgress, Planned, Open, Shipped, Declined}

// A RoadmapItem is one request, by its opening post, and where it stands.
type RoadmapItem struct {
	Place
	Stage    Outcome
	Votes    int
	Momentum float64
	Pulls    []Place // the open pull requests that refer to it
	Reason   Place   // what a maintainer said in declining it; its Message is nil if none did
	Closer   Closer
}

// Roadmap returns the issues and discussions that have a vote, a milestone or an open pull request, by stage.
// Open ones are in order of momentum, or of votes where too many lack times. Closed ones need a vote, and have the latest first.
func (f *Findings) Roadmap() []*RoadmapItem { return roadmap.Of(f) }

var roadmap = &Derived[[]*RoadmapItem]{func(f *Findings) (items []*RoadmapItem) {
	for p := range f.trackerThreads {
		if item := f.roadmapItem(p); item != nil {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(a, b *RoadmapItem) int {
		order := cmp.Compare(slices.Index(RoadmapStages, a.Stage), slices.Index(RoadmapStages, b.Stage))
		if order == 0 && a.Thread.Closed() {
			order = cmp.Compare(b.Thread.ClosedAt, a.Thread.ClosedAt)
		}
		if order == 0 && !f.ByVotes {
			order = cmp.Compare(b.Momentum, a.Momentum)
		}
		return cmp.Or(order, cmp.Compare(b.Votes, a.Votes), compareThreadIDs(a.Place, b.Place))
	})
	return items
}}

func (f *Findings) roadmapItem(p Place) *RoadmapItem {
	w := p.Want()
	if _, handedOn := p.Original(); handedOn || p.Thread.Kind == corpus.Pull || (p.Thread.Closed() && w == nil) {
		return nil
	}
	item := &RoadmapItem{Place: p, Stage: f.Standing(p)}
	if w != nil {
		item.Votes, item.Momentum = w.Votes, w.Momentum
	}
	switch item.Stage {
	case InProgress:
		item.Pulls = f.openPulls(p)
	case Declined:
		item.Closer = p.closer()
		if remark := p.closingRemark(2 * day); remark.Message != nil && remark.ByMaintainer() && item.Closer == "" {
			item.Reason = remark
		}
	case Shipped:
		if !isShipment(w) {
			return nil
		}
		item.Votes -= w.SinceClosing
	}
	if !slices.Contains(RoadmapStages, item.Stage) || (item.Stage == Open && w == nil) || p.Announcement() || asksForHelp(p.Thread) {
		return nil
	}
	return item
}

// asksForHelp knows a discussion that wants an answer, and no change.
func asksForHelp(t *corpus.Thread) bool {
	category := strings.ToLower(t.Category)
	return slices.ContainsFunc([]string{"q&a", "question", "help", "support", "show and tell"}, func(word string) bool {
		return strings.Contains(category, word)
	})
}
