package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/weburl"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
)

const namesInARow = 20 // labels or assignees of one thread

// subjectColumns are the number, title, room, labels and marks that start a row, and its identity in a download.
func subjectColumns[T any](
	title string, menus threadMenus, of func(T) classify.Place, href func(classify.Place) string, marks func(T) []string,
) []column[T] {
	room := heading{Name: "room", Label: "Room", Style: asNote, Ascending: true, Filter: menus.Room}
	if len(menus.Room.uses) < 2 {
		room.Style = onlyInDownload
	}
	columns := []column[T]{
		{heading{Name: "number", Label: "Number", Style: asNumber, Optional: true}, func(t T) cell { return numberCell(of(t)) }},
		{heading{Name: "title", Label: title, Style: asTitle, Ascending: true}, func(t T) cell {
			return cell{Value: report.ThreadTitle(of(t).Thread), Href: href(of(t))}
		}},
		{room, func(t T) cell { return roomCell(of(t).Room) }},
		{heading{Name: "labels", Label: "Labels", Style: asLabels, Ascending: true, Optional: true, Filter: menus.Label}, func(t T) cell {
			return namesCell(of(t).Thread.Labels)
		}},
		{heading{Name: "marks", Style: asMarks}, func(t T) cell { return plain(marks(t)) }},
		{heading{Name: "thread_id"}, func(t T) cell { return plain(words.Line(of(t).Thread.ID, 0)) }},
		{heading{Name: "url"}, func(t T) cell { return plain(weburl.Clean(report.OriginalURL(of(t)))) }},
	}
	if menus.teamsOf != nil {
		columns = append(columns, column[T]{heading{Name: "teams", Filter: menus.Team}, func(t T) cell { return plain(menus.teamsOf(of(t))) }})
	}
	return columns
}

func figure[T any](name, label, hint string, of func(T) cell) column[T] {
	return column[T]{heading{Name: name, Label: label, Hint: hint, Style: asFigure}, of}
}

// numberCell links to the source, where the title links to the thread's page.
func numberCell(p classify.Place) cell {
	text := report.ThreadNumber(p.Thread)
	number, err := strconv.Atoi(strings.TrimPrefix(text, "#"))
	if err != nil {
		return cell{}
	}
	return cell{number, text, weburl.Clean(p.URL())}
}

func roomCell(r *classify.Room) cell {
	id := words.Line(r.ID, 0)
	if title := report.RoomTitle(r); title != id {
		return cell{Value: id, Text: title}
	}
	return plain(id)
}

func namesCell(names []string) cell {
	lines := lists.Map(lists.Head(names, namesInARow), func(name string) string { return words.Line(name, 60) })
	return plain(slices.DeleteFunc(lines, func(line string) bool { return line == "" }))
}
