package similar

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

var start = corpus.TimeOf(time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC))

// project numbers the posts from 1, a day apart. In each, "|" parts the title, the opening text and the replies.
func project(name string, posts ...string) corpus.Room {
	room := corpus.Room{ID: name, FetchedAt: start.Add(time.Duration(len(posts)+9) * 24 * time.Hour)}
	for n, post := range posts {
		title, rest, _ := strings.Cut(post, "|")
		thread := corpus.Thread{ID: fmt.Sprint(name, "#", n+1), Kind: corpus.Issue, State: "open", Title: title}
		for i, text := range strings.Split(rest, "|") {
			id := fmt.Sprint(thread.ID, "/", i)
			at := start.Add(time.Duration(24*n+i) * time.Hour)
			thread.Messages = append(thread.Messages, corpus.Message{ID: id, User: corpus.NameOf(id), At: at, Text: text, Root: i == 0})
		}
		room.Threads = append(room.Threads, thread)
	}
	return room
}

func needsOf(t *testing.T, opts classify.Options, rooms ...corpus.Room) *Needs {
	t.Helper()
	c := &corpus.Corpus{Rooms: rooms}
	c.Normalize()
	f, err := classify.Analyze(c, opts)
	if err != nil {
		t.Fatal(err)
	}
	return Of(f)
}

func groupsOf(n *Needs) string {
	return fmt.Sprint(lists.Map(n.Groups, func(g *Group) []string {
		return lists.Map(g.Threads(), func(p classify.Place) string { return strings.TrimPrefix(p.Thread.ID, "o/r#") })
	}))
}

const (
	darkTheme  = "Dark theme|A dark theme would spare my eyes at night."
	darkAgain  = "Please add a dark theme|My eyes hurt at night, and a dark theme would spare them."
	csvExport  = "Export as CSV|Spreadsheets cannot read the present format."
	slowSearch = "Search is slow|Typing lags in big folders."
)

func onARM(part string) string {
	return "Support " + part + " on ARM machines|Our laptops have ARM chips now, and we miss " + part + " there."
}

