// Package table writes rows as CSV, JSON or aligned text. Whatever the cells
// hold stays text in a spreadsheet and in a terminal.
package table

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
)

// A Table is columns, and rows that are made on demand. Declare one with [Fields].
type Table struct {
	Columns []Column
	Rows    iter.Seq[[]any]
}

// Names returns those of the columns.
func (t Table) Names() []string { return lists.Map(t.Columns, func(c Column) string { return c.Name }) }

// Of returns a table that is only for reading in a terminal, and so has headings in place of typed columns.
func Of[T any](items []T, headings []string, row func(T) []any) Table {
	return Table{lists.Map(headings, func(name string) Column { return Column{Name: name} }), func(yield func([]any) bool) {
		for _, item := range items {
			if !yield(row(item)) {
				return
			}
		}
	}}
}

// Head returns the table's first n rows.
func (t Table) Head(n int) Table {
	return Table{t.Columns, func(yield func([]any) bool) {
		left := n
		for row := range t.Rows {
			if left--; left < 0 || !yield(row) {
				return
			}
		}
	}}
}

func cellText(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case string:
		return v
	case corpus.Time:
		return timetext.Format(v)
	case int:
		return strconv.Itoa(v)
	case float64:
		if size := max(v, -v); size != 0 && size < 1e-6 {
			return strconv.FormatFloat(v, 'e', -1, 64)
		}
		return strconv.FormatFloat(v, 'f', -1, 64)
	case bool:
		return strconv.FormatBool(v)
	case []string:
		return strings.Join(v, ", ")
	}
	return fmt.Sprint(cell)
}

// WriteCSV writes the table with a header row.
func (t Table) WriteCSV(w io.Writer) error { return t.writeTo(NewCSVWriter(w, t.Columns)) }

// WriteJSON writes the table as a list of objects, one a line.
func (t Table) WriteJSON(w io.Writer) error { return t.writeTo(NewJSONWriter(w, t.Columns)) }

type rowWriter interface {
	Write(row []any) error
	Close() error
}

func (t Table) writeTo(w rowWriter) error {
	for row := range t.Rows {
		if err := w.Write(row); err != nil {
			return err
		}
	}
	return w.Close()
}

var startsWithFigure = regexp.MustCompile(`^[<>+-]?[0-9][0-9,.]*(%|e-[0-9]+| s| min| h| days| years)?$`)

// WriteText writes the table for a terminal, with figures aligned right.
func (t Table) WriteText(w io.Writer) error {
	lines := [][]string{t.Names()}
	for row := range t.Rows {
		line := make([]string, len(row))
		for i, cell := range row {
			line[i] = words.Line(readable(cell), 0)
		}
		lines = append(lines, line)
	}
	widths, isText := make([]int, len(t.Columns)), make([]bool, len(t.Columns))
	for n, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
			isText[i] = isText[i] || (n > 0 && cell != "" && !startsWithFigure.MatchString(cell))
		}
	}
	out := bufio.NewWriter(w)
	for _, line := range lines {
		padded := make([]string, len(line))
		for i, cell := range line {
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); isText[i] {
				padded[i] = cell + padding
			} else {
				padded[i] = padding + cell
			}
		}
		_, _ = out.WriteString(strings.TrimRight(strings.Join(padded, "  "), " ") + "\n")
	}
	return out.Flush()
}

func readable(cell any) string {
	switch v := cell.(type) {
	case int:
		return words.Number(v)
	case float64:
		if size := max(v, -v); size != 0 && size < 0.001 {
			return strconv.FormatFloat(v, 'e', 1, 64)
		}
		return words.Decimal(v, 3)
	}
	return cellText(cell)
}
