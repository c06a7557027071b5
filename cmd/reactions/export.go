package main

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/atomicfile"
	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report/export"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/report/table"
)

type exportOptions struct {
	*analysisFlags
	format, table, out string
	privacy            *publish.Options
	anonymous          bool // tables name reactors unless told not to
	lens               bool
}

// An exportFile is ready to be written.
type exportFile struct {
	about   string // what it holds, as in "the reactions table"
	private bool   // only its owner may read it
	write   func(io.Writer) error
}

type exportFormat struct {
	name, extension string
	binary          bool
	holds           string // what it holds in place of one table
	prepare         func(context.Context, *app, *input, *exportOptions) (*exportFile, error)
}

// The first format is the default.
var exportFormats = []exportFormat{
	{name: "csv", extension: ".csv", prepare: tableExport(func(w io.Writer, t table.Table) error { return t.WriteCSV(w) })},
	{name: "parquet", extension: ".parquet", binary: true, prepare: tableExport(export.WriteParquet)},
	{name: "graphml", extension: ".graphml", holds: "the graph", prepare: graphExport(graph.WriteGraphML)},
	{name: "graph-json", extension: ".json", holds: "the graph", prepare: graphExport(graph.WriteJSON)},
	{name: bundleFormat, holds: "many files"},
}

// A file with one of these extensions would not open if it held the default format.
var foreignExtensions = []string{
	".svg", ".png", ".jpg", ".jpeg", ".eps", ".pdf", ".tex", ".html", ".docx", ".xlsx", ".xls", ".ods", ".zip", ".tar", ".tgz",
}

func (a *app) exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export",
		Short: "Hand the data to other tools",
		Long: `Write the reactions, the messages or the findings as a table: CSV for a
spreadsheet, or Parquet for DuckDB, Spark or a warehouse. Tables are for the
data's owner. They include private rooms, and name the people who reacted
unless given --names=false.

Or write the knowledge graph, as GraphML or node-link JSON. A graph follows the
site's privacy rules, which --include-private and --names loosen.

Or write a bundle for a paper, under the same rules: a folder with every figure
as SVG, every table as CSV and LaTeX, rows with pseudonyms, a data dictionary,
and the command that makes it again byte for byte.`,
		Example: `  reactions export --out reactions.csv
  reactions export --table findings --method classic --out findings.csv
  reactions export --corpus chat.json --format parquet --table messages --out messages.parquet
  reactions export --format graphml --out reactions.graphml
  reactions export --format bundle --out paper/bundle`,
		Args: cobra.NoArgs,
	}
	f := &exportOptions{analysisFlags: addAnalysisFlags(command).addPeriodFlag(command), privacy: addPublishFlags(command)}
	var names []string
	for _, format := range exportFormats {
		names = append(names, format.name)
	}
	choiceFlag(command, &f.format, "format", "", "file format (default: by the extension of --out, else csv)", names...)
	choiceFlag(command, &f.table, "table", export.Reactions, "the table to write", export.Reactions, export.Messages, export.Findings)
	command.Flags().StringVar(&f.out, "out", "", "the `file` to write, or the folder of a bundle (default: standard output)")
	command.Flags().BoolVar(&f.lens, "lens", false, "in a bundle, add the emoji lens's tables and figures")
	command.RunE = func(command *cobra.Command, _ []string) error {
		format, extension := f.chooseFormat(), strings.ToLower(filepath.Ext(f.out))
		switch {
		case format.holds != "" && command.Flags().Changed("table"):
			return usageErrorf("%s holds %s, not a table; leave out --table, or give --format csv", format.name, format.holds)
		case f.format == "" && slices.Contains(foreignExtensions, extension):
			return usageErrorf("export writes no %s file by itself; for figures as SVG and tables as LaTeX, give --format bundle --out FOLDER, "+
				"and for a table, name a .csv or .parquet file", extension)
		case format.name == bundleFormat:
			return a.exportBundle(command.Context(), f)
		case f.lens:
			return usageErrorf("--lens is for a bundle; leave it out, or give --format bundle")
		}
		f.anonymous = command.Flags().Changed("names") && !f.privacy.Names
		return a.runExport(command.Context(), f)
	}
	return command
}

func (a *app) runExport(ctx context.Context, f *exportOptions) error {
	format := f.chooseFormat()
	if format.binary && f.out == "" {
		return usageErrorf("%s is not text; name a file with --out", format.name)
	}
	if slices.ContainsFunc(f.paths(), func(path string) bool { return sameFile(path, f.out) }) {
		return usageErrorf("--out names the corpus itself, which would be lost; name another file")
	}
	in, err := a.loadInput(ctx, f.analysisFlags)
	if err != nil {
		return err
	}
	result, err := format.prepare(ctx, a, in, f)
	if err != nil {
		return err
	}
	if in.corpus.Simulated {
		a.notef("%s", words.SimulatedNotice)
	}
	if f.out == "" || f.out == "-" {
		return result.write(ctxio.Writer(ctx, a.stdout))
	}
	perm := fs.FileMode(0o644)
	if result.private {
		perm = 0o600
	}
	if err := atomicfile.Write(ctx, f.out, perm, result.write); err != nil {
		return err
	}
	a.notef("Wrote %s to %s.", result.about, f.out)
	return nil
}

func (f *exportOptions) chooseFormat() exportFormat {
	for _, format := range exportFormats {
		if format.name == f.format || f.format == "" && format.extension != "" && strings.EqualFold(filepath.Ext(f.out), format.extension) {
			return format
		}
	}
	return exportFormats[0]
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func tableExport(write func(io.Writer, table.Table) error) func(context.Context, *app, *input, *exportOptions) (*exportFile, error) {
	return func(ctx context.Context, a *app, in *input, f *exportOptions) (*exportFile, error) {
		in.analysis.OmitOwnReactions = f.anonymous
		findings, err := a.analyze(ctx, in)
		if err != nil {
			return nil, err
		}
		reactor := corpus.Name.String
		if f.anonymous {
			reactor = publish.Pseudonyms(findings)
		}
		return &exportFile{
			about:   "the " + f.table + " table",
			private: slices.ContainsFunc(in.corpus.Rooms, func(r corpus.Room) bool { return r.Private }),
			write:   func(w io.Writer) error { return write(w, export.Table(findings, f.table, reactor)) },
		}, nil
	}
}

func graphExport(write func(io.Writer, *publish.Report) error) func(context.Context, *app, *input, *exportOptions) (*exportFile, error) {
	return func(ctx context.Context, a *app, in *input, f *exportOptions) (*exportFile, error) {
		report, err := a.prepare(ctx, in, *f.privacy)
		if err != nil {
			return nil, err
		}
		return &exportFile{about: "the graph", private: f.privacy.IncludePrivate, write: func(w io.Writer) error { return write(w, report) }}, nil
	}
}
