package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
)

// votesBetween are 👍 from n people, evenly spread from so many days ago to so many.
func votesBetween(name string, n, from, to int) []corpus.Reaction {
	reactions := votes(name, n, from-to)
	for i := range reactions {
		reactions[i].At -= daysBefore(0) - daysBefore(to)
	}
	return reactions
}

// plantedYear has an area that rises, one that fades and two that do neither; one need
// in three threads; and a release that went well beside one that did not.
func plantedYear() corpus.Room {
	var threads []corpus.Thread
	add := func(title, text, label string, opened int, reactions []corpus.Reaction, replies ...corpus.Message) *corpus.Thread {
		number := len(threads) + 1
		answer := written("keeper", "owner", fmt.Sprintf("%s: noted.", title), opened-1)
		t := openIssue(number, title, written(fmt.Sprint("asker", number), "none", text, opened, reactions...),
			append([]corpus.Message{answer}, replies...)...)
		t.Labels = []string{"enhancement", label}
		threads = append(threads, t)
		return &threads[number-1]
	}
	closeAs := func(t *corpus.Thread, reason string, daysAgo int) {
		*t = closedAt(*t, daysAgo, reason)
		t.Events = append(t.Events, corpus.Event{Kind: corpus.EventClosed, User: corpus.NameOf("keeper"), At: t.ClosedAt})
	}
	// Only GitHub's events tell of these, as when a reply names the other thread.
	refer := func(from *corpus.Thread, to int) {
		opening := from.Messages[0]
		event := corpus.Event{Kind: corpus.EventReferenced, User: opening.User, At: opening.At, Value: "acme/widget" + from.ID}
		threads[to-1].Events = append(threads[to-1].Events, event)
	}

	closeAs(add("Export to PDF", "For printing.", "area/files", 340, votesBetween("pdf", 40, 335, 70),
		written("fan", "none", "It prints beautifully.", 50, votes("glad", 9, 49)...)), corpus.Completed, 62)
	closeAs(add("Save automatically", "I lose work.", "area/files", 330, votesBetween("save", 36, 325, 45),
		written("victim", "none", "It now overwrites my files.", 25, votes("sore", 21, 24)...)), corpus.Completed, 32)
	refer(add("Half-written documents after a crash", "Mine was ruined.", "area/files", 27, votes("ruined", 60, 26)), 2)
	refer(add("A switch for background writes", "Let me choose.", "area/files", 26, votes("switch", 35, 25)), 2)
	closeAs(add("Tabs on the side", "Please.", "area/ui", 300, votesBetween("tabs", 12, 295, 110),
		written("keeper", "owner", "It would double the layout code.", 100)), corpus.NotPlanned, 100)
	add("Spell checking", "In comments.", "area/ui", 280, votes("spell", 15, 275)).Milestone = "3.0"
	add("Split the window", "Side by side.", "area/ui", 270, votes("split", 14, 265))
	pull := add("Add panes", "Ready for review.", "area/ui", 10, nil)
	pull.Kind = corpus.Pull
	refer(pull, 7)
	for i, title := range []string{"Dark mode theme for night use", "Add a dark mode theme for night", "Night use needs a dark mode theme"} {
		text := []string{"White hurts my eyes.", "My eyes hurt.", "Please spare my eyes."}[i]
		add(title, text, "area/ui", 250-40*i, votes(fmt.Sprint("dark", i, "-"), 13, 245-40*i))
	}
	nouns := strings.Fields("anchor badge cursor dialog emblem folder gutter header inbox jumper kiosk ledger")
	for _, area := range []struct {
		name           string
		before, recent int
	}{{"sync", 1, 12}, {"plugins", 10, 0}, {"ui", 4, 4}, {"files", 3, 3}} {
		for i, noun := range nouns {
			name := area.name + noun
			reactions := append(votesBetween(name+"-early", area.before+i%2, 350, 190), votes(name+"-late", area.recent+i%3/2, 175)...)
			add(name, "About "+name+".", "area/"+area.name, 363-i, reactions)
		}
	}
	for tag, daysAgo := range map[string]int{"v2.0": 200, "v2.1": 60, "v2.2": 30} {
		notes := written("keeper", "owner", "The notes of "+tag, daysAgo)
		notes.Root = true
		threads = append(threads, corpus.Thread{ID: "acme/widget@" + tag, Kind: corpus.Release, Title: tag, Messages: []corpus.Message{notes}})
	}
	return corpus.Room{ID: "acme/widget", Threads: threads}
}

// A plantedFact must stand on a page, and as a row with these cells in a table.
type plantedFact struct {
	page, says, table string
	cells             map[string]any
}

