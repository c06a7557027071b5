package site_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
	findings "github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/digest"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
	"github.com/reactions/reactions/internal/testkit"
)

var (
	groupTally = regexp.MustCompile(`(?s)<div class="group (\w+)".*?<p class="tally">([\d,]+) threads?(?:, new|; (none|[\d,]+) new)`)
	pageTally  = regexp.MustCompile(`(?m)^\S*\s*<p class="meta" role="status">\s*(?:The first \d+ of )?([\d,]+) threads?\.`)
)

func number(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	return n
}

// threadsIn counts the different threads among a download's rows that pass.
func threadsIn(t *testing.T, site map[string]string, table string, passes func(row map[string]any) bool) int {
	var rows []map[string]any
	if err := json.Unmarshal([]byte(site["data/"+table+".json"]), &rows); err != nil {
		t.Fatal(table, err)
	}
	threads := map[any]bool{}
	for _, row := range rows {
		if passes(row) {
			threads[row["thread_id"]] = true
		}
	}
	return len(threads)
}

// checkCounts holds each count, each "none" and each "new" of the front page and the digest to the tables.
func checkCounts(t *testing.T, published *publish.Report, site map[string]string) {
	front, text := site["index.html"], digest.New(published, digest.Options{Standing: true}).Markdown()
	all := func(map[string]any) bool { return true }
	shown := map[string]bool{}
	for _, match := range groupTally.FindAllStringSubmatch(front, -1) {
		kind, total, news := findings.KindNamed(match[1]), number(match[2]), number(cmp.Or(match[3], match[2]))
		shown[kind.ID] = true
		listed := threadsIn(t, site, "lists", func(row map[string]any) bool { return row["kind"] == kind.ID })
		isNew := threadsIn(t, site, "lists", func(row map[string]any) bool { return row["kind"] == kind.ID && row["new"] == true })
		if kind.Page != "" {
			listed = number(pageTally.FindStringSubmatch(site[kind.Page])[1])
		}
		if total != listed || news != isNew {
			t.Errorf("%s: the front page counts %d, %d new; its list has %d, %d new", kind.ID, total, news, listed, isNew)
		}
		if others := threadsIn(t, site, kind.Table.Name, all) - total; others != 0 && kind.Table.Name != "messages" && kind != findings.Queue &&
			!strings.Contains(front, "Its table has "+words.Number(others)+" more") {
			t.Errorf("%s: its table has %d more threads, and the page does not say so", kind.ID, others)
		}
		if heading := fmt.Sprintf("## %s (%d)", cmp.Or(kind.NewsTitle, kind.Title), news); strings.Contains(text, heading) != (news > 0) {
			t.Errorf("the digest and the front page differ on %q", heading)
		}
		if kind.Standing != "" && !regexp.MustCompile(`\b`+words.Number(total)+` threads? (is|are) `+kind.Standing).MatchString(text) {
			t.Errorf("the digest does not count %d %s", total, kind.Standing)
		}
	}
	for q, table := range map[*findings.Question]string{findings.Want: "wanted", findings.Disagree: "stances", findings.Waiting: "queue"} {
		rows := threadsIn(t, site, table, func(row map[string]any) bool { return row["confident"] != false })
		if saysNone := strings.Contains(front, q.Nothing(published.Findings, findings.Part{})); rows > 0 && saysNone {
			t.Errorf("%s has %d threads, and the front page says %q", table, rows, q.Nothing(published.Findings, findings.Part{}))
		}
	}
	if rows := threadsIn(t, site, "wanted", all); rows > 0 && (!shown["wanted"] || !strings.Contains(front, "no. 1 wanted")) {
		t.Error("the most wanted thread is not on the front page")
	}
}

func TestEveryCountOnTheFrontPageAndInTheDigestAgreesWithItsTable(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(26, 0))
	for seed := range uint64(4) {
		c, opts := simulate.Corpus(600+random.IntN(1500), seed), classify.DefaultOptions()
		opts.AsOf = c.FetchedAt.Add(-time.Duration(random.IntN(20*24)) * time.Hour)
		opts.Period = time.Duration(1+random.IntN(30)) * 24 * time.Hour
		published, err := publish.Prepare(c, opts, publish.Options{IncludePrivate: true})
		if err != nil {
			t.Fatal(err)
		}
		checkCounts(t, published, filesFrom(t, published))
	}
	checkCounts(t, report(t, realCorpus(t), publish.Options{}), testkit.ReadTree(t, sharedSite(t, "real")))
}
