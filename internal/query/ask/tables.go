package ask

import (
	"errors"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/rows"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// This file makes a tool of each table that no other tool lists. They have no phrases, so only --tool reaches them.

func tableTools(others []*Tool) (tools []*Tool) {
	for _, t := range report.Tables {
		hasIt := func(kind *report.Kind) bool { return kind.Table.Name == t.Name }
		if !slices.ContainsFunc(others, func(tool *Tool) bool { return tool.Name == t.Name || slices.ContainsFunc(tool.kinds, hasIt) }) {
			tools = append(tools, tableTool(t))
		}
	}
	return tools
}

func tableTool(t report.DataTable) *Tool {
	takes := []string{"room", "label"}
	if rows.HasThreads(t) {
		takes = append(takes, "type", "state", "about")
	}
	if timeColumn(t) != nil {
		takes = append(takes, "period")
	}
	return &Tool{
		Name: t.Name, About: words.Capitalized(t.About) + ".", Example: "--tool " + t.Name,
		Takes: append(takes, "where", "sort", "columns", "limit"), isTable: true, run: func(c *call) error { return c.listTable(t) },
	}
}

// timeColumn returns the column by which a period keeps a table's threads, or nil.
func timeColumn(t report.DataTable) *table.Field[any] {
	if i := slices.IndexFunc(t.Fields, func(f table.Field[any]) bool { return f.Type == table.TypeTime }); i >= 0 && rows.HasThreads(t) {
		return &t.Fields[i]
	}
	return nil
}

func (c *call) listTable(t report.DataTable) error {
	found, err := rows.Select(c.Findings, t, c.tableQuery(t))
	if misfit, ok := errors.AsType[rows.ColumnError](err); ok {
		return misuseOf(misfit.Arg, "%w", err)
	}
	when := ""
	if c.Args["period"] != "" {
		when = ", with " + timeColumn(t).Name + " " + c.period.describe(c.rooms)
	}
	c.sayf("%s: %s%s%s.", t.Name, words.Count(len(found.Rows), "row"), c.where(), when)
	c.sayf("%s.", words.Capitalized(t.About))
	c.Notes = append(c.Notes, found.Notes...)
	c.noteUnread()
	shown := found.Fields
	if c.Args["columns"] == "" {
		shown = forPeople(shown, len(c.rooms))
	}
	headings := lists.Map(shown, func(f table.Field[rows.Row]) string { return heading(f.Column) })
	list(c, found.Rows, found.Fields, strings.Join(headings, ","), func(r rows.Row) []any {
		return lists.Map(shown, func(f table.Field[rows.Row]) any { return viewCell(f, r) })
	})
	return nil
}

func (c *call) tableQuery(t report.DataTable) rows.Query {
	chosen := map[string]bool{}
	for _, room := range c.rooms {
		chosen[room.ID] = true
	}
	query := rows.Query{
		Room:  func(room *classify.Room) bool { return chosen[room.ID] },
		Where: rows.SplitConditions(c.Args["where"]), Sort: c.Args["sort"], Columns: c.Args.list("columns"),
	}
	if c.filter.labels != nil {
		query.Labels = c.filter.keepsLabels
	}
	if rows.HasThreads(t) {
		query.Thread = func(r rows.Row) bool {
			if c.Args["period"] != "" {
				if at, known := timeColumn(t).Value(r.Record).(corpus.Time); !known || !c.period.holds(at, r.Room.AsOf) {
					return false
				}
			}
			return c.fits(r.Place)
		}
	}
	return query
}

// forPeople leaves out the columns that only a script needs. A thread's title comes first, and its evidence last.
func forPeople(fields table.Fields[rows.Row], rooms int) table.Fields[rows.Row] {
	shown := lists.Filter(fields, func(f table.Field[rows.Row]) bool {
		switch f.Name {
		case "title", "url", "msg_id", "thread_id", "release_id", "wanted_ids", "labels":
			return false
		case "channel":
			return rooms > 1 && !fields.Has("title")
		}
		return !strings.HasSuffix(f.Name, "_url")
	})
	if fields.Has("title") {
		return slices.Concat(fields.Only("title"), shown, fields.Only("url"))
	}
	return shown
}

func heading(c table.Column) string {
	switch {
	case c.Name == "url":
		return "evidence"
	case c.Type == table.TypeSeconds:
		return strings.TrimSuffix(c.Name, "_s")
	}
	return c.Name
}

func viewCell(field table.Field[rows.Row], r rows.Row) any {
	if field.Name == "url" && r.Thread != nil {
		return evidence(r.Place)
	}
	switch cell := field.Value(r).(type) {
	case nil:
		return ""
	case corpus.Time:
		return report.Date(cell)
	case []string:
		return words.Line(strings.Join(cell, ", "), titleWidth)
	case string:
		switch {
		case strings.HasSuffix(field.Name, "url"):
			return cell
		case strings.HasSuffix(field.Name, "title"):
			return words.Line(cell, titleWidth)
		}
		return words.Line(cell, 2*titleWidth)
	case float64:
		switch field.Type {
		case table.TypeSeconds:
			return words.Duration(cell)
		case table.TypeShare:
			return words.Percent(cell)
		default:
			return cell
		}
	default:
		return cell
	}
}
