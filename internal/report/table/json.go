package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/base/words"
)

// A JSONWriter writes rows as a list of objects, one a line.
type JSONWriter struct {
	Bytes int // of the rows so far

	out     *bufio.Writer
	columns []Column
	line    []byte // reused
}

// NewJSONWriter returns one that must be closed.
func NewJSONWriter(w io.Writer, columns []Column) *JSONWriter {
	out := bufio.NewWriterSize(w, writeSize)
	_ = out.WriteByte('[') // a bufio.Writer repeats its first error
	return &JSONWriter{out: out, columns: columns}
}

// Write writes one row.
func (w *JSONWriter) Write(row []any) error {
	line := w.line[:0]
	if w.Bytes > 0 {
		line = append(line, ',')
	}
	line = append(line, "\n{"...)
	for i, cell := range row {
		line = append(append(append(line, '"'), w.columns[i].Name...), `":`...)
		line = append(AppendJSON(line, cell), ',')
	}
	line[len(line)-1] = '}'
	w.line, w.Bytes = line, w.Bytes+len(line)
	_, err := w.out.Write(line)
	return err
}

// Close ends the list, and writes what is buffered.
func (w *JSONWriter) Close() error {
	_, _ = w.out.WriteString("\n]\n")
	return w.out.Flush()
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
