package render

import (
	"html/template"
	"net/url"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

const (
	areaRooms     = 12 // that the page shows
	areaCards     = 12 // for each room
	areaTableRows = 100
	areaQuarters  = 8
	// With fewer people than this in every quarter, bars would only magnify noise.
	chartedPeople = 3
)

type areasView struct {
	Headline, SpanNote string
	Rooms              []*roomAreas
	MoreRooms          int
	ManyRooms          bool
	Key                template.HTML // "" if there is no chart
}

type roomAreas struct {
	Room        *classify.Room
	Cards, Rows []areaView
	All         int
	Quarters    []classify.QuarterDemand // the table's columns; none where there are no charts
	Note        string                   // on its trends
	Milestones  bool                     // the room plans with them
}

type areaView struct {
	*classify.Area
	Title, Sentence, Response, Href string
	Moving                          bool
	Top                             []*classify.Want
	Latest                          []classify.QuarterDemand
	Chart                           chart.Chart
}

func (b *builder) planAreas(p *plan) {
	byRoom := map[*classify.Room][]*classify.Area{}
	for _, a := range b.Areas() {
		byRoom[a.Room] = append(byRoom[a.Room], a)
	}
	rooms := lists.Filter(b.rooms, func(r *classify.Room) bool { return byRoom[r] != nil })
	if len(rooms) == 0 {
		return
	}
	view := areasView{MoreRooms: max(len(rooms)-areaRooms, 0), ManyRooms: len(b.rooms) > 1}
	var shown []*classify.Area
	for _, room := range lists.Head(rooms, areaRooms) {
		section := b.newRoomAreas(byRoom[room])
		view.Rooms, shown = append(view.Rooms, section), append(shown, byRoom[room]...)
		for _, card := range section.Cards {
			p.wantPages(topOfList, placesOf(card.Top)...)
		}
	}
	view.Headline, view.SpanNote = report.AreasHeadline(shown), report.SpanNote(b.Findings)
	p.inHeader("areas.html", "Areas")
	p.draw(func() error {
		view.drawCharts()
		return b.writePage(page{Path: "areas.html", Title: "Areas", Template: "areas", Data: view})
	})
}

func placesOf[T report.Placed](records []T) []classify.Place { return lists.Map(records, T.Where) }

func (b *builder) newRoomAreas(areas []*classify.Area) *roomAreas {
	room := areas[0].Room
	moving := lists.Filter(areas, report.IsMoving)
	ordered := slices.Concat(moving, lists.Filter(areas, func(a *classify.Area) bool { return !report.IsMoving(a) }))
	section := &roomAreas{
		Room: room, All: len(areas), Rows: lists.Map(lists.Head(ordered, areaTableRows), b.newAreaView), Note: report.DescribeTrends(areas),
		Milestones: slices.ContainsFunc(room.Threads, func(t corpus.Thread) bool { return t.Milestone != "" && !t.Closed() }),
	}
	section.Cards = lists.Head(section.Rows, max(areaCards, len(moving)))
	if peakOf(section.Rows) >= chartedPeople {
		section.Quarters = section.Rows[0].Latest
	}
	return section
}

func (b *builder) newAreaView(a *classify.Area) areaView {
	filter := url.Values{"label": lists.Map(a.Labels, func(label string) string { return words.Line(label, 60) })}
	if len(b.rooms) > 1 {
		filter.Set("room", words.Line(a.Room.ID, 0))
	}
	return areaView{
		Area: a, Title: report.AreaName(a), Sentence: report.DescribeTrend(a), Response: report.DescribeAreaResponses(a),
		Href: report.Wanted.Page + "#" + filter.Encode(), Moving: report.IsMoving(a),
		Top: lists.Head(a.Wanted, report.AreaTopRequests), Latest: a.Quarters[max(len(a.Quarters)-areaQuarters, 0):],
	}
}

func peakOf(areas []areaView) (peak int) {
	for _, a := range areas {
		for _, q := range a.Latest {
			peak = max(peak, q.People)
		}
	}
	return peak
}

// drawCharts gives the whole page one scale.
func (v *areasView) drawCharts() {
	peak := 0
	for _, room := range v.Rooms {
		peak = max(peak, peakOf(room.Cards))
	}
	var all []chart.Chart
	for _, room := range v.Rooms {
		for i := 0; i < len(room.Cards) && len(room.Quarters) > 0; i++ {
			if peakOf(room.Cards[i:i+1]) > 0 {
				room.Cards[i].Chart = chart.Quarters(room.Cards[i].Latest, peak, room.Room.AsOf)
				all = append(all, room.Cards[i].Chart)
			}
		}
	}
	v.Key = chart.Key(all...)
}
