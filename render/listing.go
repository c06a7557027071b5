package render

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/table"
)

// A listing's first rows are in the page. The rest are in scripts beside it, which a
// browser loads even from a disk, and only once the reader asks for something that needs them.
const (
	listingRows      = 100000
	listingPageBytes = 2 << 10 // for each row shown at first
	listingFileBytes = 900 << 10

	mainRows  = 30 // shown at first in the listing that a page is about
	otherRows = 10
)

// A listing is a table that a reader can sort, filter and download. templates/parts/listing.html
// draws its first rows, and site/assets/listing takes over from the exported fields.
type listing struct {
	ID      string    `json:"id"`
	Caption string    `json:"-"`
	Noun    [2]string `json:"noun"`   // for one row, and for several
	Prefix  string    `json:"prefix"` // of its keys in the address; "" for a page's main listing
	Sort    string    `json:"sort"`   // the column by which the rows come sorted, if any
	Table   string    `json:"table"`  // the download that holds its figures for every row

	Columns []heading `json:"columns"`
	Total   int       `json:"total"`
	Shown   int       `json:"shown"`
	Files   []string  `json:"files"`

	First  [][]cell    `json:"-"`
	Cut    int         `json:"-"` // rows beyond listingRows
	Unused []string    `json:"-"` // the labels of the optional columns that no row fills
	Data   template.JS `json:"-"`
	Rows   template.JS `json:"-"`
}

// All counts the rows, with those that were cut.
func (l *listing) All() int { return l.Total + l.Cut }

// Has reports whether a column is shown.
func (l *listing) Has(name string) bool {
	return slices.ContainsFunc(l.Columns, func(h heading) bool { return h.Name == name && h.Style != onlyInDownload })
}

// A style says where and how a column's cells are drawn.
type style string

const (
	asNumber   style = "number" // these six share the first cell of a row
	asTitle    style = "title"
	asNote     style = "note"
	asLabels   style = "labels"
	asMarks    style = "marks"
	asSentence style = "sentence"

	asFigure  style = "figure"
	asText    style = "text"
	asShape   style = "shape"
	asPicture style = "picture" // a path for each of the heading's Paths, as package chart draws them for a row

	asHandle style = "handle" // a finding's id and fingerprint, for its button

	onlyInDownload style = ""
)

// A heading describes a column.
type heading struct {
	Name      string   `json:"name"`            // in the address and the download
	Field     string   `json:"field,omitempty"` // in the download, if that differs
	Label     string   `json:"label"`
	Style     style    `json:"style"`
	Ascending bool     `json:"ascending,omitempty"` // its natural order
	Period    string   `json:"period,omitempty"`    // if set, it is shown, and must be above 0, only while that period is chosen
	Paths     []string `json:"paths,omitempty"`     // a picture's classes

	Hint     string `json:"-"`
	Optional bool   `json:"-"` // not shown if no row fills it
	Filter   *menu  `json:"filter,omitempty"`
}

// InHead reports whether the column is part of a row's first cell.
func (h heading) InHead() bool {
	return slices.Contains([]style{asNumber, asTitle, asNote, asLabels, asMarks, asSentence, asHandle}, h.Style)
}

// Apart reports whether the column has a cell of its own in the view that a page opens with.
func (h heading) Apart() bool { return !h.InHead() && h.Style != onlyInDownload && h.Period == "" }

type column[T any] struct {
	heading
	of func(T) cell
}

// A cell's Value is what is sorted, filtered and downloaded: nil, a number, a string or a []string.
type cell struct {
	Value any
	Text  string // shown in its place; a picture's class
	Href  string
}

func plain(value any) cell { return cell{Value: value} }

func (c cell) String() string {
	if n, ok := c.Value.(int); ok {
		return cmp.Or(c.Text, words.Number(n))
	}
	text, _ := c.Value.(string)
	return cmp.Or(c.Text, text)
}

// Items returns the value if it is a list.
func (c cell) Items() []string {
	items, _ := c.Value.([]string)
	return items
}

