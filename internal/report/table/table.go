// Package table writes rows as CSV, JSON or aligned text. Whatever the cells
// hold stays text in a spreadsheet and in a terminal.
package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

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
func (t Table) WriteCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(t.Names()); err != nil {
		return err
	}
	record, above := make([]string, len(t.Columns)), make([]string, len(t.Columns))
	for row := range t.Rows {
		for i, cell := range row {
			// Most cells repeat the one above, which is already defused.
			if text := cellText(cell); text != above[i] {
				record[i], above[i] = defuse(text), text
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

var plainNumber = regexp.MustCompile(`^[+-][0-9]+(\.[0-9]+)?(e-[0-9]+)?$`)

// defuse puts an apostrophe before text that a spreadsheet would run as a
// formula, and drops characters that would steer a terminal. Signed numbers,
// and so the emoji +1 and -1, are harmless and stay as they are.
func defuse(text string) string {
	text = words.Printable(text)
	if start := strings.TrimLeft(text, " \t\n"); start != "" && strings.IndexByte("=+-@", start[0]) >= 0 && !plainNumber.MatchString(text) {
		return "'" + text
	}
	return text
}

// WriteJSON writes the table as a list of objects, one a line.
func (t Table) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w)
	line, separator := []byte(nil), "\n"
	_ = out.WriteByte('[') // a bufio.Writer repeats its first error
	for row := range t.Rows {
		line = append(append(line[:0], separator...), '{')
		for i, cell := range row {
			line = append(append(append(line, '"'), t.Columns[i].Name...), `":`...)
			line = append(AppendJSON(line, cell), ',')
		}
		line[len(line)-1], separator = '}', ",\n"
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	_, _ = out.WriteString("\n]\n")
	return out.Flush()
}

// AppendJSON appends one cell, as safely as [Marshal] and faster.
func AppendJSON(line []byte, cell any) []byte {
	switch v := cell.(type) {
	case nil:
		return append(line, "null"...)
	case corpus.Time:
		return AppendJSON(line, timetext.Format(v))
	case int:
		return strconv.AppendInt(line, int64(v), 10)
	case float64, bool:
		return append(line, cellText(cell)...)
	case string:
		if !strings.ContainsFunc(v, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' }) {
			return append(append(append(line, '"'), v...), '"')
		}
	case []string:
		line = append(line, '[')
		for i, item := range v {
			if i > 0 {
				line = append(line, ',')
			}
			line = AppendJSON(line, item)
		}
		return append(line, ']')
	}
	return append(line, Marshal(cell)...)
}

// Marshal returns plain data as JSON that is safe in a terminal and in a script
// element: "<" and every control or direction character is escaped.
func Marshal(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // only a channel, a function or NaN fails
	}
	if !bytes.ContainsFunc(text, words.IsControl) {
		return text
	}
	var escaped []byte
	for _, r := range string(text) {
		if words.IsControl(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped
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
