package brief

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/publish"
)

var start = corpus.TimeOf(time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC))

func said(user, text string, thumbsUp int) corpus.Message {
	m := corpus.Message{User: corpus.NameOf(user), Text: text}
	if user == "owner" {
		m.Role = "owner"
	}
	if thumbsUp > 0 {
		m.Unattributed = []corpus.Count{{Emoji: corpus.NameOf("+1"), N: thumbsUp}}
	}
	return m
}

func thread(id, kind, state string, replies ...corpus.Message) corpus.Thread {
	t := corpus.Thread{ID: id, Kind: kind, State: state, URL: "https://example.org/" + id}
	t.Messages = append([]corpus.Message{said("asker", "Please add a dark theme.", 4)}, replies...)
	for i := range t.Messages {
		t.Messages[i].ID, t.Messages[i].At, t.Messages[i].Root = fmt.Sprint(id, "/", i), start.Add(time.Duration(i)*time.Hour), i == 0
	}
	return t
}

// briefOf publishes the threads beside a private room, and returns the brief for the first.
func briefOf(t *testing.T, threads ...corpus.Thread) Brief {
	id, fetched := threads[0].ID, start.Add(1000*time.Hour)
	c := &corpus.Corpus{Rooms: []corpus.Room{
		{ID: "o/r", FetchedAt: fetched, Threads: threads},
		{ID: "o/secret", FetchedAt: fetched, Private: true, Threads: []corpus.Thread{thread("o/secret#1", corpus.Pull, "merged")}},
	}}
	c.Normalize()
	published, err := publish.Prepare(c, classify.DefaultOptions(), publish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for p := range published.Rooms[0].Places {
		if p.Thread.ID == id {
			return Of(published.Findings, p)
		}
	}
	t.Fatal("the thread was not published")
	return Brief{}
}

func TestABriefQuotesWhatMatters(t *testing.T) {
	spam, bot, nit := said("owner", "NACK, buy my pills", 90), said("robot", "The build passed.", 50), said("owner", "A typo here.", 0)
	spam.Hidden, bot.Bot, nit.Kind = "off-topic", true, "review_comment"
	issue := thread("o/r#1", corpus.Issue, "open",
		said("owner", "We will look at it.", 0),
		said("a", "As a workaround, set the theme variable to night in your profile.", 9),
		said("b", "Workaround: set the theme variable to night in your profile!", 7),
		said("c", "As a workaround, do not set the theme variable to night in your profile.", 3),
		said("d", "+1", 40), said("e", "I'm against this.", 0), said("f", "I'm strongly against this, since it doubles our testing.", 2),
		said("g", "Only one person likes this reply.", 1),
		said("owner", "> When?\n\nIt is **planned** for spring. "+strings.Repeat("More to come. ", 30), 20),
		said("owner", "@rustbot label +themes\n\ncc @a @b", 0), nit, spam, bot)
	for _, id := range []string{"o/r#2", "o/secret#1", "o/r#3", "o/r#4", "elsewhere/x#9", "o/r#2"} {
		issue.Events = append(issue.Events, corpus.Event{Kind: corpus.EventReferenced, At: start, Value: id})
	}
	b := briefOf(t, issue, thread("o/r#2", corpus.Pull, "open"), thread("o/r#3", corpus.Pull, "merged"), thread("o/r#4", corpus.Issue, "open"))

	pulls := lists.Map(b.Pulls, func(p classify.Place) string { return p.Thread.ID })
	endorsed := lists.Map(b.Endorsed, func(q Quote) string { return fmt.Sprint(q.Message.User, q.Sides.For, len(q.Repeats)) })
	got := fmt.Sprintln(b.Standing(), b.Votes, b.VoteURL, pulls, endorsed, b.Objection.Message.User, b.MeToos, b.Bots, b.Hidden)
	if want := "Open 5 https://example.org/o/r#1 [o/r#3 o/r#2] [a 9 1 c 3 0] f 1 1 1\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if word := b.Maintainer.Text; !strings.HasPrefix(word, "[…] It is planned for spring.") || !strings.HasSuffix(word, " […]") {
		t.Errorf("the latest word is %q", word)
	}
}

func TestADuplicateSendsItsVotersToTheOriginal(t *testing.T) {
	duplicate := thread("o/r#2", corpus.Issue, "closed")
	duplicate.StateReason, duplicate.DuplicateOf, duplicate.ClosedAt = corpus.Duplicate, "o/r#1", start.Add(time.Hour)
	b := briefOf(t, duplicate, thread("o/r#1", corpus.Issue, "open"))
	if b.Standing() != "Closed as a duplicate on 1 Jan 2025" || b.Original.Thread.ID != "o/r#1" || b.VoteURL != "https://example.org/o/r#1" {
		t.Errorf("%q, with votes at %q", b.Standing(), b.VoteURL)
	}
	if b := briefOf(t, thread("o/r#3", corpus.Pull, "merged")); b.VoteURL != "" {
		t.Error("a merged pull request asks for votes")
	}
}

func TestWhatIsAnObjection(t *testing.T) {
	for text, want := range map[string]bool{
		"Concept NACK. It adds a setting.": true, "-1, it is too slow": true, "Thanks. I don't think this is a good idea.": true,
		"We are opposed to changing the default.": true, "I think this is a really bad idea.": true,
		"I'm not against this.": false, "This is not a NACK.": false, "If it breaks the API, I'm against it.": false,
		"-1 is not a valid index.": false, "Why the NACK?": false, "> NACK\n\nI have fixed that.": false, "~~NACK~~ Fine by me.": false,
		"It returns -1.": false, "This is not a bad idea.": false,
	} {
		if got := briefOf(t, thread("o/r#1", corpus.Pull, "open", said("a", text, 0))).Objection != nil; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	if b := briefOf(t, thread("o/r#1", corpus.Pull, "open", said("a", "NACK", 0), said("a", "Better now. ACK 12ab", 0))); b.Objection != nil {
		t.Error("an objection stands after its author approved")
	}
}

func TestVotesThatMayBeMissingAreNoFinding(t *testing.T) {
	cut, bare := thread("o/r#1", corpus.Issue, "open"), thread("o/r#1", corpus.Issue, "open")
	cut.Incomplete = true
	bare.Messages[0].Unattributed = nil
	if got := briefOf(t, cut).Support() + "; " + briefOf(t, bare).Support(); got != "At least 4 votes; No votes in the data" {
		t.Errorf("got %q", got)
	}
}
