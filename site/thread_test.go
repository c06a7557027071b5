package site_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit"
	"github.com/reactions/reactions/internal/testkit/browser"
)

// longThread has 300 messages, with what matters far down.
func longThread() *corpus.Corpus {
	room := dailyRoom("o/r", 1)
	thread := &room.Threads[0]
	thread.Kind, thread.State, thread.Milestone, thread.URL = corpus.Issue, "open", "4.0", "https://example.org/1"
	thread.Title = "Offer a dark theme"
	opening := &thread.Messages[0]
	opening.Reactions = append(opening.Reactions, corpus.Reaction{User: corpus.NameOf("fan"), Emoji: corpus.NameOf("+1")})
	for i := 1; i < 300; i++ {
		m := corpus.Message{ID: fmt.Sprint(i), User: corpus.NameOf(fmt.Sprint("p", i)), Text: fmt.Sprint("My screen has ", i, " pixels.")}
		m.At = thread.Messages[0].At.Add(time.Duration(i) * time.Minute)
		react := func(emoji string) { m.Unattributed = []corpus.Count{{Emoji: corpus.NameOf(emoji), N: 12}} }
		switch {
		case i == 201:
			m.Role, m.Text = "owner", "The plan is to ship it in spring. "+strings.Repeat("Then we will see. ", 30)
		case i == 202 || i == 203 || i == 204:
			m.Text = strings.Repeat(fmt.Sprint("Workaround", i, " helps", i, ". "), 30)
			react("+1")
		case i == 205:
			m.Text = "I'm against this, since it doubles our testing."
		case i == 206:
			m.Text, m.Hidden = "Buy my pills", "off-topic"
			react("-1")
		case i%10 == 0:
			m.Text = "+1"
		}
		thread.Messages = append(thread.Messages, m)
	}
	return &corpus.Corpus{Rooms: []corpus.Room{room}}
}

func TestALongThreadsFirstScreenIsItsBrief(t *testing.T) {
	t.Parallel()
	tab, dir := browser.Open(t), build(t, longThread())
	for name, content := range testkit.ReadTree(t, dir) {
		if strings.HasPrefix(name, "thread-") {
			expectToSay(t, content, "Not shown: 29 replies that only say “me too” and 1 message that a moderator hid.")
			tab.Resize(1280, 900)
			tab.Go(browser.FileURL(dir, name))
		}
		if strings.Contains(content, "pills") || (strings.HasPrefix(name, "thread-") && strings.Contains(content, "p206")) {
			t.Errorf("%s shows the hidden message", name)
		}
	}
	tab.Expect(eachOf("#brief h3", "e.firstChild.textContent.trim()"),
		"Latest word from a maintainer,Endorsed reply,Endorsed reply,Endorsed reply,Strongest objection")
	tab.Expect(textOf(".standing")+" + "+countOf("#brief .life, #brief .vote"), "Milestone: 4.02")
	tab.Expect(browser.Query("#brief")+".getBoundingClientRect().bottom < 900 && document.body.scrollHeight < 2000", "true")
	tab.Click(".quotation a")
	tab.Expect(browser.Query(":target .quoted")+".checkVisibility() && "+textOf(":target")+`.includes("The plan is")`, "true")
	tab.Audit()
}
