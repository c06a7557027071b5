// Package graph turns findings into typed nodes and edges, writes each edge as
// a sentence for search, and exports the whole as GraphML or node-link JSON.
// The schema is described in docs/graph.md.
package graph

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/publish"
)

// A NodeType says what a node stands for.
type NodeType string

// The types of node.
const (
	Person        NodeType = "Person"
	Room          NodeType = "Room"
	Message       NodeType = "Message"
	ReactionShape NodeType = "ReactionShape"
	UnansweredAsk NodeType = "UnansweredAsk"
	OtherFinding  NodeType = "Finding" // of any other kind in package report
)

// An EdgeType says how two nodes are related.
type EdgeType string

// The types of edge.
const (
	Posted         EdgeType = "posted"           // Person → Message
	InRoom         EdgeType = "in_room"          // Message → Room
	ReactedFirstTo EdgeType = "reacted_first_to" // Person → Message
	Describes      EdgeType = "describes"        // a finding → Message
)

// The kinds of finding that are not a [classify.Shape].
const (
	Opposed           = "opposed" // a split but for the times of its reactions
	Unanswered        = "unanswered"
	NoMaintainerReply = "no_maintainer_reply"
)

// A Node is a person, a room, a message or a finding.
type Node struct {
	ID    string
	Type  NodeType
	Label string
	// Place is empty for a person, and has only a Room for a room.
	classify.Place

	Pseudonym bool // a person who is known only as a numbered reactor

	Kind    string // of a finding: its shape, one of the kinds above, or the ID of a [report.Kind]
	Count   int    // of a finding: the arrivals, votes or reactions behind it
	Sides   classify.Sides
	Verdict *classify.Verdict // nil unless the finding has a timing verdict
	Ask     *classify.Ask
	Item    *report.Item // of an [OtherFinding]
}

// Began tells apart the findings of one kind on one message, such as a thread's surges. It is zero where there can be only one.
func (n *Node) Began() corpus.Time {
	if n.Item == nil {
		return 0
	}
	if surge, ok := n.Item.Evidence.(*classify.Surge); ok {
		return surge.Began
	}
	return 0
}

// An Edge runs from one node to another.
type Edge struct {
	From, To *Node
	Type     EdgeType
}

// Place returns the message that the edge is about.
func (e Edge) Place() classify.Place {
	if e.Type == InRoom {
		return e.From.Place
	}
	return e.To.Place
}

// A Graph holds every room, every finding, the messages that those describe,
// and who posted and first reacted to them.
type Graph struct {
	Findings *classify.Findings
	Nodes    []*Node
	Edges    []Edge
	Names    bool // reactors have their own names
}

// Published returns the graph that may leave the owner's machine. Unless the
// report keeps names, no reactor's node is also an author's.
func Published(published *publish.Report) *Graph { return build(published.Findings, published.Names) }

// Private returns the graph with every name, for the data's owner alone.
func Private(f *classify.Findings) *Graph { return build(f, true) }

type builder struct {
	*Graph
	directory Directory
	byID      map[string]*Node
	repeats   map[string]int // by id
	rooms     map[*classify.Room]*Node
	messages  map[*corpus.Message]*Node
	authors   map[*Node]*Node // by message
}

func build(f *classify.Findings, names bool) *Graph {
	b := newBuilder(f, names, NewDirectory(f.Rooms))
	for _, room := range f.Rooms {
		b.rooms[room] = b.add(&Node{ID: "room:" + room.ID, Type: Room, Label: report.RoomTitle(room), Place: classify.Place{Room: room}})
	}
	for _, n := range findingNodes(f) {
		b.link(n)
	}
	return b.Graph
}

func newBuilder(f *classify.Findings, names bool, directory Directory) *builder {
	return &builder{
		Graph: &Graph{Findings: f, Names: names}, directory: directory, byID: map[string]*Node{}, repeats: map[string]int{},
		rooms: map[*classify.Room]*Node{}, messages: map[*corpus.Message]*Node{}, authors: map[*Node]*Node{},
	}
}

// wroteNearby reports whether someone wrote in the thread at about the time of the first
// arrival. They may well have made it, and their name would then unmask a pseudonym.
func wroteNearby(v *classify.Verdict) bool {
	first := v.Message.At.Add(time.Duration(v.Latency * float64(time.Second)))
	from, _ := slices.BinarySearchFunc(v.Thread.Messages, first.Add(-time.Hour), func(m corpus.Message, t corpus.Time) int {
		return cmp.Compare(m.At, t)
	})
	for _, m := range v.Thread.Messages[from:] {
		if m.At > first.Add(time.Hour) {
			break
		}
		if !m.Bot && m.User != v.Message.User {
			return true
		}
	}
	return false
}

// add keeps ids unique, since two threads may each have a message with one id.
func (b *builder) add(n *Node) *Node {
	id := words.Printable(n.ID)
	for n.ID = id; b.byID[n.ID] != nil; {
		b.repeats[id]++
		n.ID = id + "@" + strconv.Itoa(b.repeats[id]+1)
	}
	b.byID[n.ID], b.Nodes = n, append(b.Nodes, n)
	return n
}

// link adds a finding, the message that it describes, and the people at that message.
func (b *builder) link(n *Node) Finding {
	message := b.messages[n.Message]
	if message == nil {
		message = b.add(&Node{ID: "message:" + n.Message.ID, Type: Message, Label: MessageTitle(n.Place), Place: n.Place})
		b.messages[n.Message] = message
		b.Edges = append(b.Edges, Edge{message, b.rooms[n.Room], InRoom})
		b.authors[message] = b.linkPerson(n.Message.User, Posted, message)
	}
	n.ID, n.Label = n.idPrefix()+":"+n.Message.ID, KindLabel(n.Kind)
	b.Edges = append(b.Edges, Edge{b.add(n), message, Describes})
	linked := Finding{Node: n, Author: b.authors[message]}
	if v := n.Verdict; v != nil && v.Shaped() && (b.Names || !wroteNearby(v)) {
		linked.FirstReactor = b.linkPerson(v.FirstMover(), ReactedFirstTo, message)
	}
	return linked
}

// linkPerson skips deleted accounts, each of which may be a different person.
func (b *builder) linkPerson(account corpus.Name, edge EdgeType, message *Node) *Node {
	if account == corpus.Ghost {
		return nil
	}
	// One login on two services need not be one person.
	node := Node{ID: "person:" + message.Room.Source + ":" + account.String(), Type: Person, Label: b.directory.Name(account)}
	if edge == ReactedFirstTo && !b.Names {
		pseudonym := publish.Pseudonyms(b.Findings)(account)
		node = Node{ID: "pseudonym:" + pseudonym, Type: Person, Label: pseudonym, Pseudonym: true}
	}
	person := b.byID[words.Printable(node.ID)]
	if person == nil {
		person = b.add(new(node))
	}
	b.Edges = append(b.Edges, Edge{person, message, edge})
	return person
}

// MessageTitle names a message by its thread.
func MessageTitle(p classify.Place) string {
	if p.Message.Root {
		return report.ThreadTitle(p.Thread)
	}
	return "Re: " + report.ThreadTitle(p.Thread)
}
