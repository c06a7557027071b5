package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/testkit"
)

type jsonRow = map[string]any

func mustRun(t *testing.T, args ...string) {
	t.Helper()
	var stderr bytes.Buffer
	a := &app{stdout: io.Discard, stderr: &stderr, now: time.Now, getenv: func(string) string { return "" }}
	if code := a.run(t.Context(), args); code != 0 {
		t.Fatalf("%v exits %d:\n%s", args, code, &stderr)
	}
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.200s", err, text)
	}
	return value
}

// A figure has one source, so a page, its download and `classify` must agree in every cell.
func TestPagesDownloadsAndClassifyAgree(t *testing.T) {
	for _, name := range []string{"", "github", "gui", "rust"} {
		t.Run(cmp.Or(name, "sample"), func(t *testing.T) {
			path := filepath.Join(testkit.Root(t), "corpus.json")
			if name != "" {
				path = testkit.Shared(t, "real/"+name+".json.gz")
			}
			out := t.TempDir()
			mustRun(t, "build", "--corpus", path, "--out", out)
			site := testkit.ReadTree(t, out)
			checkDownloads(t, site, path)
			compared := 0
			for page, text := range site {
				if strings.HasSuffix(page, ".html") && strings.Contains(text, "data-listing>") {
					for _, l := range listingsOf(t, site, page) {
						compared += l.checkAgainst(t, page, decoded[[]jsonRow](t, site["data/"+l.Table+".json"]))
					}
				}
			}
			if compared < 100 {
				t.Errorf("only %d cells of pages were compared", compared)
			}
		})
	}
}

// checkDownloads analyses once, and prints each table as `classify --omit-own --table` does.
func checkDownloads(t *testing.T, site map[string]string, path string) {
	a := &app{stderr: io.Discard, now: time.Now}
	in, err := a.loadInput(t.Context(), &analysisFlags{corpora: []string{path}})
	if err != nil {
		t.Fatal(err)
	}
	in.analysis.OmitOwnReactions = true
	findings, err := a.analyze(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range report.Tables {
		for format, end := range map[string]string{"csv": "", "json": "\n]\n"} {
			download, offered := site["data/"+table.Name+"."+format]
			if offered == table.OwnerOnly {
				t.Errorf("%s.%s is offered: %t", table.Name, format, offered)
			}
			var whole strings.Builder
			if err := a.printTable(&whole, findings, table.Name, format); err != nil {
				t.Fatal(err)
			}
			isCut := strings.Contains(site["data.html"], "“"+table.Name+"” download stops")
			if offered && download != whole.String() && (!isCut || !strings.HasPrefix(whole.String(), strings.TrimSuffix(download, end))) {
				t.Errorf("data/%s.%s differs from what classify prints", table.Name, format)
			}
		}
	}
}

type pageListing struct {
	ID, Table string
	Columns   []struct{ Name, Field string }
	Files     []string
	rows      [][]any
}

var listingScripts = regexp.MustCompile(`(?s)data-listing>(.*?)</script>\s*<script[^>]*data-rows>(.*?)</script>`)

func listingsOf(t *testing.T, site map[string]string, page string) (listings []pageListing) {
	for _, scripts := range listingScripts.FindAllStringSubmatch(site[page], -1) {
		l := decoded[pageListing](t, scripts[1])
		l.rows = decoded[[][]any](t, scripts[2])
		for _, file := range l.Files {
			_, rows, _ := strings.Cut(site[file], ".rows = ")
			l.rows = append(l.rows, decoded[[][]any](t, strings.TrimSuffix(rows, ";\n"))...)
		}
		listings = append(listings, l)
	}
	return listings
}

// checkAgainst wants, for each row of the page, a row of the download with the same
// value in every column that the two share. It returns how many cells it compared.
func (l pageListing) checkAgainst(t *testing.T, page string, download []jsonRow) (compared int) {
	if len(download) == 0 {
		t.Fatalf("%s lists %s, and its download is empty", page, l.Table)
	}
	shared := map[int]string{}
	for i, c := range l.Columns {
		name := strings.Replace(cmp.Or(c.Field, c.Name), "room", "channel", 1)
		if _, ok := download[0][name]; ok && name != "simulated" {
			shared[i] = name
		}
	}
	spell := func(value func(i int, name string) any) string {
		cells := jsonRow{}
		for i, name := range shared {
			cells[name] = value(i, name)
		}
		return fmt.Sprint(cells)
	}
	downloaded := map[string]bool{}
	for _, row := range download {
		downloaded[spell(func(_ int, name string) any { return row[name] })] = true
	}
	for _, row := range l.rows {
		shown := spell(func(i int, _ string) any {
			if cell, worded := row[i].(jsonRow); worded {
				return cell["value"]
			}
			return row[i]
		})
		if !downloaded[shown] {
			t.Errorf("%s has a row of %s that data/%s.json lacks: %s", page, l.ID, l.Table, shown)
			break
		}
		compared += len(shared)
	}
	return compared
}
