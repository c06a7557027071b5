package fetch_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
)

const (
	day    = 24 * time.Hour
	widget = "acme/widget"
)

// today is when every test starts.
var today = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func ago(d time.Duration) corpus.Time { return corpus.TimeOf(today.Add(-d)) }

// These build invented repositories in just the form that a fetch should give.

func repository(name string, threads ...corpus.Thread) corpus.Room {
	for i := range threads {
		t := &threads[i]
		t.ID = name + t.ID
		t.URL = "https://github.com/" + name + t.URL
		for j := range t.Messages {
			m := &t.Messages[j]
			m.ID = t.ID + m.ID
			m.URL = t.URL + m.URL
			if m.ParentID != "" {
				m.ParentID = t.ID + m.ParentID
			}
		}
	}
	return corpus.Room{ID: name, Source: "github", Threads: threads}
}

// thread opens at the given age, with n reactions, and the messages follow hourly.
func thread(kind string, number int, age time.Duration, n int, messages ...corpus.Message) corpus.Thread {
	folder := map[string]string{corpus.Issue: "issues", corpus.Pull: "pull", corpus.Discussion: "discussions"}[kind]
	opening := message("", 0, n)
	opening.ID = ":issue"
	opening.ParentID = ""
	opening.URL = ""
	opening.Root = true
	t := corpus.Thread{
		ID: fmt.Sprint("#", number), Kind: kind, Title: fmt.Sprint("Thread ", number), URL: fmt.Sprint("/", folder, "/", number),
		State: "open", Messages: append([]corpus.Message{opening}, messages...),
	}
	for i := range t.Messages {
		m := &t.Messages[i]
		m.At = ago(age).Add(time.Duration(i) * time.Hour)
		if kind == corpus.Discussion {
			m.URL = strings.Replace(m.URL, "issuecomment", "discussioncomment", 1)
		}
		for j := range m.Reactions {
			// Threes share a second, so that ties cross the ends of pages.
			m.Reactions[j].At = m.At.Add(time.Duration(1+j/3) * time.Second)
		}
	}
	return t
}

func issue(number int, age time.Duration, n int, messages ...corpus.Message) corpus.Thread {
	return thread(corpus.Issue, number, age, n, messages...)
}

func release(tag string, age time.Duration, n int) corpus.Thread {
	t := thread(corpus.Release, 0, age, n)
	t.ID = "@" + tag
	t.Title = "Version " + tag
	t.URL = "/releases/tag/" + tag
	t.State = ""
	t.Messages[0].Role = "collaborator"
	t.Messages[0].User = corpus.NameOf("releaser")
	return t
}

func closed(t corpus.Thread) corpus.Thread { t.State = "closed"; return t }

func labelled(t corpus.Thread, labels ...string) corpus.Thread { t.Labels = labels; return t }

func message(kind string, number, n int) corpus.Message {
	letter := "c"
	anchor := "issuecomment-"
	switch kind {
	case "review":
		letter = "v"
		anchor = "pullrequestreview-"
	case "review_comment":
		letter = "r"
		anchor = "discussion_r"
	}
	m := corpus.Message{
		ID: fmt.Sprint(":", letter, number), ParentID: ":issue", Kind: kind, URL: fmt.Sprint("#", anchor, number),
		User: corpus.NameOf(fmt.Sprint("writer", number%7)), Role: "none", Text: fmt.Sprint("Text ", number),
	}
	emoji := []string{"+1", "+1", "heart", "-1", "eyes", "laugh", "hooray", "confused", "rocket"}
	for i := range n {
		m.Reactions = append(m.Reactions, reaction(fmt.Sprint("reader", i), emoji[i%len(emoji)], 0))
	}
	return m
}

func comments(first, count, reactionsEach int) []corpus.Message {
	var all []corpus.Message
	for i := range count {
		all = append(all, message("comment", first+i, reactionsEach))
	}
	return all
}

func reaction(user, emoji string, at corpus.Time) corpus.Reaction {
	return corpus.Reaction{User: corpus.NameOf(user), Emoji: corpus.NameOf(emoji), At: at}
}

func event(kind, user string, age time.Duration, value string) corpus.Event {
	return corpus.Event{Kind: kind, User: corpus.NameOf(user), At: ago(age), Value: value}
}

func replyTo(parent string, m corpus.Message) corpus.Message { m.ParentID = parent; return m }

// varied has every kind of thread, message and account, and lists longer than a page.
func varied() corpus.Room {
	popular := labelled(issue(1, 400*day, 250, comments(3_000_000_000, 130, 2)...), "bug", "needs design")
	popular.Messages[1].User = corpus.Ghost
	popular.Messages[2].User = corpus.NameOf("triage[bot]")
	popular.Messages[2].Bot = true
	popular.Messages[3].Role = "member"
	popular.Messages[4].Text = "@writer1, not `@Override`, a@b.example or @acme/team <b>\x1b[2J"
	popular.Messages[4].Mentions = []string{"writer1"}
	opening := popular.Messages[0].Reactions
	opening[0].User = corpus.Ghost
	opening[1].User = corpus.Ghost
	opening[249].User = corpus.Ghost
	opening[4].User = corpus.NameOf("triage[bot]")
	opening[4].Bot = true

	approval := message("review", 22, 0)
	approval.Text = ""
	pull := thread(corpus.Pull, 2, 30*day, 3, message("comment", 20, 1), message("review", 21, 12), approval,
		message("review_comment", 23, 7), replyTo(":r23", message("review_comment", 24, 1)))
	pull.ClosedAt = ago(3 * day)
	pull.State = "merged"
	pull.Locked = true
	pull.LockedAt = ago(2 * day)

	talk := []corpus.Message{message("comment", 30, 8)}
	for i := range 105 {
		talk = append(talk, replyTo(":c30", message("reply", 31+i, i%2)))
	}
	discussion := thread(corpus.Discussion, 3, 20*day, 6, talk...)
	discussion.Answered = true
	discussion.AnsweredAt = ago(day)
	return repository(widget, popular, pull, discussion, issue(4, 10*day, 2), closed(issue(5, 9*day, 0, message("comment", 50, 0))))
}

// find returns the message with an id.
func find(c *corpus.Corpus, id string) *corpus.Message {
	threadID, _, _ := strings.Cut(id, ":")
	t := findThread(c, threadID)
	if at := slices.IndexFunc(t.Messages, func(m corpus.Message) bool { return m.ID == id }); at >= 0 {
		return &t.Messages[at]
	}
	return nil
}

func findThread(c *corpus.Corpus, id string) *corpus.Thread {
	for _, room := range c.Rooms {
		for i := range room.Threads {
			if room.Threads[i].ID == id {
				return &room.Threads[i]
			}
		}
	}
	return nil
}
