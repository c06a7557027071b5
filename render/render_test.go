package render

import (
	"io"
	"log"
	"regexp"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/file"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/render/internal/chart"
)

func prepare(c *corpus.Corpus) *publish.Report {
	published, err := publish.Prepare(c, classify.DefaultOptions(), publish.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return published
}

func written(t *testing.T, write func(io.Writer) error) string {
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestGolden(t *testing.T) {
	published := prepare(simulate.Sample())
	// The last digits of a logarithm differ between processors.
	lastDigits := regexp.MustCompile(`(\.\d{6})\d+`)
	var tables strings.Builder
	for _, name := range report.TableNames() {
		table, _ := report.Table(published.Findings, name)
		tables.WriteString("== " + name + "\n" + lastDigits.ReplaceAllString(written(t, table.Head(2).WriteCSV), "$1"))
	}
	cascade := lists.Filter(published.Verdicts, func(v *classify.Verdict) bool {
		return v.Shape == classify.Cascade && len(v.Arrivals) < 8
	})[0]
	testkit.Golden(t, "testdata/golden", map[string]string{
		"report.txt": written(t, func(w io.Writer) error {
			return report.WriteText(w, published.Findings, report.TextOptions{Twins: true, Dialects: true})
		}),
		"digest.md":  digest.New(published, digest.Options{BaseURL: "https://example.org/site/"}).Markdown(),
		"empty.json": written(t, func(w io.Writer) error { return report.WriteJSON(w, prepare(&corpus.Corpus{}).Findings, nil) }),
		"tables.txt": tables.String(),
		"strip.svg":  strings.ReplaceAll(string(chart.Strip(cascade).Bare()), "><", ">\n<") + "\n",
	})
}

func TestTheSampleShowsEveryKindOfFinding(t *testing.T) {
	f := prepare(simulate.Sample()).Findings
	if groups := report.Find(f); len(groups) != len(report.Kinds) || len(f.Totals.Shapes) != len(report.ShapeGuide) || len(f.Twins) == 0 {
		t.Errorf("%d groups, shapes %v, %d twins", len(groups), f.Totals.Shapes, len(f.Twins))
	}
}

func TestDigestMentionsNoOneAndLeavesNoBackReference(t *testing.T) {
	c := simulate.Corpus(60000, 3)
	for i := range c.Rooms {
		room := &c.Rooms[i]
		room.Name = "@team #7"
		for j := range room.Threads {
			room.Threads[j].Title = "@everyone <!channel> #12 GH-3 o/r#4 https://github.com/o/r/issues/5 www.a.org ](x) &#64;b" +
				strings.Repeat(" &<", 900)
			room.Threads[j].URL = []string{"https://github.com/o/r/issues/1", "https://git.example.org/o/r/pull/2"}[j%2]
		}
	}
	news := digest.New(prepare(c), digest.Options{}).Markdown()
	if found := regexp.MustCompile(`@\w|#\d|GH-\d|//github\.com|git\.example|www\.|<!|[^\\]\]\(x`).FindString(news); found != "" {
		t.Errorf("the digest holds %q", found)
	}
	if len(news) > 65000 || !strings.Contains(news, "](<https://redirect.github.com/o/r/issues/1>)") {
		t.Errorf("%d bytes:\n%.2000s", len(news), news)
	}
}

func realCorpus(t *testing.T) *corpus.Corpus {
	c, err := file.Read(t.Context(), testkit.Shared(t, "real/github.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return c
}
