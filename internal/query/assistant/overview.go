package assistant

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

const (
	overviewRooms  = 25
	overviewLabels = 60
)

type overview struct {
	header
	Title    string          `json:"title"`
	Headline string          `json:"headline" jsonschema:"The period's news in a sentence"`
	Period   string          `json:"period" jsonschema:"What the tables mean by new, and by the period"`
	Lists    []string        `json:"lists,omitempty" jsonschema:"The lists that have findings, each with its table"`
	Teams    []string        `json:"teams,omitempty"`
	Labels   []string        `json:"labels,omitempty" jsonschema:"The most used first"`
	Rooms    json.RawMessage `json:"rooms" jsonschema:"The busiest first"`
}

func overviewTool() tool[struct{}, overview] {
	return tool[struct{}, overview]{
		name: "overview", title: "Overview",
		about:  "Start here: what the data covers and how recent it is, what is new, and the rooms, labels and teams to filter by.",
		lists:  map[string][]table.Column{"rooms": columnsOf(roomsTable(nil))},
		answer: func(c *call, _ struct{}) (overview, error) { return c.overview(), nil },
	}
}

func (c *call) overview() overview {
	rooms, found, period, labels := report.BusiestRooms(c.Rooms), report.Find(c.Findings), report.PeriodOf(c.Findings), c.labelsByUse()
	o := overview{
		Title: plain(report.SiteTitle(c.Title, rooms)), Headline: plain(report.PublicHeadline(c.Report, found)),
		Period: "The " + words.Duration(period.Length.Seconds()) + " up to each room's as_of",
		Lists:  lists.Map(found, func(l report.List) string { return l.Title + " (table " + l.Table.Name + "): " + l.Tally(period) }),
		Teams:  lists.Map(c.Teams, func(p report.Part) string { return p.Team }),
		Labels: lists.Map(lists.Head(labels, overviewLabels), plain),
		Rooms:  c.writeAll(roomsTable(lists.Head(rooms, overviewRooms))),
	}
	c.markUntrusted(lists.Map([]string{"title", "headline", "labels"}, func(name string) table.Column {
		return table.Column{Name: name, Type: table.TypeText}
	}))
	if len(rooms) > overviewRooms {
		c.note("These are the busiest of " + words.Count(len(rooms), "room") + "; the table rooms has them all.")
	}
	if len(labels) > overviewLabels {
		c.note("These are the most used of " + words.Count(len(labels), "label") + ".")
	}
	if span := report.SpanNote(c.Findings); span != "" {
		c.note(span)
	}
	if c.NoSettings {
		c.note("No settings file was read. If the project has one, start the server with --config, or the figures may differ from its site's.")
	}
	o.header = c.header
	return o
}

func (c *call) labelsByUse() []string {
	uses := map[string]int{}
	for _, room := range c.Rooms {
		for i := range room.Threads {
			for _, label := range room.Threads[i].Labels {
				uses[label]++
			}
		}
	}
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
}

func roomsTable(rooms []*classify.Room) report.DataTable {
	all, _ := tableName{"rooms"}.find()
	fields := all.Fields.Only("channel", "name", "source", "as_of", "frame", "threads", "messages", "reactions", "timed")
	return listOf(rooms, table.Lift(fields, func(r *classify.Room) any { return r }))
}
