package render

import (
	"strconv"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
)

// fieldColumn shows one column of a table. Its value and hint are the table's, so that
// the page cannot disagree with the download. Record leads from a row to the table's record.
func fieldColumn[T any](t report.DataTable, name, label string, record func(T) any) column[T] {
	field := t.Fields.Named(name)
	return figure(name, label, field.Meaning, func(row T) cell { return typedCell(field.Type, field.Value(record(row))) })
}

// itemField is a [fieldColumn] of a kind's table.
func itemField(kind *report.Kind, name, label string) itemColumn {
	return fieldColumn(kind.Table, name, label, func(i report.Item) any { return i.Evidence })
}

// typedCell keeps a value exact, and words it for a reader.
func typedCell(t table.Type, value any) cell {
	switch v := value.(type) {
	case corpus.Time:
		return cell{Value: timetext.Format(v), Text: report.Date(v)}
	case float64:
		switch {
		case t == table.TypeSeconds:
			return cell{Value: v, Text: words.Duration(v)}
		case t == table.TypeShare:
			return cell{Value: v, Text: words.Percent(v)}
		case v == 0:
			return plain(0)
		case v > 0 && v < 0.05:
			return cell{Value: v, Text: "<0.1"}
		}
		return cell{Value: v, Text: strconv.FormatFloat(v, 'f', 1, 64)}
	}
	return plain(value)
}

// optional hides the column where no row fills it.
func (c column[T]) optional() column[T] {
	c.Optional = true
	return c
}

// addressedAs gives the column another name in the page's address. A download keeps the table's.
func (c column[T]) addressedAs(name string) column[T] {
	c.Field, c.Name = c.Name, name
	return c
}

// worded gives each cell other words, and leaves its value alone.
func (c column[T]) worded(text func(T, cell) string) column[T] {
	return column[T]{c.heading, func(row T) cell {
		filled := c.of(row)
		filled.Text = text(row, filled)
		return filled
	}}
}

// styled draws the column as something other than a figure, and lets a menu, if not nil, filter by it.
func (c column[T]) styled(as style, filter *menu) column[T] {
	c.Style, c.Filter, c.Ascending, c.Hint = as, filter, filter != nil, ""
	return c
}
