package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/render/internal/chart"
)

const (
	listedRooms       = 2000
	listedGaps        = 50
	roomsWithExamples = 50 // the rest have counts only, which spares thread pages, and their history in one unit
)

type roomView struct {
	*classify.Room
	Headline   string
	Shapes     shapesView
	Examples   bool
	Dialects   dialectsView
	Bins       []report.PaceBin
	LatestGaps []corpus.Gap
	Others     []link
	Timelines  []timelineView
	Trend      chart.Weeks
	Clock      *clockView
}

func (b *builder) planRooms(p *plan) {
	p.inHeader("rooms.html", b.roomsTitle())
	p.draw(b.roomsPage)
	b.leaveOut(maxRoomPages, len(b.rooms), "rooms have a page: those with the most reactions")
	b.leaveOut(roomsWithExamples, len(b.rooms), "rooms show examples of their shapes, and their history in both units")
	for rank, room := range lists.Head(b.rooms, maxRoomPages) {
		view := roomView{Room: room, Shapes: newShapesView(room.Totals, room.Verdicts, b.Options), Examples: rank < roomsWithExamples}
		view.Shapes.RoomID = room.ID
		if view.Examples {
			p.wantPages(asExample, view.Shapes.examples()...)
		}
		p.draw(func() error { return b.roomPage(view) })
	}
}

// roomPage fills in what the plan had no need of.
func (b *builder) roomPage(view roomView) error {
	room := view.Room
	view.Headline = roomHeadline(room)
	view.Dialects = b.newDialectsView([]*classify.Room{room})
	view.Bins = report.PaceBins(room.Pace)
	view.LatestGaps = room.Gaps[max(len(room.Gaps)-listedGaps, 0):]
	view.Trend = chart.WeeksOf(room)
	view.Clock = newClockView(room)
	if view.Timelines = newTimelineViews(room); !view.Examples {
		view.Timelines = lists.Head(view.Timelines, 1)
	}
	for _, other := range lists.Head(b.rooms, maxComparedRooms) {
		if href := b.compareHref(room, other); href != "" {
			view.Others = append(view.Others, link{href, report.RoomTitle(other)})
		}
	}
	return b.writePage(page{
		Path: roomFile(room), Title: report.RoomTitle(room), Template: "room", Section: "rooms.html", Room: room, Data: view,
	})
}

func (b *builder) roomsPage() error {
	listed, err := b.writeFitted(min(listedRooms, len(b.rooms)), func(n int) page {
		return page{Path: "rooms.html", Title: b.roomsTitle(), Template: "rooms", Data: struct {
			Summary  string
			Activity *activityView
			Headline string
			Rooms    []*classify.Room
			Drawn    int // how many have a page and charts
			All      int
			Shaped   bool
		}{report.Part{}.Summary(b.Report), b.newActivityView(n), b.roomsHeadline(), b.rooms[:n], maxRoomPages, len(b.rooms), b.Totals.Shaped > 0}}
	})
	b.leaveOut(listed, len(b.rooms), "rooms are listed")
	return err
}

func roomHeadline(r *classify.Room) string {
	return cmp.Or(report.DescribeDelays(r), words.Count(r.Totals.Reactions, "reaction")+" on "+words.Count(r.Totals.Messages, "message")+".")
}

func latestWeekCount(r *classify.Room) string { return report.WeeklyReactions(r, len(r.Weeks)-1) }

func (b *builder) hasThinPace(r *classify.Room) bool {
	return r.Pace.Arrivals() < max(b.Options.Thresholds.ThinBaseline, 1)
}

func (b *builder) roomsHeadline() string {
	paced := lists.Filter(lists.Head(b.rooms, frontRooms), func(r *classify.Room) bool { return !b.hasThinPace(r) })
	slices.SortStableFunc(paced, func(a, b *classify.Room) int { return cmp.Compare(a.Delays().Median, b.Delays().Median) })
	if len(paced) == 0 {
		return words.Count(b.Totals.Reactions, "reaction") + " in " + words.Count(len(b.rooms), "room")
	}
	median := func(r *classify.Room) string { return words.Duration(r.Delays().Median) }
	headline := fmt.Sprintf("Half of all arrivals in %s come within %s", report.RoomTitle(paced[0]), median(paced[0]))
	if slowest := paced[len(paced)-1]; len(paced) > 1 {
		headline += fmt.Sprintf("; in %s, within %s", report.RoomTitle(slowest), median(slowest))
	}
	return headline
}

func (b *builder) roomsTitle() string {
	if report.RoomNoun(b.Findings) == "room" {
		return "Rooms"
	}
	return "Repositories"
}