func TestGroups(t *testing.T) {
	for _, c := range []struct {
		name  string
		posts []string
		want  string
	}{
		{"like words", []string{darkTheme, csvExport, darkAgain, slowSearch}, "[[1 3]]"},
		{"a person's word", []string{darkTheme, csvExport, "Too bright|Ouch|Looks like a duplicate of #1"}, "[[1 3]]"},
		{"a denial", []string{darkTheme, "Too bright|Ouch|This isn't a duplicate of #1"}, "[]"},
		{"a later denial", []string{darkTheme, "Too bright|Ouch|Dupe of #1?|I don't think it is a duplicate."}, "[]"},
		{"a plain no", []string{darkTheme, "Too bright|Ouch|Is this a dupe of #1?|No. It is about the lamp."}, "[]"},
		{"alike, but told apart", []string{darkTheme, csvExport, darkAgain + "|This is not a duplicate of #1.", slowSearch}, "[]"},
		{"alike, but found to differ", []string{darkTheme, csvExport, darkAgain + "|See #1.|That is a different problem.", slowSearch}, "[]"},
		{"a quotation", []string{darkTheme, "Too bright|Ouch|> duplicate of #1\nNo."}, "[]"},
		{"a word on a third thread", []string{darkTheme, csvExport, "Too bright|Ouch|Closed #2 as a duplicate of #1"}, "[]"},
		{"a reference alone", []string{darkTheme, csvExport + "|After #1, perhaps"}, "[]"},
		{"split on purpose", []string{darkTheme, csvExport, darkAgain + " Unlike #1."}, "[]"},
		{"a chain", []string{"a1 a2 a3 a4 a5 a6|x", "a1 a2 a3 a4 a5 a6 b1 b2 b3 b4 b5|y", "b1 b2 b3 b4 b5|z"}, "[[1 2]]"},
		{"a subject alone", []string{"Slow split panes|Split panes lag.", "Script split panes|Drive split panes.", csvExport}, "[]"},
		{"two words for one thing", []string{onARM("the minimap"), onARM("the overview"), csvExport, slowSearch}, "[[1 2]]"},
		{"a series", []string{onARM("the minimap"), onARM("split panes"), onARM("snippets"), csvExport, slowSearch}, "[]"},
		{"no text", []string{"", "", "|", "|"}, "[]"},
		{"all the same", slices.Repeat([]string{darkTheme}, 300), "[]"},
		{"huge", []string{"A|" + strings.Repeat("word #1 ", 1e5), strings.Repeat("B", 1e5) + "|" + strings.Repeat("<!--", 1e5)}, "[]"},
	} {
		if got := groupsOf(needsOf(t, classify.DefaultOptions(), project("o/r", c.posts...))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestGroupsGoByVotesWhereThoseLackTimes(t *testing.T) {
	room := project("o/r", darkTheme, "Too bright|Ouch|Duplicate of #1", csvExport, "Tables|Please|Duplicate of #3")
	room.Threads[0].Messages[0].Unattributed = []corpus.Count{{Emoji: corpus.NameOf("+1"), N: 50}}
	room.Threads[2].Messages[0].Reactions = []corpus.Reaction{{User: corpus.NameOf("ann"), Emoji: corpus.NameOf("+1"), At: room.FetchedAt}}
	if got := groupsOf(needsOf(t, classify.DefaultOptions(), room)); got != "[[1 2] [3 4]]" {
		t.Errorf("got %s", got)
	}
}

func TestNoGroupIsGiant(t *testing.T) {
	posts := append([]string{darkTheme}, slices.Repeat([]string{"Too bright|Ouch|Duplicate of #1"}, 50)...)
	groups := needsOf(t, classify.DefaultOptions(), project("o/r", posts...)).Groups
	if len(groups) != 1 || len(groups[0].Threads()) != largestGroup {
		t.Errorf("got %d groups", len(groups))
	}
}

func TestAFormMakesNoThreadsAlike(t *testing.T) {
	form := func(post string) string {
		return post + "\n### What happened?\n<!-- Tell us everything -->\n- [x] I searched the tracker\nThank you for taking the time."
	}
	n := needsOf(t, classify.DefaultOptions(), project("o/r", form(darkTheme), form(csvExport), form(slowSearch)))
	for _, thread := range n.Threads {
		if matches := thread.Matches(); len(matches) > 0 {
			t.Errorf("%s is like %s", thread.Thread.Title, matches[0].Thread.Title)
		}
	}
}

func TestMatchesStayWithTheOwnerAndSkipHiddenText(t *testing.T) {
	hidden := project("o/spam", "Hello|A dark theme at night")
	hidden.Threads[0].Messages[0].Hidden = "spam"
	n := needsOf(t, classify.DefaultOptions(),
		project("o/r", darkTheme, csvExport), project("o/s", darkAgain), project("other/r", darkAgain), hidden)
	if matches := n.To(n.Threads[0].Thread); len(matches) != 1 || matches[0].Thread.ID != "o/s#1" {
		t.Errorf("got %+v", matches)
	}
}

func TestARepeatNamesTheOlderThreadEvenIfClosed(t *testing.T) {
	room := project("o/r", darkTheme, csvExport, darkAgain, slowSearch)
	room.Threads[0].State = "closed"
	n := needsOf(t, classify.DefaultOptions(), room)
	if len(n.Groups) != 0 || len(n.Repeats) != 1 || n.Repeats[0].Older.Thread.ID != "o/r#1" || n.Repeats[0].Words[0] != "Dark" {
		t.Errorf("got groups %s and repeats %+v", groupsOf(n), n.Repeats)
	}
}

func TestTheSettingsEndASuggestion(t *testing.T) {
	room, threads := project("o/r", darkTheme, csvExport, darkAgain, slowSearch), [][]string{{"o/r#3", "o/r#1"}}
	same, apart := classify.DefaultOptions(), classify.DefaultOptions()
	same.Same, apart.Apart = threads, threads
	if n := needsOf(t, same, room); groupsOf(n) != "[[3 1]]" || !n.Groups[0].Confirmed || len(n.Repeats) > 0 {
		t.Errorf("confirmed: got %s and %d repeats", groupsOf(n), len(n.Repeats))
	}
	if n := needsOf(t, apart, room); len(n.Groups)+len(n.Repeats) > 0 {
		t.Errorf("kept apart: got %s and %d repeats", groupsOf(n), len(n.Repeats))
	}
}

func TestAPartKeepsWhatTheWholeFound(t *testing.T) {
	c := &corpus.Corpus{Rooms: []corpus.Room{project("o/r", darkTheme, csvExport, darkAgain, slowSearch)}}
	c.Normalize()
	f, err := classify.Analyze(c, classify.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	part := f.Only(func(*classify.Room) bool { return true }, func(p classify.Place) bool { return p.Thread.ID != "o/r#1" })
	n := Of(part)
	if len(n.Threads) != 3 || len(n.Repeats) != 1 || n.Repeats[0].Room != part.Rooms[0] {
		t.Fatalf("got %d threads and the repeats %+v", len(n.Threads), n.Repeats)
	}
	if matches := n.To(n.Repeats[0].Thread); len(matches) != 1 || matches[0].Thread.ID != "o/r#1" {
		t.Errorf("the original outside the part is not among %+v", matches)
	}
}
