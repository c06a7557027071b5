package rows

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/report"
)

// A Row is one record of a table, and what it is about. One about a room or an area has no Thread and no Message.
type Row struct {
	classify.Place
	Record any
	Area   *classify.Area

	otherRoom *classify.Room // where it compares two rooms
	other     classify.Place // or two threads
}

// HasThreads reports whether each of a table's rows is about a thread, or a message in one.
func HasThreads(t report.DataTable) bool {
	return slices.ContainsFunc([]string{"thread_id", "msg_id", "msg_ids"}, t.Fields.Has)
}

// hasLabels reports whether a table's rows have labels, as threads and areas do.
func hasLabels(t report.DataTable) bool { return HasThreads(t) || t.Fields.Has("area") }

func (r Row) labels() []string {
	switch {
	case r.Area != nil:
		return r.Area.Labels
	case r.Thread != nil:
		return r.Thread.Labels
	}
	return nil
}

// locator returns what finds a record's place. Most records know it, and the rest name it in a column.
func locator(f *classify.Findings, t report.DataTable) func(record any) Row {
	rooms := map[string]*classify.Room{}
	for _, room := range f.Rooms {
		rooms[room.ID] = room
	}
	reader := func(names ...string) func(record any) string {
		i := slices.IndexFunc(names, t.Fields.Has)
		if i < 0 {
			return func(any) string { return "" }
		}
		value := t.Fields.Named(names[i]).Value
		return func(record any) string { return cmp.Or(textsIn(value(record))...) }
	}
	room, otherRoom, area, message := reader("channel", "channel_a"), reader("channel_b"), reader("area"), reader("msg_id", "msg_ids")
	otherThread := reader("other_id")
	return func(record any) Row {
		row := Row{Record: record}
		if id := otherThread(record); id != "" {
			row.other = threads.Of(f)[id]
		}
		if placed, ok := record.(report.Placed); ok {
			row.Place = placed.Where()
			return row
		}
		if id := message(record); id != "" {
			row.Place = judged.Of(f)[id]
			return row
		}
		row.Room, row.otherRoom = rooms[room(record)], rooms[otherRoom(record)]
		if name := area(record); name != "" {
			if i := slices.IndexFunc(f.Areas(), func(a *classify.Area) bool { return a.Room == row.Room && a.Name == name }); i >= 0 {
				row.Area = f.Areas()[i]
			}
		}
		return row
	}
}

// judged holds the messages that have a verdict, by their ids.
var judged = classify.Derive(func(f *classify.Findings) map[string]classify.Place {
	places := make(map[string]classify.Place, len(f.Verdicts))
	for _, v := range f.Verdicts {
		places[v.Message.ID] = v.Place
	}
	return places
})

// threads holds the first message of each, by the thread's id.
var threads = classify.Derive(func(f *classify.Findings) map[string]classify.Place {
	places := map[string]classify.Place{}
	for _, room := range f.Rooms {
		for i := range room.Threads {
			if t := &room.Threads[i]; len(t.Messages) > 0 {
				places[t.ID] = classify.Place{Room: room, Thread: t, Message: &t.Messages[0]}
			}
		}
	}
	return places
})

// Evidence leads to the original: a message, an area's issues or a repository. It is "" where the source has no such link.
func (r Row) Evidence() string {
	if r.Thread != nil {
		return weburl.Clean(report.OriginalURL(r.Place))
	}
	address := repositoryURL(r.Room)
	if address == "" || r.Area == nil {
		return address
	}
	quoted := lists.Map(r.Area.Labels, func(label string) string { return `"` + label + `"` })
	return address + "/issues?q=" + url.QueryEscape("label:"+strings.Join(quoted, ","))
}

// repositoryURL takes it from a thread's link, since a room has none of its own.
func repositoryURL(room *classify.Room) string {
	if room == nil || len(room.Threads) == 0 {
		return ""
	}
	host, _, found := strings.Cut(room.Threads[0].URL, "/"+room.ID+"/")
	if !found || !report.IsTracker(room) {
		return ""
	}
	return weburl.Clean(host + "/" + room.ID)
}