// Blank reports whether the cell is empty or 0.
func (c cell) Blank() bool { return len(c.Items()) == 0 && (c.String() == "" || c.String() == "0") }

// appendJSON writes the value alone where that is all there is. site/assets/listing/model.ts reads it.
func (c cell) appendJSON(line []byte) []byte {
	if c.Text == "" && c.Href == "" {
		return table.AppendJSON(line, c.Value)
	}
	line = table.AppendJSON(append(line, `{"value":`...), c.Value)
	if c.Text != "" {
		line = table.AppendJSON(append(line, `,"text":`...), c.Text)
	}
	if c.Href != "" {
		line = table.AppendJSON(append(line, `,"href":`...), c.Href)
	}
	return append(line, '}')
}

// fillListing gives l a row for each item, and writes the files for the rows that the page has no room for.
func fillListing[T any](b *builder, l listing, items []T, columns ...column[T]) (*listing, error) {
	l.Total = min(len(items), listingRows)
	l.Cut = len(items) - l.Total
	l.Shown = mainRows
	if l.Prefix != "" {
		l.Shown = otherRows
	}
	b.leaveOut(l.Total, len(items), fmt.Sprintf("%s are in the table “%s”", l.Noun[1], l.Caption))
	if b.Simulated {
		columns = append(slices.Clip(columns), column[T]{heading{Name: "simulated"}, func(T) cell { return plain("true") }})
	}
	used, parts := make([]bool, len(columns)), rowParts{b: b, l: &l}
	row := make([]cell, len(columns))
	for n, item := range items[:l.Total] {
		for i := range columns {
			row[i] = columns[i].of(item)
			used[i] = used[i] || !row[i].Blank()
			columns[i].Filter.count(row[i])
		}
		if n < l.Shown {
			l.First = append(l.First, slices.Clone(row))
		}
		if err := parts.add(row); err != nil {
			return nil, err
		}
	}
	for i, c := range columns {
		if c.Optional && !used[i] {
			c.Style = onlyInDownload
			l.Unused = append(l.Unused, strings.ToLower(c.Label))
		}
		l.Columns = append(l.Columns, c.heading)
	}
	err := parts.flush()
	l.Data = scriptData(l)
	return &l, err
}

// rowParts gathers a listing's rows as JSON: first those for the page, and then a file at a time.
type rowParts struct {
	b    *builder
	l    *listing
	rows bytes.Buffer
	row  []byte // reused
}

func (p *rowParts) add(row []cell) error {
	text, limit := p.row[:0], listingFileBytes
	text = append(text, '[')
	for _, c := range row {
		text = append(c.appendJSON(text), ',')
	}
	text[len(text)-1], p.row = ']', text
	if p.l.Rows == "" {
		limit = listingPageBytes * p.l.Shown
	}
	if p.rows.Len()+len(text) > limit {
		if err := p.flush(); err != nil {
			return err
		}
	}
	if p.rows.Len() > 0 {
		p.rows.WriteString(",\n")
	}
	p.rows.Write(text)
	return nil
}

func (p *rowParts) flush() error {
	defer p.rows.Reset()
	if p.l.Rows == "" {
		p.l.Rows = template.JS("[" + p.rows.String() + "]")
		return nil
	}
	// The name follows the content, so a page from before a rebuild cannot load rows from after it.
	path := fmt.Sprintf("data/rows-%s-%.6x.js", p.l.ID, sha256.Sum256(p.rows.Bytes()))
	p.l.Files = append(p.l.Files, path)
	return p.b.out(path, func(w io.Writer) error {
		head := "// Rows of the table " + p.l.ID + p.b.ifSimulated(", simulated") + ".\ndocument.currentScript.rows = ["
		_, err := io.Copy(w, io.MultiReader(strings.NewReader(head), &p.rows, strings.NewReader("];\n")))
		return err
	})
}

func (b *builder) ifSimulated(text string) string {
	if b.Simulated {
		return text
	}
	return ""
}

// scriptData is JSON for a script element.
func scriptData(value any) template.JS { return template.JS(table.Marshal(value)) }
