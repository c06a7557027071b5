package graph

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

// findingNodes returns a node for each finding, with no id and no edges yet.
func findingNodes(f *classify.Findings) []*Node {
	nodes := lists.Map(f.Verdicts, func(v *classify.Verdict) *Node {
		return &Node{Type: ReactionShape, Place: v.Place, Kind: string(v.Shape), Count: len(v.Arrivals), Sides: v.Sides, Verdict: v}
	})
	for _, o := range f.Opposed() {
		nodes = append(nodes, &Node{Type: ReactionShape, Place: o.Place, Kind: Opposed, Count: o.Sides.For + o.Sides.Against, Sides: o.Sides})
	}
	asked := map[*corpus.Message]bool{}
	addAsks := func(kind string, reason classify.Reason) {
		for _, ask := range f.Asks(reason) {
			asked[ask.Message] = true
			nodes = append(nodes, &Node{Type: UnansweredAsk, Place: ask.Place, Kind: kind, Count: ask.Reactions, Ask: &ask})
		}
	}
	addAsks(Unanswered, classify.ReasonNoReply)
	addAsks(NoMaintainerReply, classify.ReasonNoMaintainerReply)
	for _, kind := range report.Kinds {
		if kind.Table.Name == report.MessagesTable.Name {
			continue // its items are shapes
		}
		items := kind.Items(f)
		for i := range items {
			if item := &items[i]; item.Notable && (kind != report.Queue || !asked[item.Message]) {
				nodes = append(nodes, &Node{Type: OtherFinding, Place: item.Place, Kind: kind.ID, Count: item.People, Item: item})
			}
		}
	}
	return nodes
}

func (n *Node) idPrefix() string {
	switch {
	case n.Verdict != nil:
		return "shape"
	case n.Ask != nil:
		return "ask"
	}
	return n.Kind
}
