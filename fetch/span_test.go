package fetch_test

import (
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

func closedAgo(age time.Duration, t corpus.Thread) corpus.Thread {
	t.State = "closed"
	t.ClosedAt = ago(age)
	t.Events = append(t.Events, event(corpus.EventClosed, "ada", age, ""))
	return t
}

// oldDuplicates has an open request, and old threads of which 2, 3 and 4 hand it their votes.
func oldDuplicates() corpus.Room {
	says := func(text string) corpus.Message { return by("ada", "contributor", text, message("comment", 1, 0)) }
	from := func(id string) corpus.Event { return event(corpus.EventReferenced, "ada", 900*day, widget+id) }
	byField := closedAgo(800*day, issue(2, 900*day, 0))
	byField.StateReason = corpus.Duplicate
	byField.DuplicateOf = widget + "#1"
	return repository(widget,
		withEvents(issue(1, 1000*day, 1), from("#3"), from("#5")),
		byField,
		closedAgo(800*day, withEvents(issue(3, 900*day, 0, says("Duplicate of #1")), from("#4"))),
		closedAgo(800*day, issue(4, 900*day, 0, says("Duplicate of #3"))),
		closedAgo(800*day, thread(corpus.Pull, 5, 900*day, 0)),
		closedAgo(800*day, issue(6, 900*day, 0)),
		closedAgo(364*day, withEvents(issue(7, 900*day, 0), from("#6"))),
		closedAgo(366*day, issue(8, 900*day, 0)),
		closedAgo(300*day, issue(9, 364*day, 0)),
	)
}

func TestDefaultFrameTakesAYearAndEveryDuplicateOfAnOpenThread(t *testing.T) {
	h := start(t, oldDuplicates())
	h.Frame = corpus.Frame{}
	h.fetch()
	h.wantThreads("1 2 3 4 7 9")
	for id, want := range map[string]string{"#2": "#1", "#3": "#1", "#4": "#3"} {
		if got := findThread(h.saved(), widget+id).DuplicateOf; got != widget+want {
			t.Errorf("%s duplicates %q, want %s", id, got, want)
		}
	}
	first := h.bytes()
	if h.fetch(); h.bytes() != first {
		t.Error("a second fetch did not repeat the first")
	}
}

func TestOpenThreadsComeBeforeClosedOnesAreEvenListed(t *testing.T) {
	h := start(t, oldDuplicates())
	h.Frame = corpus.Frame{}
	h.MaxWait = 0
	h.failWhen(github.RateLimited, "states:[CLOSED")
	h.fetchIncomplete("rate limit")
	if room := h.room(widget); len(room.Threads) != 1 || room.Threads[0].Incomplete || room.CompleteSince != 0 || room.Unread != 2 {
		t.Errorf("got %+v", room)
	}
	h.server.Inject(nil)
	h.pass(time.Hour)
	h.fetch()
	h.wantThreads("1 2 3 4 7 9")
}

func TestDefaultFrameTakesTheLastMergeOfAFormerMaintainer(t *testing.T) {
	merged := func(number int, login string, age time.Duration) corpus.Thread {
		pull := withEvents(thread(corpus.Pull, number, age+day, 0), event(corpus.EventMerged, login, age, ""))
		pull.State = "merged"
		pull.ClosedAt = ago(age)
		return pull
	}
	h := start(t, repository(widget, merged(1, "ada", 900*day), merged(2, "ada", 800*day), merged(3, "bo", 700*day), merged(4, "bo", day)))
	h.Frame = corpus.Frame{}
	h.fetch()
	h.wantThreads("2 4")
}

// steady has a thread for every tenth day of two years, each closed the day after.
func steady() corpus.Room {
	var threads []corpus.Thread
	for n := 1; n <= 73; n++ {
		age := time.Duration(74-n) * 10 * day
		threads = append(threads, closedAgo(age-day, issue(n, age, 0)))
	}
	return repository(widget, threads...)
}

func TestCompleteSinceClaimsOnlyWhatWasRead(t *testing.T) {
	recent := corpus.Frame{Mode: corpus.FrameRecent}
	top := corpus.Frame{Mode: corpus.FrameTop, Top: 1, MinReactions: 1}
	after := func(frame corpus.Frame, wait time.Duration) func(*harness) {
		return func(h *harness) { h.Frame = frame; h.fetch(); h.pass(wait) }
	}
	for name, test := range map[string]struct {
		before func(*harness)
		frame  corpus.Frame
		want   corpus.Time
	}{
		"by default":        {nil, recent, ago(365 * day)},
		"since a date":      {nil, corpus.Frame{Mode: corpus.FrameRecent, Since: ago(35 * day)}, ago(35 * day)},
		"under a limit":     {nil, corpus.Frame{Mode: corpus.FrameRecent, Limit: 3}, ago(39*day - time.Second)},
		"by label":          {nil, corpus.Frame{Mode: corpus.FrameRecent, Labels: []string{"bug"}}, 0},
		"all":               {nil, all, 0},
		"all since a date":  {nil, corpus.Frame{Mode: corpus.FrameAll, Since: ago(500 * day)}, ago(500 * day)},
		"all under a limit": {nil, corpus.Frame{Mode: corpus.FrameAll, Limit: 3}, ago(40*day - time.Second)},
		"refreshed":         {after(recent, 200*day), recent, ago(365 * day)},
		"left for too long": {after(recent, 400*day), recent, ago(-35 * day)},
		"after all":         {after(all, day), recent, ago(730 * day)},
		"after one cut short": {func(h *harness) {
			after(recent, 200*day)(h)
			h.MaxWait = 0
			opened := repository(widget, issue(99, 0, 0)).Threads
			h.server.Edit(func(c *corpus.Corpus) { c.Rooms[0].Threads = append(c.Rooms[0].Threads, opened...) })
			h.failWhen(github.RateLimited, "states:[CLOSED")
			h.fetchIncomplete("rate limit")
			h.server.Inject(nil)
			h.pass(time.Hour)
		}, recent, ago(370*day - time.Second)},
		"with an old one moved in, and unreached": {func(h *harness) {
			after(recent, day)(h)
			moved := repository(widget, issue(99, 45*day, 0)).Threads
			h.server.Edit(func(c *corpus.Corpus) { c.Rooms[0].Threads = append(c.Rooms[0].Threads, moved...) })
			h.failWhen(github.Timeout, `":99`)
		}, recent, ago(45*day - time.Second)},
		"then only the top":  {after(recent, day), top, 0},
		"with one unreached": {func(h *harness) { h.failWhen(github.Timeout, `":60`) }, recent, ago(140*day - time.Second)},
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, steady())
			if test.before != nil {
				test.before(h)
			}
			h.Frame = test.frame
			if _, err := h.try(t.Context()); err != nil {
				t.Fatal(err)
			}
			got := h.room(widget).CompleteSince
			if got != test.want {
				t.Errorf("it is whole since %v, want %v", got.UTC(), test.want.UTC())
			}
			saved := h.saved()
			for _, served := range h.served.Rooms[0].Threads {
				if got != 0 && served.Opening().At >= got && findThread(saved, served.ID) == nil {
					t.Errorf("%s is missing", served.ID)
				}
			}
		})
	}
}

func TestAllOfALabelIsNotWholeIfItsListingFailed(t *testing.T) {
	h := start(t, repository(widget, labelled(issue(1, 9*day, 0), "bug"), labelled(thread(corpus.Pull, 2, 9*day, 0), "bug")))
	h.Frame = corpus.Frame{Mode: corpus.FrameAll, Labels: []string{"bug"}}
	h.failWhen(github.Timeout, "pullRequests(")
	h.fetchIncomplete("could not all be listed")
	if room := h.room(widget); room.CompleteSince != room.FetchedAt {
		t.Errorf("it is whole since %v", room.CompleteSince.UTC())
	}
}
