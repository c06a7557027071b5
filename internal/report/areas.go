package report

import (
	"math"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// AreaTopRequests is how many of an area's requests its row and its card name.
const AreaTopRequests = 3

// An areaRow is an area's demand in one quarter, or in all.
type areaRow struct {
	area    *classify.Area
	quarter classify.Quarter // 0 for all
	classify.Demand
}

func (r areaRow) isAll() bool { return r.quarter == 0 }

func areaRows(f *classify.Findings) (rows []areaRow) {
	for _, a := range f.Areas() {
		rows = append(rows, areaRow{a, 0, a.Demand})
		for i := 0; i < len(a.Quarters) && a.Demand.Votes > 0; i++ {
			rows = append(rows, areaRow{a, a.Quarters[i].Quarter, a.Quarters[i].Demand})
		}
	}
	return rows
}

var areaNameFields = table.Fields[*classify.Area]{
	ChannelField(func(a *classify.Area) *classify.Room { return a.Room }),
	table.Text("area", "A label, or the name under which the settings join labels", func(a *classify.Area) string { return a.Name }),
}

var areasTable = NewTable("areas", "the people who voted in each area of a project, in all and by quarter", areaRows, areaFields())

func areaFields() table.Fields[areaRow] {
	type row = areaRow
	type area = *classify.Area
	areaOf := func(r row) area { return r.area }
	whole := table.Lift(table.Fields[area]{
		table.List("labels", "The labels that make up the area; this column and those after it are only in the row for all",
			func(a area) []string { return a.Labels }),
		table.Count("labelled", "Its threads, with or without votes", func(a area) int { return a.Threads }),
		table.Count("open", "Those of them that are open", func(a area) int { return a.Open }),
		table.List("top_requests", "The ids of its three open requests with the most momentum",
			func(a area) []string { return placeIDs(lists.Head(a.Wanted, AreaTopRequests)) }),
		table.Count("timed_threads", "Its threads whose wait for a response was measured", func(a area) int { return a.Responses.Threads }),
		table.Count("replied", "Those of them that got a response", func(a area) int { return a.Responses.Reply.Answered }),
		table.SecondsIfAny("reply_median_s", "Their median wait for a first response (Kaplan-Meier); empty where it was not reached",
			func(a area) *float64 { return a.Responses.Reply.Median }),
		table.SecondsIfAny("maintainer_median_s", "The same for a maintainer's; also empty where roles are unknown",
			func(a area) *float64 { return a.Responses.Maintainer.Median }),
	}, areaOf)
	return slices.Concat(table.Lift(areaNameFields, areaOf), table.Fields[row]{
		table.Text("quarter", "In which the votes were cast, such as 2026-Q1; or all", func(r row) string {
			if r.isAll() {
				return "all"
			}
			return r.quarter.String()
		}),
		table.Count("people", "Distinct people who voted on its threads", func(r row) int { return r.People }),
		table.Count("threads", "Its threads that drew a vote", func(r row) int { return r.Threads }),
		table.Share("planned_share", "Of open_votes, those on a thread with a milestone",
			func(r row) float64 { return share(r.PlannedVotes, r.OpenVotes) }).When(func(r row) bool { return r.OpenVotes > 0 }),
		table.Count("votes", "Votes, of which one person may have cast several", func(r row) int { return r.Votes }),
		table.Count("open_votes", "Those of them on requests that are still open", func(r row) int { return r.OpenVotes }),
		table.Boolean("at_least", "Some voters are unknown, so people is only a floor", func(r row) bool { return r.AtLeast }),
		table.Boolean("running", "The quarter has yet to end", func(r row) bool { return !r.isAll() && r.quarter.End() > r.area.Room.AsOf }),
	}, lists.Map(whole, func(f table.Field[row]) table.Field[row] { return f.When(row.isAll) }))
}

func placeIDs[T Placed](records []T) []string {
	return lists.Map(records, func(record T) string { return record.Where().Thread.ID })
}

var areaTrendsTable = NewTable("area_trends", "which areas are rising or falling by more than chance",
	func(f *classify.Findings) []*classify.Area {
		return lists.Filter(f.Areas(), func(a *classify.Area) bool { return a.Trend.Direction != classify.Unmeasured })
	}, areaTrendFields())

func areaTrendFields() table.Fields[*classify.Area] {
	type row = *classify.Area
	return areaNameFields.With(
		table.Text("trend", "rising, falling, no clear change or too little data", func(a row) string { return string(a.Trend.Direction) }),
		table.Count("people_before", "Distinct people who voted in the earlier time", func(a row) int { return a.Trend.Before.People }),
		table.Count("people_recent", "Those who voted in the later", func(a row) int { return a.Trend.Recent.People }),
		table.Count("votes_before", "The area's votes in the earlier time", func(a row) int { return a.Trend.Before.Votes }),
		table.Count("votes_recent", "Its votes in the later", func(a row) int { return a.Trend.Recent.Votes }),
		table.Count("room_votes_before", "The whole room's votes in the earlier time", func(a row) int { return a.Trend.RoomBefore }),
		table.Count("room_votes_recent", "The whole room's in the later", func(a row) int { return a.Trend.RoomRecent }),
		table.Count("threads", "The area's threads that were tested, having drawn a vote in either", func(a row) int { return a.Trend.Threads }),
		table.Probability("p", "The chance of so large a change, both alone and beside the other areas",
			func(a row) float64 { return a.Trend.P }).When(func(a row) bool { return a.Trend.Direction != classify.TooFewVotes }),
		table.Time("from", "When the earlier time begins", func(a row) corpus.Time { return a.Trend.From }),
		table.Time("middle", "When the later begins; it ends at the as-of time", func(a row) corpus.Time { return a.Trend.Middle }),
	)
}

// AreaName returns it as one safe line.
func AreaName(a *classify.Area) string { return words.Line(a.Name, 60) }

// IsMoving reports whether an area is rising or falling.
func IsMoving(a *classify.Area) bool {
	return a.Trend.Direction == classify.AreaRising || a.Trend.Direction == classify.AreaFalling
}

// AreasHeadline names what moves, or else what leads. There must be an area.
func AreasHeadline(areas []*classify.Area) string {
	var moves []string
	for _, direction := range []classify.Direction{classify.AreaRising, classify.AreaFalling} {
		moving := lists.Filter(areas, func(a *classify.Area) bool { return a.Trend.Direction == direction })
		if n := len(moving); n > 2 {
			moves = append(moves, string(direction)+" in "+words.Count(n, "area"))
		} else if n > 0 {
			moves = append(moves, string(direction)+" in "+words.List(slices.Compact(lists.Map(moving, quotedArea))))
		}
	}
	if len(moves) == 2 {
		return "Demand is " + moves[0] + ", and " + moves[1]
	} else if len(moves) == 1 {
		return "Demand is " + moves[0]
	}
	of := "Of " + words.Count(len(areas), "area") + ", "
	for _, measure := range []struct {
		verb  string
		count func(*classify.Area) int
	}{
		{" drew the most people lately", func(a *classify.Area) int { return a.Trend.Recent.People }},
		{" has the most votes on open requests", func(a *classify.Area) int { return a.Demand.OpenVotes }},
		{" has the most open threads", func(a *classify.Area) int { return a.Open }},
	} {
		lead := slices.MaxFunc(areas, func(a, b *classify.Area) int { return measure.count(a) - measure.count(b) })
		most := measure.count(lead)
		if len(areas) > 1 && most >= 5 && lists.Count(areas, func(a *classify.Area) bool { return measure.count(a) == most }) == 1 {
			return of + quotedArea(lead) + measure.verb
		}
	}
	return "The labels mark " + words.Count(len(areas), "area")
}

func quotedArea(a *classify.Area) string { return "“" + AreaName(a) + "”" }

// trendSpan names the length of each of the two times that a trend compares.
func trendSpan(t classify.Trend) string {
	if days := int(math.Round(t.Middle.Since(t.From) / day.Seconds())); days < 180 {
		return words.Count(days, "day")
	}
	return "6 months"
}

// DescribeTrend gives an area's people in the two times, and for one that moves, its part of the whole. It is "" if there are none.
func DescribeTrend(a *classify.Area) string {
	t, span := a.Trend, trendSpan(a.Trend)
	if t.Before.People+t.Recent.People == 0 {
		return ""
	}
	sentence := countPeople(t.Recent) + " voted in the last " + span + ", and " +
		words.Number(t.Before.People) + " in the " + span + " before."
	if IsMoving(a) {
		sentence += " Its share of all votes went from " + words.Percent(share(t.Before.Votes, t.RoomBefore)) +
			" to " + words.Percent(share(t.Recent.Votes, t.RoomRecent)) + " (" + strings.ReplaceAll(words.Chance(t.P), " ", "\u00a0") + ")."
	}
	return sentence
}

func countPeople(d classify.Demand) string {
	if d.AtLeast {
		return "At least " + words.Count(d.People, "person")
	}
	return words.Count(d.People, "person")
}

// DescribeAreaResponses says how long an area's threads waited, or "" if none was measured.
func DescribeAreaResponses(a *classify.Area) string {
	const fewest = 5 // a median of fewer is an anecdote
	switch r := a.Responses; {
	case r.Threads == 0:
		return ""
	case r.Reply.Median == nil || r.Threads < fewest:
		return words.Number(r.Reply.Answered) + " of " + words.Count(r.Threads, "thread") + " had one"
	default:
		return "half of " + words.Number(r.Threads) + " within " + words.Duration(*r.Reply.Median)
	}
}

// DescribeTrends sets the scene for one room's areas: how its demand moved as a whole, or why that is unknown.
func DescribeTrends(areas []*classify.Area) string {
	t := areas[0].Trend
	if t.Direction == classify.Unmeasured {
		return whyNoTrends(areas[0])
	}
	whole := "In all, there " + words.Agree(t.RoomRecent, "was ", "were ") + words.Count(t.RoomRecent, "vote") + " in the last " +
		trendSpan(t) + ", and " + words.Number(t.RoomBefore) + " in the " + trendSpan(t) + " before."
	switch {
	case slices.ContainsFunc(areas, IsMoving):
		return whole
	case slices.ContainsFunc(areas, func(a *classify.Area) bool { return a.Trend.Direction == classify.NoClearTrend }):
		return whole + " No area stands out from that by more than chance."
	}
	return whole + " Too few threads drew them to tell an area’s rise or fall from chance."
}

func whyNoTrends(a *classify.Area) string {
	switch room := a.Room; {
	case a.Demand.Votes == 0 && room.Totals.Reactions > 0:
		return "No thread in an area has a vote yet."
	case room.Totals.Reactions == 0:
		return OnlyWrittenVotes + " They are too small a part to show a trend."
	case !a.Timed:
		return "Too few of these threads’ votes have times to say when demand came, so there are no quarters or trends."
	case !room.Whole.All && room.Whole.Since == 0:
		return "The data holds a choice of threads, and no stretch of time whole, so there are no quarters or trends."
	case !room.Whole.All:
		return "A trend takes four months that were read whole, and the data is whole only since " + Date(room.Whole.Since) + "."
	}
	return "A trend takes four months with no gap in the record, which the data does not yet hold."
}
