package rows

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
	"github.com/reactions/reactions/internal/report/table"
	"github.com/reactions/reactions/internal/source/simulate"
)

type request struct {
	name, quarter string
	votes         int
	labels        []string
	closed        corpus.Time
}

func day(month time.Month, d int) corpus.Time {
	return corpus.TimeOf(time.Date(2026, month, d, 23, 0, 0, 0, time.UTC))
}

var requests = report.NewTable("requests", "", func(*classify.Findings) []request {
	return []request{
		{"a", "2026-Q1", 9, []string{"Bug", "docs, old"}, day(time.March, 31)},
		{"b", "all", 10, nil, 0},
		{"c", "2026-Q2", 100, []string{"docs"}, day(time.April, 1)},
	}
}, table.Fields[request]{
	table.Text("name", "", func(r request) string { return r.name }),
	table.Text("quarter", "", func(r request) string { return r.quarter }),
	table.Count("votes", "", func(r request) int { return r.votes }),
	table.List("labels", "", func(r request) []string { return r.labels }),
	table.Time("closed", "", func(r request) corpus.Time { return r.closed }),
	table.Boolean("open", "", func(r request) bool { return r.closed == 0 }),
})

func TestConditionsAndOrders(t *testing.T) {
	for _, c := range []struct{ where, sort, want string }{
		{"votes>9", "", "bc"}, {"votes <= 10", "", "ab"}, {"votes=9|100", "", "ac"}, {"votes!=9|100", "", "b"}, {"votes>9,votes<100", "", "b"},
		{"labels=bug", "", "a"}, {"labels=docs", "", "c"}, {"labels~DOCS", "", "ac"}, {"labels!=bug", "", "bc"}, {"labels=docs, old", "", "a"},
		{"labels=", "", "b"}, {"closed!=", "", "ac"}, {"votes=", "", ""}, {"name=='a'", "", "a"}, {"open=true", "", "b"},
		{"closed=2026", "", "ac"}, {"closed<=2026-03", "", "a"}, {"closed>2026-03-31", "", "c"}, {"quarter>=2026-Q2", "", "c"},
		{"", "-votes", "cba"}, {"", "closed", "acb"}, {"", "-closed", "cab"},
	} {
		found, err := Select(&classify.Findings{}, requests, Query{Where: SplitConditions(c.where), Sort: c.sort})
		if got := strings.Join(lists.Map(found.Rows, func(r Row) string { return r.Record.(request).name }), ""); err != nil || got != c.want {
			t.Errorf("%q by %q: got %q, %v; want %q", c.where, c.sort, got, err, c.want)
		}
	}
}

