// Package bundle writes what a paper needs: figures, tables, rows, a data dictionary and provenance.
package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/base/outfolder"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/report/table"
)

const (
	version   = 1
	latexRows = 500 // no paper prints more, and TeX slows down; the CSV has them all
)

// Contents are what a bundle is made from.
type Contents struct {
	*publish.Report
	Provenance *report.Provenance
	Lens       *lens.Lens // nil leaves out its tables
	Figures    []Figure
	Cuts       []string // a sentence for each kind of figure that was cut short
}

// A Figure is one standalone picture.
type Figure struct {
	Name           string // safe as a file's name and as a LaTeX label
	Kind           string
	Channel        string // its room, if it has one
	Subject        string // the id of its thread, its message or the other room
	Table          string // that holds its numbers
	Title, Caption string
	SVG            func() ([]byte, error)
}

// A writer stages files, and remembers their hashes.
type writer struct {
	Contents
	stage      func(name string, write func(io.Writer) error) error
	hashes     map[string][]byte
	dictionary []entry
	Tables     []string
}

// Write puts the bundle into dir, in place of an earlier one, and returns how many files it has.
func Write(ctx context.Context, dir string, contents Contents) (files int, err error) {
	return outfolder.Write(dir, "bundle", func(stage outfolder.Stage) error {
		w := &writer{Contents: contents, hashes: map[string][]byte{}}
		w.stage = func(name string, write func(io.Writer) error) error {
			hash := sha256.New()
			err := stage.Stream(name, func(file io.Writer) error { return write(ctxio.Writer(ctx, io.MultiWriter(file, hash))) })
			w.hashes[name] = hash.Sum(nil)
			return err
		}
		for _, step := range []func() error{w.tables, w.rows, w.figures, w.writeDictionary, w.provenance, w.documents, w.checksums} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *writer) stageBytes(name string, content []byte) error {
	return w.stage(name, func(out io.Writer) error {
		_, err := out.Write(content)
		return err
	})
}

func (w *writer) tables() error {
	for _, about := range slices.Concat(report.PublicTables(), w.Lens.Tables()) {
		t := about.Of(w.Findings)
		rows, err := w.writeCSV("tables/"+about.Name+".csv", t)
		if err != nil {
			return err
		}
		caption := words.Capitalized(about.About) + "."
		if rows > latexRows {
			caption += " These are the first " + words.Number(latexRows) + " of " + words.Count(rows, "row") + "."
		}
		if w.Simulated {
			caption += " The data is simulated."
		}
		err = w.stage("tables/"+about.Name+".tex", func(out io.Writer) error {
			return t.Head(latexRows).WriteLaTeX(out, "tab:"+about.Name, caption)
		})
		if err != nil {
			return err
		}
		w.Tables = append(w.Tables, about.Name)
	}
	return nil
}

// writeCSV also enters the table's columns in the dictionary.
func (w *writer) writeCSV(name string, t table.Table) (rows int, err error) {
	for _, column := range t.Columns {
		w.dictionary = append(w.dictionary, entry{name, column})
	}
	counted := table.Table{Columns: t.Columns, Rows: func(yield func([]any) bool) {
		for row := range t.Rows {
			if rows++; !yield(row) {
				return
			}
		}
	}}
	err = w.stage(name, counted.WriteCSV)
	return rows, err
}

func (w *writer) figures() error {
	for _, f := range w.Figures {
		svg, err := f.SVG()
		if err != nil {
			return fmt.Errorf("drawing %s: %w", f.Name, err)
		}
		if err := w.stageBytes("figures/"+f.Name+".svg", svg); err != nil {
			return err
		}
	}
	_, err := w.writeCSV("figures.csv", table.Fields[Figure]{
		table.Text("file", "The figure's path in the bundle", func(f Figure) string { return "figures/" + f.Name + ".svg" }),
		table.Text("kind", "What sort of figure it is", func(f Figure) string { return f.Kind }),
		table.Text("channel", "Its room, if it has one", func(f Figure) string { return f.Channel }),
		table.Text("subject", "The id of its thread or message, or of the room that it is compared with",
			func(f Figure) string { return f.Subject }),
		table.Text("data", "The file that holds its numbers", func(f Figure) string { return f.Table }),
		table.Text("title", "The title that it carries", func(f Figure) string { return f.Title }),
		table.Text("caption", "What it shows, and how to read it", func(f Figure) string { return f.Caption }),
		report.SimulatedField[Figure](w.Simulated),
	}.Table(w.Figures))
	return err
}

func (w *writer) provenance() error {
	var text bytes.Buffer
	err := json.Indent(&text, table.Marshal(struct {
		BundleVersion int  `json:"bundle_version"`
		Simulated     bool `json:"simulated"`
		*report.Provenance
	}{version, w.Simulated, w.Provenance}), "", "  ")
	if err != nil {
		return err
	}
	return w.stageBytes("provenance.json", append(text.Bytes(), '\n'))
}

// checksums are as `sha256sum --check` reads them.
func (w *writer) checksums() error {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(w.hashes)) {
		text = fmt.Appendf(text, "%x  %s\n", w.hashes[name], name)
	}
	return w.stageBytes("SHA256SUMS", text)
}
