package table

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
	"strings"

	"github.com/reactions/reactions/internal/base/words"
)

const writeSize = 64 << 10

// A CSVWriter writes a header row, and then the rows that it is given.
type CSVWriter struct {
	out           *csv.Writer
	record, above []string
}

// NewCSVWriter returns one that must be closed.
func NewCSVWriter(w io.Writer, columns []Column) *CSVWriter {
	out := csv.NewWriter(bufio.NewWriterSize(w, writeSize))
	_ = out.Write(Table{Columns: columns}.Names()) // a bufio.Writer repeats its first error
	return &CSVWriter{out, make([]string, len(columns)), make([]string, len(columns))}
}

// Write writes one row.
func (w *CSVWriter) Write(row []any) error {
	for i, cell := range row {
		// Most cells repeat the one above, which is already defused.
		if text := cellText(cell); text != w.above[i] {
			w.record[i], w.above[i] = defuse(text), text
		}
	}
	return w.out.Write(w.record)
}

// Close writes what is buffered.
func (w *CSVWriter) Close() error {
	w.out.Flush()
	return w.out.Error()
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