var plantedFacts = []plantedFact{
	{"areas", "rising in “area/sync”, and", "area_trends", map[string]any{"area": "area/sync", "trend": "rising", "people_recent": 148}},
	{"areas", "falling in “area/plugins”<", "area_trends", map[string]any{"area": "area/plugins", "trend": "falling", "people_before": 126}},
	{"areas", "166, from 166 people", "areas", map[string]any{"area": "area/sync", "quarter": "all", "people": 166, "threads": 12}},
	{"wanted", `id="groups"`, "groups", map[string]any{"thread_id": "acme/widget#9", "votes": 41, "confirmed": false}},
	{"roadmap", "Spell checking", "roadmap", map[string]any{"title": "Spell checking", "stage": "planned", "milestone": "3.0"}},
	{"roadmap", "pull request <a", "roadmap", map[string]any{"title": "Split the window", "stage": "in_progress", "pulls": "[acme/widget#8]"}},
	{"roadmap", "double the layout code", "roadmap", map[string]any{"stage": "declined", "reason": "It would double the layout code."}},
	{"shipped", "It prints beautifully.", "shipped", map[string]any{"votes": 40, "release": "v2.1", "follow_ups": 0, "waited_s": 278 * 86400}},
	{"shipped", "2 follow-ups hold 95 votes", "shipped", map[string]any{"votes": 36, "release": "v2.2", "follow_up_votes": 95}},
	{"shipped", "It now overwrites my files.", "shipped", map[string]any{"title": "Save automatically", "reply_for": 21}},
	{"shipped", "Half-written documents", "follow_ups", map[string]any{"shipped_id": "acme/widget#2", "votes": 60}},
	{"shipped", "at the start of 2025-Q4, 2 shipped", "delivered", map[string]any{"quarter": "2025-Q4", "wanted": 20, "shipped": 2}},
}

// filters ask for its numbers, as an assistant would.
func (fact plantedFact) filters() []string {
	where := []string{}
	for column, want := range fact.cells {
		if number, is := want.(int); is {
			where = append(where, fmt.Sprint(column, ">=", number))
		}
	}
	return where
}

func (fact plantedFact) isIn(rows []map[string]any) bool {
	return slices.ContainsFunc(rows, func(row map[string]any) bool {
		for column, want := range fact.cells {
			got := row[column]
			if number, is := got.(float64); is {
				got = int(number)
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				return false
			}
		}
		return true
	})
}

func TestAProductLeadPlansAQuarterAndAccountsForIt(t *testing.T) {
	s := startStory(t, &corpus.Corpus{Rooms: []corpus.Room{plantedYear()}})
	s.run("fetch", "acme/widget", "--api-url", s.server.URL, "--cache", "cache")
	s.run("build")
	read := func(name string) string {
		text, err := os.ReadFile("public/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	assistant := startMCP(t, func() time.Time { return s.now })
	for _, fact := range plantedFacts {
		if !fact.isIn(assistant.rows("read_table", map[string]any{"table": fact.table, "where": fact.filters()})) {
			t.Errorf("mcp finds no row of %s with %v", fact.table, fact.cells)
		}
		if !strings.Contains(read(fact.page+".html"), fact.says) {
			t.Errorf("%s.html does not say %q", fact.page, fact.says)
		}
		if rows := s.table(fact.table); !fact.isIn(rows) {
			t.Errorf("%s has no row with %v:\n%.1500s", fact.table, fact.cells, fmt.Sprint(rows))
		}
	}

	hits := fmt.Sprint(assistant.rows("search", map[string]any{"query": "split window"})[0])
	if !strings.Contains(hits, "acme/widget#7") || !strings.Contains(strings.ReplaceAll(hits, "_", " "), "in progress") {
		t.Errorf("search and the roadmap disagree: %s", hits)
	}

	draft := s.run("shipped", "--quarter", "2025-Q4")
	if draft != read("drafts/shipped-2025-q4.md") || !strings.Contains(draft, "2 requests that you voted for shipped in 2025-Q4, with 76") {
		t.Errorf("the page's draft differs, or this is wrong:\n%s", draft)
	}
	draft = s.run("shipped", "--release", "v2.2")
	if strings.Contains(draft, "PDF") || !strings.Contains(draft, "(<https://redirect.github.com/acme/widget/issues/2>): 36 votes") {
		t.Errorf("the release's draft is:\n%s", draft)
	}
	for args, want := range map[string]string{
		"--release v9": "try one like v2.2", "--quarter 2025-Q5": "write one like", "--quarter 2025-Q4 --since 2025-01-01": "only one of",
		"--since 2025-06-01 --label area/sync": "no request with a vote that shipped since 1 Jun 2025",
	} {
		stdout, stderr, code := s.try(t.Context(), append([]string{"shipped"}, strings.Fields(args)...)...)
		if code == 0 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("shipped %s exits %d with %q", args, code, stderr)
		}
	}
}
