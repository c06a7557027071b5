package search

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/query/graph"
	"github.com/reactions/reactions/internal/report/publish"
	"github.com/reactions/reactions/internal/source/simulate"
)

func all(classify.Place) bool { return true }

func reportOf(t *testing.T, c *corpus.Corpus) *publish.Report {
	t.Helper()
	c.Normalize()
	report, err := publish.Prepare(c, classify.DefaultOptions(), publish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// graphOf makes a thread of each text. A "|" starts a reply, and each message's id is its text.
func graphOf(t *testing.T, texts ...string) *graph.Graph {
	room := corpus.Room{ID: "room"}
	for _, text := range texts {
		thread := corpus.Thread{ID: text}
		for i, part := range strings.Split(text, "|") {
			thread.Messages = append(thread.Messages, corpus.Message{ID: part, Text: part, Root: i == 0, At: 1})
		}
		room.Threads = append(room.Threads, thread)
	}
	return graph.Published(reportOf(t, &corpus.Corpus{Rooms: []corpus.Room{room}}))
}

func ids(hits []Hit) (list []string) {
	for _, h := range hits {
		list = append(list, h.Message.ID)
	}
	return list
}

func TestScoreIsBM25(t *testing.T) {
	hits := Words(graphOf(t, "crash crash on start", "slow start", "docs typo here"), "crashes", all)
	// One text of three has the term twice in 4 words, and the mean length is 3.
	want := math.Log(1+2.5/1.5) * 2 * 2.2 / (2 + 1.2*(0.25+0.75*4/3))
	if len(hits) != 1 || math.Abs(hits[0].Score-want) > 1e-12 {
		t.Errorf("got %+v, want one hit with score %v", hits, want)
	}
}

func TestWords(t *testing.T) {
	g := graphOf(t, "Compaction stalls|thanks|try this workaround", "Login fails|another good workaround",
		"数据库崩溃了", "Café menu", "my team")
	for query, want := range map[string][]string{
		"compaction":                {"Compaction stalls"},
		"workaround for compaction": {"try this workaround", "Compaction stalls", "another good workaround"},
		"崩溃":                        {"数据库崩溃了"},
		"CAFÉ":                      {"Café menu"},
		"cafe menus":                {"Café menu"},
		"team":                      {"my team"},
		`"login" OR (NEAR* -`:       {"Login fails"},
		"the of and":                nil,
	} {
		if got := ids(Words(g, query, all)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestRelationshipsAreFoundThoughNoMessageHasTheWord(t *testing.T) {
	report := reportOf(t, simulate.Sample())
	for _, query := range []string{"where did the team disagree with itself", "anything controversial"} {
		hits := Words(graph.Published(report), query, all)
		if len(hits) != report.Totals.Shapes[classify.Split] {
			t.Errorf("%q: %d hits for %d splits", query, len(hits), report.Totals.Shapes[classify.Split])
		}
		for _, h := range hits {
			if kind, _ := h.Match(); kind != "describes" || h.edge.From.Kind != "split" || strings.Contains(h.Message.Text, "disagree") {
				t.Errorf("%q: found %s by its %s", query, h.Message.ID, kind)
			}
		}
	}
}

func TestExcerptShowsTheMatch(t *testing.T) {
	hits := Words(graphOf(t, strings.Repeat("filler ", 50)+"the needle is here"), "needle", all)
	if got := hits[0].Brief(); got != "…filler filler filler the needle is here" {
		t.Errorf("got %q", got)
	}
}

func TestFuseFavoursWhatBothFound(t *testing.T) {
	hits := Words(graphOf(t, "word", "word two", "word and three"), "word", all)
	fused := Fuse(hits[:2], []Hit{hits[2], hits[1]})
	if got := ids(fused); !slices.Equal(got, []string{"word two", "word", "word and three"}) || fused[0].FoundBy != ByBoth {
		t.Errorf("got %q, the first by %s", got, fused[0].FoundBy)
	}
}
