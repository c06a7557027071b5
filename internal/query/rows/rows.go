// Package rows filters and sorts any table of the findings by its declared columns, and
// says what the data cannot show in it. `ask` and `mcp` both read tables through it.
package rows

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// A Query chooses rows. The zero Query keeps them all, in the table's own order.
type Query struct {
	Room   func(*classify.Room) bool // it also meets the rooms of an earlier analysis, so it must not go by pointers
	Labels func([]string) bool       // of a thread or an area
	Thread func(Row) bool            // only for a table that [HasThreads]

	Where   []string // conditions, all of which must hold; see [ConditionHelp]
	Sort    string   // a column's name, after "-" for the largest first
	Columns []string // all of them, if it is empty
}

// A Result is what a query found.
type Result struct {
	Fields table.Fields[Row]
	Rows   []Row
	Notes  []string // what the data cannot show, and why there are no rows
}

// A ColumnError is a part of a query that does not fit the table's columns.
type ColumnError struct {
	error
	Arg string // where, sort or columns
}

// Fields returns a table's columns, and then a title and an evidence link if it has none of its own.
func Fields(t report.DataTable) table.Fields[Row] {
	fields := table.Lift(t.Fields, func(r Row) any { return r.Record })
	if HasThreads(t) && !fields.Has("title") {
		fields = fields.With(report.PlaceFields[Row]("title")[0].When(func(r Row) bool { return r.Thread != nil }))
	}
	if fields.Has("other_id") && !fields.Has("other_title") {
		other := func(r Row) classify.Place { return r.other }
		for _, f := range table.Lift(report.PlaceFields[classify.Place]("title", "url"), other) {
			f.Name, f.Meaning = "other_"+f.Name, "The other thread's "+f.Name
			fields = fields.With(f.When(func(r Row) bool { return r.other.Thread != nil }))
		}
	}
	if !fields.Has("url") {
		fields = fields.With(table.Text("url", "Where the evidence is, if its source has links", Row.Evidence).OrNull())
	}
	return fields
}

// Select runs a query. Its only errors are of the type [ColumnError].
func Select(f *classify.Findings, t report.DataTable, q Query) (Result, error) {
	all := Fields(t)
	var conditions []*condition
	for _, text := range q.Where {
		c, err := parseCondition(all, text)
		if err != nil {
			return Result{}, ColumnError{err, "where"}
		}
		conditions = append(conditions, c)
	}
	fields, err := chooseColumns(all, q.Columns)
	if err != nil {
		return Result{}, ColumnError{err, "columns"}
	}
	order, err := parseOrder(all, q.Sort)
	if err != nil {
		return Result{}, ColumnError{err, "sort"}
	}
	f, q = narrow(f, t, q)
	result, locate, whole := Result{Fields: fields}, locator(f, t), 0
	var inScope []Row
	for record := range t.Records(f) {
		whole++
		if row := locate(record); q.keeps(row) {
			inScope = append(inScope, row)
		}
	}
	result.Rows = inScope
	for _, c := range conditions {
		result.Rows = lists.Filter(result.Rows, c.holds)
		if note := c.whyNone(inScope); note != "" {
			result.Notes = append(result.Notes, note)
		}
	}
	order(result.Rows)
	if len(result.Rows) == 0 && whole > 0 {
		result.Notes = append(result.Notes, "Without the filters there "+words.Agree(whole, "is ", "are ")+words.Count(whole, "row")+".")
	}
	rooms := lists.Filter(f.Rooms, func(r *classify.Room) bool { return q.Room == nil || q.Room(r) })
	result.Notes = append(limits(f, t, rooms, len(inScope) == 0), result.Notes...)
	return result, nil
}

// narrow returns the findings of the query's part alone, and the rest of the query, where to drop rows would not do:
// a room's row adds up its threads, and a part has its own top ten and so its own news.
func narrow(f *classify.Findings, t report.DataTable, q Query) (*classify.Findings, Query) {
	keepsRoom := func(r *classify.Room) bool { return q.Room == nil || q.Room(r) }
	isPart := q.Labels != nil || lists.Count(f.Rooms, keepsRoom) < len(f.Rooms)
	if (q.Labels != nil && !hasLabels(t)) || (isPart && t.Name == report.ListsTable.Name) {
		part := f.Only(keepsRoom, func(p classify.Place) bool { return q.Labels == nil || q.Labels(p.Thread.Labels) })
		return part, Query{Thread: q.Thread}
	}
	return f, q
}

func (q Query) keeps(r Row) bool {
	switch {
	case q.Room != nil && (r.Room == nil || !q.Room(r.Room)) && (r.otherRoom == nil || !q.Room(r.otherRoom)):
		return false
	case q.Labels != nil && !q.Labels(r.labels()):
		return false
	}
	return q.Thread == nil || (r.Thread != nil && q.Thread(r))
}

func column(fields table.Fields[Row], name string) (table.Field[Row], error) {
	if name = strings.TrimSpace(name); !fields.Has(name) {
		names := lists.Map(fields, func(f table.Field[Row]) string { return f.Name })
		return table.Field[Row]{}, fmt.Errorf("there is no column %.60q; the columns are %s", name, words.List(names))
	}
	return fields.Named(name), nil
}

// chooseColumns always keeps the evidence link.
func chooseColumns(all table.Fields[Row], names []string) (chosen table.Fields[Row], err error) {
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range append(slices.Clip(names), "url") {
		field, err := column(all, name)
		if err != nil {
			return nil, err
		}
		if !chosen.Has(field.Name) {
			chosen = append(chosen, field)
		}
	}
	return chosen, nil
}

// parseOrder returns what sorts rows in place. Empty cells come last either way.
func parseOrder(fields table.Fields[Row], sort string) (func([]Row), error) {
	if sort == "" {
		return func([]Row) {}, nil
	}
	name, descending := strings.CutPrefix(sort, "-")
	field, err := column(fields, name)
	if err != nil {
		return nil, err
	}
	if field.Type == table.TypeList || field.Type == table.TypeObject {
		return nil, fmt.Errorf("%s holds several values, and so has no order; choose another column", name)
	}
	type keyed struct {
		Row
		empty  bool
		number float64
		text   string
	}
	return func(rows []Row) {
		keys := lists.Map(rows, func(r Row) keyed {
			cell := field.Value(r)
			number, isNumber := numberIn(cell)
			if isNumber {
				return keyed{Row: r, number: number}
			}
			text := strings.ToLower(strings.Join(textsIn(cell), ""))
			return keyed{Row: r, empty: text == "", text: text}
		})
		slices.SortStableFunc(keys, func(a, b keyed) int {
			order := cmp.Or(cmp.Compare(a.number, b.number), cmp.Compare(a.text, b.text))
			switch {
			case a.empty && !b.empty:
				return 1
			case b.empty && !a.empty:
				return -1
			case descending:
				return -order
			}
			return order
		})
		for i, key := range keys {
			rows[i] = key.Row
		}
	}, nil
}
