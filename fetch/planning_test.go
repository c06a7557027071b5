package fetch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

func closedAs(reason string, t corpus.Thread) corpus.Thread {
	t.State = "closed"
	t.StateReason = reason
	return t
}

func by(login, role, text string, m corpus.Message) corpus.Message {
	m.User = corpus.NameOf(login)
	m.Role = role
	m.Text = text
	return m
}

// planned has every field that planning uses, on threads that have long been quiet.
func planned() corpus.Room {
	bug := issue(1, 300*day, 2)
	bug.Type = "Bug"
	bug.Milestone = "v2"
	bug.Assignees = []string{"ada", "bo"}
	twin := closedAs(corpus.Duplicate, issue(2, 290*day, 1))
	twin.DuplicateOf = widget + "#1"
	draft := thread(corpus.Pull, 5, 260*day, 0)
	draft.Draft = true
	draft.Milestone = "v3"
	draft.Assignees = []string{"bo"}
	question := closedAs(corpus.Completed, thread(corpus.Discussion, 6, 250*day, 1))
	question.Category = "Q&A"
	question.Answered = true
	question.AnsweredAt = ago(249 * day)
	return repository(widget, bug, twin, closedAs(corpus.NotPlanned, issue(3, 280*day, 1)), closedAs(corpus.Completed, issue(4, 270*day, 1)),
		draft, question, release("v1.0", 240*day, 130), release("cli/v1#2", 230*day, 0))
}

func TestFetchesWhatPlanningNeeds(t *testing.T) {
	h := start(t, planned())
	h.Frame = corpus.Frame{}
	h.fetch()
	h.wantServed()

	h.pass(day)
	h.server.Edit(func(c *corpus.Corpus) {
		findThread(c, widget+"#1").Assignees = nil
		reopened := findThread(c, widget+"#2")
		reopened.State = "open"
		reopened.StateReason = ""
		reopened.DuplicateOf = ""
	})
	h.fetch()
	h.wantServed()
}

func TestOlderEnterpriseServers(t *testing.T) {
	for version, test := range map[string]struct {
		lacks []string
		want  string // the type of #1, and the reason and original of #2
	}{
		"3.19": {[]string{github.DuplicateArgument}, "Bug duplicate acme/widget#1"},
		"3.17": {[]string{"Issue.duplicateOf"}, "Bug duplicate "},
		"3.16": {[]string{"Issue.duplicateOf", "Issue.issueType", github.DuplicateArgument}, " not_planned "},
		"none": {[]string{"Issue.duplicateOf", "Issue.issueType", "Issue.stateReason", "Discussion.stateReason"}, "  "},
	} {
		t.Run(version, func(t *testing.T) {
			h := start(t, planned())
			h.server.Lack(test.lacks...)
			h.APIURL = h.server.URL + "/api/v3"
			h.fetch()
			c := h.saved()
			bug := findThread(c, widget+"#1")
			twin := findThread(c, widget+"#2")
			if got := bug.Type + " " + twin.StateReason + " " + twin.DuplicateOf; got != test.want || bug.Milestone != "v2" {
				t.Errorf("got %q and the milestone %q, want %q", got, bug.Milestone, test.want)
			}
		})
	}
}

func TestAMaintainersWordMarksADuplicate(t *testing.T) {
	says := func(login, role string) corpus.Message {
		return by(login, role, "Duplicate of #1", message("comment", 1, 0))
	}
	fixedLater := closedAs(corpus.Completed, issue(6, 90*day, 0, says("ada", "member")))
	fixedLater.ClosedAt = ago(day)
	h := start(t, repository(widget,
		closed(issue(1, 9*day, 0, says("ada", "member"))),
		closedAs(corpus.NotPlanned, issue(2, 9*day, 0, says("ada", "member"))),
		closed(issue(3, 9*day, 0, says("Listed", "none"))),
		closed(issue(4, 9*day, 0, says("passerby", "none"))),
		issue(5, 9*day, 0, says("ada", "member")),
		fixedLater,
	))
	h.Maintainers = []string{"listed"}
	h.fetch()
	for _, got := range h.saved().Rooms[0].Threads {
		want := got.ID == widget+"#2" || got.ID == widget+"#3"
		if (got.DuplicateOf == widget+"#1") != want || (got.StateReason == corpus.Duplicate) != want {
			t.Errorf("%s is closed as %q, of %q", got.ID, got.StateReason, got.DuplicateOf)
		}
	}
}

