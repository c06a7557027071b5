package importer

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/andybalholm/crlf"
)

// A table's header may lie this far down, below titles and notes.
const (
	maxTitleRows  = 100
	maxTitleBytes = 64 << 10
)

// maxRowBytes also bounds the cells of a row, each of which costs far more than its comma.
const maxRowBytes = 2 << 20

// A rowReader turns the rows of one file into readings.
type rowReader interface {
	row(h *header, cells []string, at place) error
	end(envelope value, at place) error
}

// readDelimited reads a table that is CSV, whatever its separator.
func (j *job) readDelimited(text *bufio.Reader, name string) (format string, err error) {
	limited := &rowLimiter{r: crlf.NewReader(text)}
	lines := bufio.NewReaderSize(limited, maxTitleBytes)
	head, _ := lines.Peek(maxTitleBytes) // the rows meet any error again
	h, separator, titles, err := j.findHeader(string(head), name)
	if err != nil {
		return "", err
	}
	for range titles + 1 {
		_, _ = lines.ReadString('\n')
	}
	rows := newCSVReader(lines, separator)
	rows.ReuseRecord = true
	if h.isDiscord() {
		return "DiscordChatExporter CSV", readRows(rows, limited, h, newDiscordTable(j, name), place{file: name, line: titles + 1})
	}
	return tableFormat, readRows(rows, limited, h, newTableReader(j), place{file: name, line: titles + 1})
}

// readRows reads what follows the header, which is at the given place.
func readRows(rows *csv.Reader, limited *rowLimiter, h *header, t rowReader, at place) error {
	name, headerLine := at.file, at.line
	for {
		limited.used = 0
		cells, err := rows.Read()
		switch {
		case errors.Is(err, io.EOF):
			return t.end(value{}, place{file: name})
		case limited.used > maxRowBytes:
			return at.errorf("the row below this line holds over %d MB; look for a quote that is never closed", maxRowBytes>>20)
		case err != nil:
			return readFailure(place{file: name}, err)
		}
		line, _ := rows.FieldPos(0)
		at.line = headerLine + line
		if err := checkWidth(cells, len(h.names), rows.Comma); err != nil {
			return at.errorf("%w", err)
		}
		if err := t.row(h, cells, at); err != nil {
			return err
		}
	}
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord = separator, -1
	rows.LazyQuotes, rows.TrimLeadingSpace = true, separator != '\t'
	return rows
}

// findHeader returns the first line that names the needed columns under some
// separator, and the number of lines above it.
func (j *job) findHeader(head, name string) (h *header, separator rune, titles int, err error) {
	err = unrecognised(name, "the file is in no known format")
	// Prose has commas too, so a line with no known name is taken for a header only where the file's name says so.
	isTable := slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(strings.TrimSuffix(name, ".gz"))))
	var likeliest *header
	for line := range strings.Lines(head) {
		for _, separator := range ",;\t|" {
			if !strings.ContainsRune(line, separator) {
				continue
			}
			names, _ := newCSVReader(strings.NewReader(line), separator).Read()
			h := parseHeader(names, j.Columns)
			if h.usable() && len(h.absent) == 0 || h.isDiscord() {
				return h, separator, titles, nil
			}
			better := likeliest == nil || h.known() > likeliest.known() || h.known() == likeliest.known() && len(names) > len(likeliest.names)
			if better && (isTable || h.known() > 0) && len(names) > 1 {
				likeliest = h
				err = unrecognisedError{place{file: name, line: titles + 1}.errorf("%w", h.explain())}
			}
		}
		if titles++; titles > maxTitleRows {
			break
		}
	}
	return nil, 0, 0, err
}

// checkWidth catches the two slips of quoting that would shift or swallow cells.
func checkWidth(cells []string, width int, separator rune) error {
	if len(cells) > width && slices.ContainsFunc(cells[width:], func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
		return fmt.Errorf("the row has %d cells and the header %d; put quotes round any cell that holds %q", len(cells), width, separator)
	}
	_, below, broken := strings.Cut(strings.TrimSpace(cells[len(cells)-1]), "\n")
	if broken && (len(cells) < width || strings.Count(below, string(separator)) >= width-1 && strings.HasSuffix(cells[len(cells)-1], "\n")) {
		return errors.New("a quote opens here and is never closed; close it, and double any quote inside a cell")
	}
	return nil
}

// A rowLimiter fails once too much is read for one row.
type rowLimiter struct {
	r    io.Reader
	used int
}

func (l *rowLimiter) Read(p []byte) (int, error) {
	if l.used > maxRowBytes {
		return 0, bufio.ErrTooLong
	}
	n, err := l.r.Read(p)
	l.used += n
	return n, err
}
