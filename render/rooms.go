package render

import (
	"fmt"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/wording"
	"github.com/reactions/reactions/internal/words"
)

const (
	listedRooms       = 10000
	listedGaps        = 50
	comparedEmoji     = 25
	roomsWithExamples = 50 // the rest have counts only, which spares thread pages
)

type roomView struct {
	*classify.Room
	Headline   string
	Shapes     shapesView
	Examples   bool
	Dialects   dialectsView
	Bins       []paceBin
	LatestGaps []corpus.Gap
	Others     []link
}

type paceBin struct {
	To       float64
	Arrivals int
	Share    float64
}

func paceBins(p classify.Pace) (bins []paceBin) {
	edges := p.Edges()
	for i, n := range p.Counts() {
		bins = append(bins, paceBin{edges[i+1], n, p.Share(edges[i+1])})
	}
	return bins
}

func (b *builder) roomPages() error {
	b.leaveOut(maxRoomPages, len(b.rooms), "rooms have a page: those with the most reactions")
	b.leaveOut(listedRooms, len(b.rooms), "rooms are listed")
	for rank, room := range head(b.rooms, maxRoomPages) {
		view := roomView{
			Room: room, Headline: roomHeadline(room), Shapes: newShapesView(room.Totals, room.Verdicts, b.Options),
			Examples: rank < roomsWithExamples, Dialects: b.newDialectsView([]*classify.Room{room}),
			Bins: paceBins(room.Pace), LatestGaps: room.Gaps[max(len(room.Gaps)-listedGaps, 0):],
		}
		view.Shapes.RoomID = room.ID
		for _, other := range head(b.rooms, maxComparedRooms) {
			if href := b.compareHref(room, other); href != "" {
				view.Others = append(view.Others, link{href, wording.RoomTitle(other)})
			}
		}
		err := b.writePage(page{Path: roomFile(room), Title: wording.RoomTitle(room), Template: "room", Section: "rooms.html", Room: room, Data: view})
		if err != nil {
			return err
		}
	}
	return b.writePage(page{Path: "rooms.html", Title: "Rooms", Template: "rooms", Data: struct {
		Headline string
		Rooms    []*classify.Room
		Drawn    int // how many have a page and charts
	}{roomsHeadline(b.rooms), head(b.rooms, listedRooms), maxRoomPages}})
}

func roomHeadline(r *classify.Room) string {
	if r.Pace.Arrivals() == 0 {
		return words.Count(r.Totals.Reactions, "reaction") + " on " + words.Count(r.Totals.Messages, "message")
	}
	return fmt.Sprintf("Half of its arrivals come within %s, and %s arrived this week",
		words.Duration(r.MedianDelay), words.Count(r.ThisWeek().Reactions, "reaction"))
}

type compareView struct {
	Headline     string
	Pair         []*classify.Room
	Differences  []classify.Difference
	Scale        float64
	FramesDiffer bool
	Choices      [2][]choice // for each side, the pages with another room there
}

type choice struct {
	link
	Current bool
}

// compareHref leads to the comparison of two rooms, or is "" if there is none.
func (b *builder) compareHref(x, y *classify.Room) string {
	if x == y || max(b.roomRank[x], b.roomRank[y]) >= maxComparedRooms {
		return ""
	}
	return "compare-" + shortHash(min(x.ID, y.ID), max(x.ID, y.ID)) + ".html"
}

func (b *builder) comparePages() error {
	b.leaveOut(maxComparedRooms, len(b.rooms), "rooms can be compared here: those with the most reactions")
	rooms := head(b.rooms, maxComparedRooms)
	var pages []page
	for i, x := range rooms {
		for _, y := range rooms[i+1:] {
			pages = append(pages, page{
				Path: b.compareHref(x, y), Title: wording.RoomTitle(x) + " and " + wording.RoomTitle(y),
				Template: "compare", Section: "rooms.html", Data: []*classify.Room{x, y},
			})
		}
	}
	if len(pages) > 0 {
		entry := pages[0]
		entry.Path = "compare.html"
		pages = append(pages, entry)
	}
	return each(pages, func(p page) error {
		p.Data = b.newCompareView(p.Data.([]*classify.Room))
		return b.writePage(p)
	})
}

func (b *builder) newCompareView(pair []*classify.Room) compareView {
	x, y := pair[0], pair[1]
	view := compareView{
		Pair: pair, Differences: head(classify.CompareDialects(x.Dialect, y.Dialect), comparedEmoji),
		FramesDiffer: wording.FramesDiffer(x, y), Headline: "No difference in their use of emoji is established",
	}
	for _, d := range view.Differences {
		view.Scale = max(view.Scale, d.A.High, d.B.High)
	}
	if x.Dialect.Thin() || y.Dialect.Thin() {
		view.Headline = "There is too little data to compare their use of emoji"
	} else if view.Differences[0].Evidence == classify.Established {
		view.Headline = describeDifference(x, y, view.Differences[0])
	}
	for side := range pair {
		for _, room := range head(b.rooms, maxComparedRooms) {
			if href := b.compareHref(pair[1-side], room); href != "" {
				view.Choices[side] = append(view.Choices[side], choice{link{href, wording.RoomTitle(room)}, room == pair[side]})
			}
		}
	}
	return view
}
