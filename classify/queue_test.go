package classify_test

import (
	"fmt"
	"testing"

	"github.com/reactions/reactions/corpus"
)

func byOwner(m corpus.Message) corpus.Message {
	m.Role = "owner"
	return m
}

func changed(t corpus.Thread, change func(*corpus.Thread)) corpus.Thread {
	change(&t)
	return t
}

func hidden(m corpus.Message, why string) corpus.Message {
	m.Hidden = why
	return m
}

func pull(id string) corpus.Thread {
	return changed(issue(id), func(t *corpus.Thread) { t.Kind = corpus.Pull })
}

func event(kind, user string, delay float64, value string) corpus.Event {
	return corpus.Event{Kind: kind, User: corpus.NameOf(user), At: after(delay), Value: value}
}

func did(t corpus.Thread, events ...corpus.Event) corpus.Thread {
	t.Events = events
	return t
}

func TestWhoIsWaiting(t *testing.T) {
	bot := said("robot", "Thank you for the report.", hour)
	bot.Bot = true
	answer := byOwner(said("owner", "We will look.", day))
	question, log := byOwner(said("owner", "Can you attach the log?", day)), said("author", "Here it is.", 2*day)
	absent, fixed := said("a", "I am out of the office, and will read your email soon.", day), said("author", "That fixed it.", 2*day)
	aside := byOwner(said("owner", "@colleague can you label this?", day))
	needsInfo := func(t *corpus.Thread) {
		t.Labels, t.Events = []string{"needs-info"}, []corpus.Event{event(corpus.EventLabeled, "owner", day, "needs-info")}
	}
	readyAt := func(delay float64) corpus.Thread {
		return did(pull("1"), event(corpus.EventReady, "author", delay, ""))
	}
	for name, c := range map[string]struct {
		thread corpus.Thread
		want   string
	}{
		"its author answered": {with(issue("1"), question, log), "author_replied, 1 people, 198 days"},
		"only last week":      {with(issue("1"), question, said("author", "Here it is.", 190*day)), ""},
		"no answer yet":       {with(issue("1"), question), ""},
		"no question":         {with(issue("1"), answer, log), ""},
		"another's question":  {with(issue("1"), aside, log), ""},
		"said to be fixed":    {with(issue("1"), question, fixed), "author_replied, 1 people, 198 days, settled"},
		"needs its author":    {changed(issue("1"), needsInfo), "no_reply, 1 people, 200 days, authors_turn"},
		"had its author":      {changed(with(issue("1"), log), needsInfo), "no_reply, 1 people, 200 days"},
		"a hidden reply":      {with(issue("1"), hidden(answer, "outdated")), "no_reply, 1 people, 200 days"},
		"spam":                {with(issue("1"), hidden(said("a", "Buy now", day), "spam")), "no_reply, 1 people, 200 days"},
		"an absence note":     {with(issue("1"), absent), "no_reply, 1 people, 200 days"},
		"a maintainer's +1":   {with(issue("1"), byOwner(said("owner", "+1", day))), ""},
		"long a draft":        {readyAt(190 * day), "no_reply, 1 people, 10 days"},
		"only just ready":     {readyAt(199 * day), ""},
		"silent":              {issue("1"), "no_reply, 1 people, 200 days"},
		"me-toos and a bot":   {with(issue("1"), said("a", "+1", day), said("b", "same here", day), bot), "no_reply, 3 people, 200 days"},
		"its author again":    {with(issue("1"), said("author", "Here is a log.", day)), "no_reply, 1 people, 200 days"},
		"an outsider's reply": {with(issue("1"), said("a", "Which version is it?", day)), "no_maintainer_reply, 2 people, 200 days"},
		"answered":            {with(issue("1", crowd("a", "+1", 2, 190*day)...), answer), ""},
		"gone quiet":          {with(issue("1", crowd("a", "+1", 3, 190*day)...), answer), "gone_quiet, 4 people, 199 days"},
		"answered lately":     {with(issue("1", crowd("a", "+1", 3, 190*day)...), byOwner(said("owner", "Soon.", 150*day))), ""},
		"young":               {changed(issue("1"), func(t *corpus.Thread) { t.Messages[0].At = after(199 * day) }), ""},
		"the owner's own":     {changed(issue("1"), func(t *corpus.Thread) { t.Messages[0].Role = "owner" }), ""},
		"closed":              {changed(issue("1"), func(t *corpus.Thread) { t.State = "closed" }), ""},
		"locked":              {changed(issue("1"), func(t *corpus.Thread) { t.Locked = true }), ""},
		"a draft":             {changed(issue("1"), func(t *corpus.Thread) { t.Draft = true }), ""},
		"marked answered":     {changed(issue("1"), func(t *corpus.Thread) { t.Answered = true }), ""},
	} {
		known := changed(with(issue("0"), answer), func(t *corpus.Thread) { t.State = "closed" })
		got := ""
		for _, a := range analyzeRooms(t, roomAt(200*day, known, c.thread)).Queue {
			got += fmt.Sprint(a.Reason, ", ", a.People, " people, ", a.Waited/day, " days")
			if !a.Confident() {
				got += ", " + string(a.Doubt)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestResponseTimesCountThoseWhoStillWait(t *testing.T) {
	replied := func(id string, delay float64) corpus.Thread {
		return with(issue(id), said("a", "Which version is it?", delay))
	}
	dropped := changed(issue("closed"), func(t *corpus.Thread) {
		t.State = "closed"
		t.ClosedAt = after(1.5 * hour)
	})
	// Of those still waiting, 5/6, 5/8, then 5/12 remain. The answered alone would give a median of 2 hours.
	f := analyzeRooms(t, room(replied("1", hour), dropped, replied("2", 2*hour), replied("3", 9*hour), issue("4"), issue("5")))
	all := f.Responses[0]
	if all.Quarter != "all" || all.Threads != 6 || *all.Reply.Median != 9*hour || all.Reply.P90 != nil || f.Responses[1].Quarter != "2026-Q1" {
		t.Errorf("got %+v, with a median of %v", all, *all.Reply.Median)
	}
}

func TestWhatCountsAsAResponse(t *testing.T) {
	ended := func(state string, events ...corpus.Event) corpus.Thread {
		return changed(did(pull("1"), events...), func(t *corpus.Thread) { t.State, t.ClosedAt = state, events[len(events)-1].At })
	}
	closing := func(user string, delay float64) corpus.Event { return event(corpus.EventClosed, user, delay, "") }
	reopening, ready := event(corpus.EventReopened, "author", day, ""), event(corpus.EventReady, "author", day, "")
	owners := issue("0")
	owners.Messages[0].User, owners.Messages[0].Role = corpus.NameOf("owner"), "owner"
	review := func(delay float64) corpus.Message { return byOwner(said("owner", "Rename it.", delay)) }
	for name, c := range map[string]struct {
		thread corpus.Thread
		want   string
	}{
		"a silent merge":         {ended("merged", event(corpus.EventMerged, "merger", hour, "")), "1 thread, 1 h"},
		"a maintainer's closing": {ended("closed", closing("owner", 2*hour)), "1 thread, 2 h"},
		"its author's closing":   {ended("closed", closing("author", hour)), "1 thread"},
		"a bot's closing":        {ended("closed", closing("stale[bot]", hour)), "1 thread"},
		"the first of two":       {ended("closed", closing("owner", hour), reopening, closing("owner", 2*day)), "1 thread, 1 h"},
		"a draft":                {changed(pull("1"), func(t *corpus.Thread) { t.Draft = true }), ""},
		"from when it was ready": {with(did(pull("1"), ready), review(hour), review(day+3*hour)), "1 thread, 3 h"},
		"a draft only later":     {with(did(pull("1"), event(corpus.EventDrafted, "author", day, "")), review(hour)), "1 thread, 1 h"},
	} {
		got := ""
		if rows := analyzeRooms(t, room(owners, c.thread)).Responses; len(rows) > 0 {
			if got = fmt.Sprint(rows[0].Threads, " thread"); rows[0].Maintainer.Median != nil {
				got += fmt.Sprint(", ", *rows[0].Maintainer.Median/hour, " h")
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnAskInChatLapses(t *testing.T) {
	ask := changed(issue("1"), func(t *corpus.Thread) { t.Kind, t.State, t.Messages[0].Text = corpus.Chat, "", "Who has the key?" })
	for age, want := range map[float64]bool{29 * day: true, 31 * day: false} {
		if queue := analyzeRooms(t, roomAt(age, ask)).Queue; len(queue) != 1 || queue[0].Confident() != want {
			t.Errorf("after %v days: %+v", age/day, queue)
		}
	}
}

func TestADeletedAuthorDoesNotAnswerOrVoteOnTheirOwnThread(t *testing.T) {
	replies := []corpus.Message{said("ghost", "It only happens on a full disk.", hour), said("ghost", "+1", 2*hour)}
	own := with(issue("own"), replies...)
	own.Messages[0].User = corpus.Ghost
	f := analyzeAsOf(t, 10*day, roomAt(10*day, own, with(issue("other"), replies...)))
	if len(f.Queue) != 1 || f.Queue[0].Thread.ID != "own" || len(f.Wanted) != 1 || f.Wanted[0].Thread.ID != "other" {
		t.Errorf("got the queue %+v, and the votes %s", f.Queue, votesByThread(f))
	}
}
