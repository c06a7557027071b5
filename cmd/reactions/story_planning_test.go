package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
)

func daysBefore(days int) corpus.Time {
	return corpus.TimeOf(storyStart.Add(-time.Duration(days) * oneDay))
}

func written(user, role, text string, daysAgo int, reactions ...corpus.Reaction) corpus.Message {
	return corpus.Message{User: corpus.NameOf(user), Role: role, Text: text, At: daysBefore(daysAgo), Reactions: reactions}
}

// votes are 👍 from n people, evenly spread over the days since daysAgo.
func votes(name string, n, daysAgo int) (reactions []corpus.Reaction) {
	for i := range n {
		at := daysBefore(daysAgo).Add((time.Duration(daysAgo) * oneDay / time.Duration(n+1) * time.Duration(i+1)).Truncate(time.Second))
		reactions = append(reactions, corpus.Reaction{User: corpus.NameOf(fmt.Sprint(name, i)), Emoji: corpus.NameOf("+1"), At: at})
	}
	return reactions
}

func closedAt(t corpus.Thread, daysAgo int, reason string) corpus.Thread {
	t.State = "closed"
	t.ClosedAt = daysBefore(daysAgo)
	t.StateReason = reason
	return t
}

// plantedRepository has 4,000 open threads, of which the first few are what a maintainer must not miss.
func plantedRepository() corpus.Room {
	answer := func(text string, daysAgo int) corpus.Message { return written("keeper", "owner", text, daysAgo) }
	var sameHere []corpus.Message
	for i := range 40 {
		sameHere = append(sameHere, written(fmt.Sprint("sufferer", i), "none", "Same here", 190-4*i))
	}
	byField := closedAt(openIssue(6, "Night colours", written("c", "none", "Please.", 300, votes("night", 100, 300)...)), 5, corpus.Duplicate)
	byField.DuplicateOf = "acme/widget#4"
	threads := []corpus.Thread{
		openIssue(1, "Security: tokens appear in the log", written("finder", "none", "Who can I tell?", 120)),
		openIssue(2, "Saving loses the last line", written("a", "none", "Every time.", 200), sameHere...),
		openIssue(3, "Export to PDF", written("a", "none", "Please.", 1200, votes("pdf", 60, 1200)...), answer("Perhaps one day.", 1100)),
		openIssue(4, "A dark theme", written("a", "none", "Please.", 400, votes("dark", 100, 400)...), answer("It is on our list.", 30)),
		closedAt(openIssue(5, "Black background", written("b", "none", "Please.", 350, votes("black", 100, 350)...),
			answer("Duplicate of #4", 5)), 5, corpus.NotPlanned),
		byField,
		closedAt(openIssue(7, "Tabs on the side", written("a", "none", "Please.", 900, votes("tabs", 300, 790)...),
			answer("We will not do this.", 800)), 800, corpus.NotPlanned),
		openIssue(8, "Widget 3.0 is released", written("keeper", "owner", "Thank you, all.", 6, votes("fan", 90, 6)...)),
	}
	for number := 9; number <= 4003; number++ {
		t := openIssue(number, fmt.Sprint("Small matter ", number), written(fmt.Sprint("user", number%900), "none", "Text.", 100+number%900))
		if number%10 != 0 {
			t.Messages = append(t.Messages, answer("Noted.", 99+number%900))
		}
		threads = append(threads, t)
	}
	return corpus.Room{ID: "acme/widget", Threads: threads}
}

func (s *story) table(name string, flags ...string) (rows []map[string]any) {
	args := append([]string{"classify", "--table", name, "--format", "json"}, flags...)
	if err := json.Unmarshal([]byte(s.run(args...)), &rows); err != nil {
		s.Fatal(err)
	}
	return rows
}

func TestAMaintainerMissesNothingThatMatters(t *testing.T) {
	s := startStory(t, &corpus.Corpus{Rooms: []corpus.Room{plantedRepository()}})
	s.server.SetQuota(1000)
	s.run("fetch", "acme/widget", "--api-url", s.server.URL, "--cache", "cache", "--max-wait", "0")
	s.run("build")
	page, err := os.ReadFile("public/index.html")
	if err != nil {
		t.Fatal(err)
	}
	// The front page, less its spare items and its pictures, as far as the part on timing.
	spare := regexp.MustCompile(`(?s)<li[^>]* hidden.*?</li>|<svg.*?</svg>`)
	front, _, _ := strings.Cut(spare.ReplaceAllString(string(page), ""), `id="shapes"`)

	for _, want := range []struct {
		table, title string
		cells        map[string]any
	}{
		{"queue", "Security: tokens appear in the log", map[string]any{"reason": "no_reply", "urgent": true}},
		{"queue", "Saving loses the last line", map[string]any{"reason": "no_reply", "people": 41.0}},
		{"wanted", "Saving loses the last line", map[string]any{"votes": 40.0, "me_too": 40.0}},
		{"queue", "Export to PDF", map[string]any{"reason": "gone_quiet", "people": 61.0}},
		{"wanted", "A dark theme", map[string]any{"votes": 302.0, "duplicates": 2.0}}, // filing a duplicate is a vote
		{"closed", "Tabs on the side", map[string]any{"votes_since_closing": 300.0, "state_reason": "not_planned"}},
	} {
		rows := s.table(want.table)
		at := slices.IndexFunc(rows, func(row map[string]any) bool { return row["title"] == want.title })
		if at < 0 || !strings.Contains(front, want.title) {
			t.Errorf("%q is row %d of %s; on the front page: %v", want.title, at, want.table, strings.Contains(front, want.title))
			continue
		}
		for column, value := range want.cells {
			if rows[at][column] != value {
				t.Errorf("%q has the %s %v, want %v", want.title, column, rows[at][column], value)
			}
		}
	}
	lists := front + s.run("digest") + fmt.Sprint(s.table("queue"), s.table("asks"), s.table("wanted"), s.table("closed"))
	for _, title := range []string{"Widget 3.0 is released", "Black background", "Night colours"} {
		if before, _, found := strings.Cut(lists, title); found {
			t.Errorf("%q is listed, after %s", title, before[max(0, len(before)-500):])
		}
	}
}
