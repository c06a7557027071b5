package render

import (
	"html/template"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report"
)

// Beyond these, the picture stops being legible before it stops being smooth.
const (
	graphRooms    = 24
	graphFindings = 2000
)

// graphData is read by site/assets/graph/model.ts. Findings are in the order of the page's list.
type graphData struct {
	Rooms  []graphRoom   `json:"rooms"`
	People []graphPerson `json:"people"`
}

type graphRoom struct {
	ID     string       `json:"id"`
	Name   string       `json:"name"`
	Href   string       `json:"href"`
	Groups []graphGroup `json:"groups"`
}

type graphGroup struct {
	graphKind
	Total    int            `json:"total"`
	Findings []graphFinding `json:"findings"`
}

type graphKind struct {
	Kind   string `json:"kind"`
	Label  string `json:"label"`
	About  string `json:"about"`
	Family string `json:"family"` // which gives its dots their form: "shape", "ask" or "finding"
}

type graphFinding struct {
	Message     string   `json:"message"` // findings on one message share it
	Number      string   `json:"number,omitempty"`
	Title       string   `json:"title"`
	Date        string   `json:"date"`
	Episode     string   `json:"episode,omitempty"` // when it began, where a message can have several of its kind
	Explanation string   `json:"explanation"`
	Marks       []string `json:"marks,omitempty"`
	Href        string   `json:"href,omitempty"`
	URL         string   `json:"url,omitempty"`
	Author      *int     `json:"author,omitempty"` // in People
	First       *int     `json:"first,omitempty"`

	AuthorName, FirstName string `json:"-"`
}

type graphPerson struct {
	Name      string `json:"name"`
	Pseudonym bool   `json:"pseudonym,omitempty"`
}

func newGraphKind(kind string) graphKind {
	k := graphKind{Kind: kind, Label: graph.KindLabel(kind), About: graph.KindAbout(kind), Family: "shape"}
	named := report.KindNamed(kind)
	switch {
	case kind == graph.Unanswered, kind == graph.NoMaintainerReply, named != nil && named.Question == report.Waiting:
		k.Family = "ask"
	case named != nil:
		k.Family = "finding"
	}
	return k
}

func graphMarks(n *graph.Node) []string {
	switch {
	case n.Verdict != nil:
		return report.VerdictMarks(n.Verdict)
	case n.Item != nil:
		return append([]string{n.Item.Label}, n.Item.Marks...)
	}
	return nil
}

type graphView struct {
	Outline graph.Outline
	Totals  classify.Totals
	Names   bool
	Export  string // the command that writes the whole graph
	Kinds   []graphKind
	Rooms   []graphRoom
	JSON    template.JS
}

func (b *builder) planGraph(p *plan) {
	p.inFooter("graph.html", "Graph")
	whole := graph.NewOutliner(b.Report)
	for _, room := range whole.Outline(graphRooms, graphFindings).Rooms {
		for _, group := range room.Groups {
			for _, finding := range group.Findings {
				p.wantPages(restOfList, finding.Place)
			}
		}
	}
	p.draw(func() error { return b.graphPage(whole) })
}

func (b *builder) graphPage(whole *graph.Outliner) error {
	var outline graph.Outline
	_, err := b.writeFitted(graphFindings, func(n int) page {
		outline = whole.Outline(graphRooms, n)
		data := b.newGraphData(outline)
		return page{Path: "graph.html", Title: "Graph", Template: "graph", Data: graphView{
			outline, b.Totals, b.Names, b.exportCommand("--format graphml"), kindsIn(data.Rooms), data.Rooms, scriptData(data),
		}}
	})
	b.leaveOut(outline.Findings, outline.TotalFindings, "findings are in the graph: the newest of each kind in each room")
	b.leaveOut(len(outline.Rooms), outline.TotalRooms, "rooms with a finding are in the graph: those with the most")
	return err
}

func kindsIn(rooms []graphRoom) (kinds []graphKind) {
	for _, kind := range graph.Kinds {
		if slices.ContainsFunc(rooms, func(r graphRoom) bool {
			return slices.ContainsFunc(r.Groups, func(g graphGroup) bool { return g.Kind == kind })
		}) {
			kinds = append(kinds, newGraphKind(kind))
		}
	}
	return kinds
}

func (b *builder) newGraphData(outline graph.Outline) graphData {
	data := graphData{People: []graphPerson{}}
	people := map[*graph.Node]*int{}
	person := func(n *graph.Node) (index *int, name string) {
		if n == nil {
			return nil, ""
		}
		if people[n] == nil {
			people[n] = new(len(data.People))
			data.People = append(data.People, graphPerson{n.Label, n.Pseudonym})
		}
		return people[n], n.Label
	}
	for _, r := range outline.Rooms {
		room := graphRoom{ID: words.Line(r.Room.ID, 0), Name: report.RoomTitle(r.Room), Href: b.roomHref(r.Room)}
		for _, g := range r.Groups {
			group := graphGroup{graphKind: newGraphKind(g.Kind), Total: g.Total}
			for _, f := range g.Findings {
				shown := graphFinding{
					Message: report.ShortHash(f.Room.ID, f.Thread.ID, f.Message.ID), Number: report.ThreadNumber(f.Thread),
					Title: words.Line(graph.MessageTitle(f.Place), 120), Date: report.Date(f.Message.At),
					Explanation: f.Explanation(), Marks: graphMarks(f.Node), Href: b.messageHref(f.Place), URL: weburl.Clean(f.URL()),
				}
				if began := f.Began(); began != 0 {
					shown.Episode = report.Date(began)
				}
				shown.Author, shown.AuthorName = person(f.Author)
				shown.First, shown.FirstName = person(f.FirstReactor)
				group.Findings = append(group.Findings, shown)
			}
			room.Groups = append(room.Groups, group)
		}
		data.Rooms = append(data.Rooms, room)
	}
	return data
}
