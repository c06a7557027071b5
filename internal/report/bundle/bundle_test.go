package bundle_test

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/bundle"
	"github.com/reactions/reactions/internal/report/lens"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/render"
)

func contentsOf(t *testing.T, c *corpus.Corpus) bundle.Contents {
	t.Helper()
	c.Normalize()
	contents := bundle.Contents{Provenance: &report.Provenance{Version: "v1_0", Command: "reactions export"}}
	var err error
	if contents.Report, err = publish.Prepare(c, classify.DefaultOptions(), publish.Options{IncludePrivate: true}); err != nil {
		t.Fatal(err)
	}
	if contents.Lens, err = lens.New(lens.DefaultOptions()); err != nil {
		t.Fatal(err)
	}
	contents.Figures, contents.Cuts = render.Figures(contents.Report, contents.Lens)
	return contents
}

func write(t *testing.T, contents bundle.Contents) (dir string) {
	t.Helper()
	dir = t.TempDir()
	if _, err := bundle.Write(t.Context(), dir, contents); err != nil {
		t.Fatal(err)
	}
	return dir
}

func readCSV(t *testing.T, text string) [][]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func TestTheSamplesBundle(t *testing.T) {
	all := testkit.ReadTree(t, write(t, contentsOf(t, simulate.Sample())))
	for name, check := range map[string]func(*testing.T, map[string]string){
		"is the same each time":     expectSameAgain,
		"defines every column":      expectDictionary,
		"has plain figures":         expectPlainFigures,
		"names no one":              expectNoLogins,
		"hashes each file":          expectChecksums,
		"says that it is simulated": expectSimulated,
	} {
		t.Run(name, func(t *testing.T) { check(t, all) })
	}
}

func expectSameAgain(t *testing.T, all map[string]string) {
	if !maps.Equal(all, testkit.ReadTree(t, write(t, contentsOf(t, simulate.Sample())))) {
		t.Error("two bundles differ")
	}
}

func isOfType(kind, cell string) bool {
	x, err := strconv.ParseFloat(cell, 64)
	switch kind {
	case "text", "list":
		return true
	case "boolean":
		return cell == "true" || cell == "false"
	case "time":
		_, err := time.Parse(time.RFC3339, cell)
		return err == nil
	case "count":
		return err == nil && x >= 0 && x == float64(int(x))
	case "share", "probability":
		return err == nil && x >= 0 && x <= 1
	}
	return err == nil && (kind == "number" || kind == "seconds")
}

func expectDictionary(t *testing.T, all map[string]string) {
	kinds := map[[2]string]string{}
	for _, row := range readCSV(t, all["dictionary.csv"]) {
		kinds[[2]string{row[0], row[1]}] = row[2]
	}
	for name, text := range all {
		if filepath.Ext(name) != ".csv" || name == "dictionary.csv" {
			continue
		}
		rows := readCSV(t, text)
		for i, column := range rows[0] {
			kind := kinds[[2]string{name, column}]
			if kind == "" {
				t.Errorf("%s has the column %s; add a line for it to dictionary.txt", name, column)
			} else if bad := slices.IndexFunc(rows[1:], func(row []string) bool { return row[i] != "" && !isOfType(kind, row[i]) }); bad >= 0 {
				t.Errorf("%s: %s is %q, which is no %s", name, column, rows[1+bad][i], kind)
			}
		}
	}
}

func expectPlainFigures(t *testing.T, all map[string]string) {
	unportable := regexp.MustCompile(`class=| style=|<style|="[^"]*%"|NaN|Inf"|[\x{1F300}-\x{1FAFF}❤]|(?s)<svg.*<svg`)
	kinds := map[string]bool{}
	for _, row := range readCSV(t, all["figures.csv"])[1:] {
		kinds[row[1]] = true
		var root struct{ XMLName xml.Name }
		if err := xml.Unmarshal([]byte(all[row[0]]), &root); err != nil || root.XMLName.Space != "http://www.w3.org/2000/svg" {
			t.Errorf("%s is no SVG: %v", row[0], err)
		}
		if found := unportable.FindString(all[row[0]]); found != "" {
			t.Errorf("%s has %.40q", row[0], found)
		}
		if all[row[4]] == "" {
			t.Errorf("%s has its numbers in %s, which is missing", row[0], row[4])
		}
	}
	want := "by-quarter by-year clock coverage dialect dialects fit life pace sentiment shapes strip weeks"
	if got := strings.Join(slices.Sorted(maps.Keys(kinds)), " "); got != want {
		t.Errorf("the kinds of figure are %s, want %s", got, want)
	}
}

func expectNoLogins(t *testing.T, all map[string]string) {
	logins := map[string]bool{}
	for _, room := range simulate.Sample().Rooms {
		for _, thread := range room.Threads {
			for _, m := range thread.Messages {
				logins[m.User.String()] = m.User != corpus.Ghost
				for _, r := range m.Reactions {
					logins[r.User.String()] = r.User != corpus.Ghost
				}
			}
		}
	}
	for name, text := range all {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,\n\"<>@", r) }) {
			if logins[word] {
				t.Fatalf("%s names %s", name, word)
			}
		}
	}
	if rows := all["rows/reactions.csv"]; !strings.Contains(rows, ",reactor 1,") || !strings.Contains(rows, ",author 1,") {
		t.Error("the rows have no pseudonyms")
	}
}

func expectChecksums(t *testing.T, all map[string]string) {
	for name, text := range all {
		if line := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(text)), name); name[0] != '.' && name != "SHA256SUMS" &&
			!strings.Contains(all["SHA256SUMS"], line) {
			t.Errorf("SHA256SUMS lacks %s", line)
		}
	}
}

func expectSimulated(t *testing.T, all map[string]string) {
	for name, text := range all {
		if name[0] != '.' && name != "SHA256SUMS" && !strings.Contains(text, "simulated") {
			t.Errorf("%s does not say that its data is simulated", name)
		}
	}
}
