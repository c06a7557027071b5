package fetch_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/testkit/standin/github"
)

func withEvents(t corpus.Thread, events ...corpus.Event) corpus.Thread { t.Events = events; return t }

// eventful has every kind of event, a timeline longer than a page, and every kind of message that can be hidden.
func eventful() corpus.Room {
	bug := withEvents(issue(1, 300*day, 1, message("comment", 10, 0)),
		event(corpus.EventAssigned, "ada", 299*day, ""), event(corpus.EventMilestoned, "ghost", 298*day, "v2"),
		event(corpus.EventDemilestoned, "ada", 297*day, "v2"), event(corpus.EventClosed, "stale[bot]", 296*day, ""),
		event(corpus.EventReopened, "ada", 295*day, ""), event(corpus.EventReferenced, "bo", 294*day, widget+"#2"))
	for n := range 120 {
		kind := []string{corpus.EventLabeled, corpus.EventUnlabeled}[n%2]
		bug.Events = append(bug.Events, event(kind, "ada", 290*day-time.Duration(n)*time.Hour, "needs info"))
	}
	pull := withEvents(thread(corpus.Pull, 2, 294*day, 0, message("review", 20, 0), message("review_comment", 21, 0)),
		event(corpus.EventDrafted, "bo", 293*day, ""), event(corpus.EventReady, "bo", 292*day, ""), event(corpus.EventMerged, "ada", 291*day, ""))
	pull.State = "merged"
	pull.ClosedAt = ago(291 * day)
	idea := thread(corpus.Discussion, 3, 200*day, 1, message("comment", 30, 0), replyTo(":c30", message("reply", 31, 0)))
	idea.Upvotes = 12
	return repository(widget, bug, pull, idea)
}

func hideAll(reason string) func(*corpus.Corpus) {
	return func(c *corpus.Corpus) {
		for _, id := range []string{"#1:c10", "#2:v20", "#2:r21", "#3:c30", "#3:c31"} {
			find(c, widget+id).Hidden = reason
		}
	}
}

func TestRefreshSeesWhatChangesNoUpdateTime(t *testing.T) {
	h := start(t, eventful())
	h.Frame = corpus.Frame{}
	for _, change := range []func(*corpus.Corpus){
		func(*corpus.Corpus) {},
		hideAll("off-topic"),
		hideAll(""),
		func(c *corpus.Corpus) {
			findThread(c, widget+"#3").Upvotes++
			bug := findThread(c, widget+"#1")
			bug.Labels = []string{"bug"}
			bug.Events = append(bug.Events, event(corpus.EventLabeled, "ada", 0, "bug"), event(corpus.EventReferenced, "bo", 0, widget+"#2"))
		},
	} {
		h.server.Edit(change)
		h.pass(day)
		h.fetch()
		h.wantServed()
	}
}

func TestOlderCorpusGainsEventsAndHiddenMarksWhereThreadsRest(t *testing.T) {
	h := start(t, eventful())
	h.Frame = corpus.Frame{}
	h.fetch()
	old := h.room(widget)
	old.Frame.Days, old.CompleteSince, old.RolesHidden = 0, 0, true
	for i := range old.Threads {
		old.Threads[i].Events = nil
	}
	// So many messages that the quiet threads would take turns. GitHub has since deleted them.
	for n := range 40_000 {
		old.Threads[0].Messages = append(old.Threads[0].Messages, corpus.Message{ID: fmt.Sprint(widget, "#1:r", n), At: ago(200 * day)})
	}
	h.hold(old)
	h.server.Edit(hideAll("spam"))
	h.fetch()
	h.wantServed()
	if room := h.room(widget); room.Frame.Days != 365 || room.CompleteSince != ago(365*day) || room.RolesHidden {
		t.Errorf("the frame is %+v, and is whole since %v", room.Frame, room.CompleteSince.UTC())
	}
}

func TestTruncatedTimelinesAreReadAgain(t *testing.T) {
	// With the reported limit no request is cut. With a lower one, the loss shows against the labels.
	for most, labels := range map[int][]string{59: nil, 20: {"bug"}} {
		t.Run(fmt.Sprint(most), func(t *testing.T) {
			var threads []corpus.Thread
			for n := 1; n <= 200; n++ {
				threads = append(threads, withEvents(labelled(issue(n, 9*day, 0), labels...), event(corpus.EventLabeled, "ada", day, "bug")))
			}
			h := start(t, repository(widget, threads...))
			h.server.SetQuirks(github.Quirks{MaxTimelines: most})
			h.fetch()
			h.wantServed()
		})
	}
}

func TestFailingTimelinesLoseNoEarlierEvent(t *testing.T) {
	h := start(t, eventful())
	h.fetch()
	h.failWhen(github.Timeout, "CLOSED_EVENT")
	h.fetch()
	h.wantOneNote("the events of 2 threads could not be read")
	h.wantServed()
}

func TestReferenceFromAPrivateRepositoryIsNotStored(t *testing.T) {
	h := withACanary(t, false)
	h.Repos = []string{widget}
	if h.fetch(); len(findThread(h.saved(), widget+"#2").Events) != 1 {
		t.Fatal("the reference from a public repository is missing")
	}
	h.server.Edit(func(c *corpus.Corpus) { c.Rooms[1].Private = true })
	if h.fetch(); strings.Contains(h.bytes(), "canary") || strings.Contains(h.bytes(), `"ada"`) {
		t.Errorf("the corpus is\n%s", h.bytes())
	}
}

func TestServerThatCannotHideReviews(t *testing.T) {
	h := start(t, eventful())
	h.server.Lack("PullRequestReview.isMinimized", "PullRequestReview.minimizedReason")
	h.APIURL = h.server.URL + "/api/v3"
	h.fetch()
	h.wantServed()
}
