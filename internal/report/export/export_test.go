package export_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/report/export"
	"github.com/reactions/reactions/internal/source/importer"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

var tables = []string{export.Reactions, export.Messages, export.Findings}

func analyze(t testing.TB, c *corpus.Corpus, method classify.Method) *classify.Findings {
	t.Helper()
	opts := classify.DefaultOptions()
	opts.Method = method
	findings, err := classify.Analyze(c, opts)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func asCSV(t *testing.T, f *classify.Findings, name string) string {
	t.Helper()
	var out strings.Builder
	if err := export.Table(f, name, corpus.Name.String).WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// awkward is a simulated corpus with everything that bears on a shape, and
// with names that a spreadsheet would run.
func awkward() *corpus.Corpus {
	c := simulate.Corpus(3000, 7)
	room := &c.Rooms[0]
	for i := range room.Threads {
		t := &room.Threads[i]
		switch m := &t.Messages[0]; i % 7 {
		case 0:
			m.Incomplete = true
		case 1:
			t.LockedAt = m.At.Add(3 * time.Hour)
		case 2:
			m.Unattributed = []corpus.Count{{Emoji: corpus.NameOf("-1"), N: 4}}
		case 3:
			m.Text, m.User, t.Title = "=cmd|' /C calc'!A0\n\"x\", y", corpus.NameOf("@otter:chat.example"), "+SUM(A1)"
			m.Reactions = append(m.Reactions, corpus.Reaction{User: m.User, Emoji: corpus.NameOf("=1+1"), At: m.At + 1},
				corpus.Reaction{Emoji: corpus.NameOf("eyes"), At: m.At + 2}, corpus.Reaction{Emoji: corpus.NameOf("eyes"), At: m.At + 2})
		case 4:
			room.Gaps = append(room.Gaps, corpus.Gap{Start: m.At, End: m.At.Add(time.Duration(i) * time.Minute), Reason: "failed write"})
		}
	}
	room.Gaps = append(room.Gaps, corpus.Gap{Start: room.FetchedAt.Add(-time.Hour), Reason: "crash"})
	c.Normalize()
	return c
}

func checkRoundTrip(t *testing.T, c *corpus.Corpus) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "reactions.csv")
	if err := os.WriteFile(path, []byte(asCSV(t, analyze(t, c, classify.Paced), export.Reactions)), 0o600); err != nil {
		t.Fatal(err)
	}
	back, report, err := importer.Import(t.Context(), &corpus.Corpus{}, []string{path}, importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Skipped)+len(report.Warnings) > 0 || back.Simulated != c.Simulated {
		t.Errorf("skipped %v, warned %v, simulated %v", report.Skipped, report.Warnings, back.Simulated)
	}
	for _, method := range []classify.Method{classify.Paced, classify.Classic} {
		want, got := analyze(t, c, method), analyze(t, back, method)
		if len(want.Verdicts) < 50 || got.Totals.Reactions != want.Totals.Reactions || got.Totals.Removed != want.Totals.Removed {
			t.Errorf("%s: totals are %+v, want %+v", method, got.Totals, want.Totals)
		}
		// The room's clock also counts messages with no reaction, which this table lacks.
		for _, v := range slices.Concat(want.Verdicts, got.Verdicts) {
			v.ClockBurst = classify.Burst{}
			v.WorkingHours = false
		}
		if diff := cmp.Diff(asCSV(t, want, export.Findings), asCSV(t, got, export.Findings)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", method, diff)
		}
	}
}

func TestReactionsImportBackToTheSameFindings(t *testing.T) { checkRoundTrip(t, awkward()) }

func TestRealReactionsImportBackToTheSameFindings(t *testing.T) {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrip(t, c)
}

func TestNoCellIsAFormula(t *testing.T) {
	findings := analyze(t, awkward(), classify.Paced)
	for _, name := range tables {
		rows, err := csv.NewReader(strings.NewReader(asCSV(t, findings, name))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range slices.Concat(rows...) {
			if strings.IndexAny(cell, "=+-@") == 0 && strings.Trim(cell[1:], "0123456789.e-") != "" {
				t.Fatalf("the %s table holds %q", name, cell)
			}
		}
	}
}

func asParquet(t *testing.T, f *classify.Findings, name string) *parquet.GenericReader[any] {
	t.Helper()
	var out bytes.Buffer
	if err := export.WriteParquet(&out, export.Table(f, name, corpus.Name.String)); err != nil {
		t.Fatal(err)
	}
	return parquet.NewGenericReader[any](bytes.NewReader(out.Bytes()))
}

func TestParquetHoldsEveryCellUnderItsType(t *testing.T) {
	for _, method := range []classify.Method{classify.Paced, classify.Classic} {
		findings := analyze(t, awkward(), method)
		for _, name := range tables {
			stored, row := asParquet(t, findings, name), make([]parquet.Row, 1)
			table, fields := export.Table(findings, name, corpus.Name.String), stored.Schema().Fields()
			for cells := range table.Rows {
				if n, err := stored.ReadRows(row); n != 1 {
					t.Fatalf("%s ends early: %v", name, err)
				}
				for i, cell := range cells {
					if got := readCell(row[0][i], fields[i]); got != cell || fields[i].Name() != table.Columns[i].Name {
						t.Fatalf("%s.%s is %#v, want %s = %#v", name, fields[i].Name(), got, table.Columns[i], cell)
					}
					if text, ok := cell.(string); ok && strings.HasSuffix(text, "Z") && len(text) >= 20 && text[10] == 'T' && !isTimestamp(fields[i]) {
						t.Fatalf("%s.%s is a time stored as text", name, fields[i].Name())
					}
				}
			}
			if n, err := stored.ReadRows(row); n != 0 || !errors.Is(err, io.EOF) {
				t.Errorf("%s has rows to spare: %v", name, err)
			}
		}
	}
}

func isTimestamp(field parquet.Field) bool {
	return fmt.Sprint(field.Type()) == "TIMESTAMP(isAdjustedToUTC=true,unit=MICROS)"
}

func readCell(v parquet.Value, field parquet.Field) any {
	switch {
	case v.IsNull():
		return nil
	case isTimestamp(field):
		return corpus.UnixMicro(v.Int64())
	case v.Kind() == parquet.Int64:
		return int(v.Int64())
	case v.Kind() == parquet.Double:
		return v.Double()
	case v.Kind() == parquet.Boolean:
		return v.Boolean()
	}
	return v.String()
}

func TestEmptyParquetHasTheSameSchema(t *testing.T) {
	empty, full := analyze(t, &corpus.Corpus{Simulated: true}, classify.Classic), analyze(t, awkward(), classify.Paced)
	for _, name := range tables {
		got := asParquet(t, empty, name)
		if want := asParquet(t, full, name).Schema(); got.NumRows() != 0 || got.Schema().String() != want.String() {
			t.Errorf("%s has %d rows and\n%v\nwant\n%v", name, got.NumRows(), got.Schema(), want)
		}
	}
}

// BenchmarkExport writes 200,000 simulated reactions.
func BenchmarkExport(b *testing.B) {
	table := export.Table(analyze(b, simulate.Corpus(200_000, 1), classify.Paced), export.Reactions, corpus.Name.String)
	for name, write := range map[string]func(io.Writer) error{
		"csv":     table.WriteCSV,
		"parquet": func(w io.Writer) error { return export.WriteParquet(w, table) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := write(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