func TestASlipIsNoEmptyResult(t *testing.T) {
	for where, want := range map[string]string{
		"votes": "not a condition", "vote>1": "the columns are name,", "votes>many": "is a number", "votes>nan": "is a number",
		"votes>": "give a value", "votes~1": "looks in text", "open=yes": "true or false", "closed>last week": "is a time",
		"closed=2026-3": "is a time", "closed=2026-03-31T10:00:00Z": "is a time", "closed=2026-": "is a time",
	} {
		if _, err := Select(&classify.Findings{}, requests, Query{Where: []string{where}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", where, err, want)
		}
	}
	found, _ := Select(&classify.Findings{}, requests, Query{Where: []string{"quarter=Q1"}})
	if notes := strings.Join(found.Notes, " "); !strings.Contains(notes, "only “2026-Q1”,") || !strings.Contains(notes, "there are 3 rows") {
		t.Errorf("the notes are %q", notes)
	}
}

func analyze(t *testing.T, c *corpus.Corpus) *classify.Findings {
	f, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// A new table fails here if its rows cannot be filtered or linked.
func TestEveryRowKnowsWhatItIsAbout(t *testing.T) {
	f := analyze(t, simulate.Sample())
	for _, data := range report.Tables {
		found, _ := Select(f, data, Query{})
		if slices.ContainsFunc(found.Rows, func(r Row) bool {
			return r.Room == nil || HasThreads(data) != (r.Thread != nil) || hasLabels(data) != (r.Thread != nil || r.Area != nil)
		}) {
			t.Errorf("a row of %s lacks its room, thread or area", data.Name)
		}
	}
	names := trackerTables + " " + chatTables + " " + ratesTables
	for _, l := range lacks {
		names += " " + l.tables
	}
	for name := range strings.FieldsSeq(names) {
		if name != "search" && !slices.Contains(report.TableNames(), name) {
			t.Errorf("there is no table %s", name)
		}
	}
}

func TestAPartsTotalsAndNewsAreItsOwn(t *testing.T) {
	f, part := analyze(t, simulate.Corpus(3000, 1)), report.Part{Labels: []string{"bug"}}
	for _, data := range []report.DataTable{report.ResponsesTable, report.ActivityTable, report.ListsTable} {
		found, _ := Select(f, data, Query{Labels: part.KeepsLabels})
		got := slices.Collect(data.Fields.Table(lists.Map(found.Rows, func(r Row) any { return r.Record })).Rows)
		want := slices.Collect(data.Fields.Stream(data.Records(part.Of(f))).Rows)
		whole := slices.Collect(data.Fields.Stream(data.Records(f)).Rows)
		if len(got) == 0 || !reflect.DeepEqual(got, want) || reflect.DeepEqual(got, whole) {
			t.Errorf("%s has %v, want %v", data.Name, got, want)
		}
	}
}

func TestWhatTheDataCannotShowIsSaid(t *testing.T) {
	eachThread := func(change func(*corpus.Thread)) func(*corpus.Corpus) {
		return func(c *corpus.Corpus) {
			for i := range c.Rooms[0].Threads {
				change(&c.Rooms[0].Threads[i])
			}
		}
	}
	eachMessage := func(change func(*corpus.Message)) func(*corpus.Corpus) {
		return eachThread(func(t *corpus.Thread) {
			for i := range t.Messages {
				change(&t.Messages[i])
			}
		})
	}
	for _, c := range []struct {
		table, want string
		change      func(*corpus.Corpus)
	}{
		{"shipped", "which threads are closed", eachThread(func(t *corpus.Thread) { t.State, t.ClosedAt = "", 0 })},
		{"areas", "no thread has a label", eachThread(func(t *corpus.Thread) { t.Labels = nil })},
		{"stances", "holds no reactions", eachMessage(func(m *corpus.Message) { m.Reactions, m.Unattributed = nil, nil })},
		{"surges", "have no times", eachMessage(func(m *corpus.Message) {
			for i := range m.Reactions {
				m.Reactions[i].At = 0
			}
		})},
		{"roadmap", "only chat rooms", eachThread(func(t *corpus.Thread) { t.Kind = corpus.Chat })},
		{"wanted", "no messages", func(c *corpus.Corpus) { c.Rooms = nil }},
	} {
		data, made := report.Tables[slices.Index(report.TableNames(), c.table)], simulate.Corpus(600, 1)
		made.Rooms = made.Rooms[:1]
		for _, changed := range []bool{false, true} {
			if changed {
				c.change(made)
			}
			found, _ := Select(analyze(t, made), data, Query{})
			if said := strings.Contains(strings.Join(found.Notes, " "), c.want); said != changed || (changed && len(found.Rows) > 0) {
				t.Errorf("%s, changed %v: %d rows, and %q", c.table, changed, len(found.Rows), found.Notes)
			}
		}
	}
}

func TestEvidenceOfARoomAndAnArea(t *testing.T) {
	room := &classify.Room{Room: &corpus.Room{ID: "acme/widget", Source: "github", Threads: []corpus.Thread{
		{Kind: corpus.Issue, URL: "https://git.example/acme/widget/issues/1"},
	}}}
	row := Row{Place: classify.Place{Room: room}}
	if got := row.Evidence(); got != "https://git.example/acme/widget" {
		t.Errorf("the room's is %q", got)
	}
	row.Area = &classify.Area{Labels: []string{"area: ui", "ux"}}
	if got := row.Evidence(); got != "https://git.example/acme/widget/issues?q=label%3A%22area%3A+ui%22%2C%22ux%22" {
		t.Errorf("the area's is %q", got)
	}
}

func FuzzAConditionAndItsOppositeShareTheRows(f *testing.F) {
	for _, seed := range [][2]string{{"votes", "9|100"}, {"labels", "'docs, old'"}, {"closed", "2026-03"}, {"open", "true"}, {"name", ""}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, name, value string) {
		_, _ = Select(&classify.Findings{}, requests, Query{Where: SplitConditions(name + value), Sort: name})
		with, err := Select(&classify.Findings{}, requests, Query{Where: []string{name + "= " + value}})
		if err != nil || !requests.Fields.Has(name) {
			return
		}
		without, err := Select(&classify.Findings{}, requests, Query{Where: []string{name + "!= " + value}})
		if err != nil || len(with.Rows)+len(without.Rows) != 3 {
			t.Errorf("%s and %q: = keeps %d rows, and != gives %v, %v", name, value, len(with.Rows), without, err)
		}
	})
}