func TestDuplicateFollowsItsOriginalAndNamesNothingPrivate(t *testing.T) {
	marked := closed(issue(2, 9*day, 0, by("ada", "owner", "Duplicate of #1", message("comment", 1, 0))))
	ofSecret := closedAs(corpus.Duplicate, issue(3, 9*day, 0))
	ofSecret.DuplicateOf = "acme/secret#1"
	secret := repository("acme/secret", issue(1, day, 0))
	secret.Private = true
	h := start(t, repository(widget, issue(1, 9*day, 1), marked, ofSecret), repository("acme/zebra"), secret)
	h.fetch()
	h.server.Transfer(widget, 1, "acme/zebra", 9)
	h.fetch()
	if got := findThread(h.saved(), widget+"#2").DuplicateOf; got != "acme/zebra#9" || strings.Contains(h.bytes(), "secret") {
		t.Errorf("#2 duplicates %q, in\n%s", got, h.bytes())
	}
}

func TestReleases(t *testing.T) {
	threads := []corpus.Thread{labelled(issue(1, day, 1), "bug")}
	for n := range 103 {
		threads = append(threads, release(fmt.Sprint("v", n), time.Duration(200-n)*day, 1))
	}
	threads[103].Draft = true
	h := start(t, repository(widget, threads...))
	wantReleases := func(want int) {
		t.Helper()
		if h.fetch(); strings.Count(h.bytes(), `"kind":"release"`) != want {
			t.Errorf("with %+v: %d releases, want %d", h.Frame, strings.Count(h.bytes(), `"kind":"release"`), want)
		}
	}
	for _, h.Frame = range []corpus.Frame{{Mode: corpus.FrameTop, Top: 5}, {Mode: corpus.FrameAll, Labels: []string{"bug"}}} {
		wantReleases(0)
	}
	h.Frame = corpus.Frame{Mode: corpus.FrameRecent}
	wantReleases(100)
	h.Frame = all
	wantReleases(102)

	// Those that are held are refreshed whatever the frame.
	h.Frame = corpus.Frame{Mode: corpus.FrameTop, Top: 5}
	h.server.Edit(func(c *corpus.Corpus) {
		room := &c.Rooms[0]
		withdraw(&room.Threads[1].Messages[0], 0)
		room.Threads[2] = repository(widget, release("v1", time.Hour, 0)).Threads[0] // released again
		room.Threads = slices.Delete(room.Threads, 3, 4)
	})
	if wantReleases(101); len(h.removals()) != 1 {
		t.Errorf("the removals are %v, want the one on v0", h.removals())
	}
}

func TestTokenThatCannotReadReleasesStillWorks(t *testing.T) {
	h := start(t, planned())
	h.server.RefuseReleases()
	h.fetch()
	h.wantNote("its releases were not read")
	h.wantThreads("1 2 3 4 5 6")
}

// asReleased strips what the first release of the program did not store.
func asReleased(room corpus.Room) corpus.Room {
	room.Frame = corpus.Frame{Mode: corpus.FrameRecent, Limit: 500, Limited: true}
	room.Threads = slices.DeleteFunc(room.Threads, func(t corpus.Thread) bool { return t.Kind == corpus.Release })
	for i, t := range room.Threads {
		room.Threads[i] = corpus.Thread{ID: t.ID, Kind: t.Kind, Title: t.Title, URL: t.URL, State: t.State, Messages: t.Messages}
	}
	return room
}

func TestReleasedCorpusGainsTheFieldsEvenWhereThreadsRest(t *testing.T) {
	h := start(t, planned())
	old := asReleased(planned())
	// So many messages that the quiet threads would take turns. GitHub has since deleted them.
	for n := range 40_000 {
		old.Threads[0].Messages = append(old.Threads[0].Messages, corpus.Message{ID: fmt.Sprint(widget, "#1:c", n), At: ago(200 * day)})
	}
	h.hold(old)
	h.Repos = nil
	h.Frame = corpus.Frame{}
	h.fetch()
	h.wantServed()
	if f := h.saved().Rooms[0].Frame; f.Limit != 0 || f.Limited {
		t.Errorf("the old default limit stays: %+v", f)
	}

	h.Frame = corpus.Frame{Mode: corpus.FrameRecent, Limit: 500}
	h.fetch()
	h.Frame = corpus.Frame{}
	if h.fetch(); h.saved().Rooms[0].Frame.Limit != 500 {
		t.Error("a limit that was chosen has been lifted")
	}
}
func TestMarksARoomWhoseMembersMayBeHidden(t *testing.T) {
	h := start(t, planned())
	h.server.HideMembers()
	if h.fetch(); !h.room(widget).RolesHidden || h.usage.Requests != h.usage.Points+firstQuery-1 {
		t.Errorf("the room is not marked, or %+v has requests about accounts", h.usage)
	}
}
