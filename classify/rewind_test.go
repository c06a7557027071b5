package classify_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

func TestAsOfUndoesEvents(t *testing.T) {
	on := func(days float64, kind, value string) corpus.Event { return event(kind, "owner", days*day, value) }
	thread := did(pull("1"),
		on(1, corpus.EventLabeled, "triage"), on(2, corpus.EventReady, ""), on(2, corpus.EventMilestoned, "v1"),
		on(3, corpus.EventClosed, ""), on(4, corpus.EventReopened, ""),
		on(5, corpus.EventUnlabeled, "triage"), on(5, corpus.EventLabeled, "bug"), on(5, corpus.EventAssigned, ""),
		on(6, corpus.EventMilestoned, "v2"), on(6, corpus.EventDemilestoned, "v1"),
		on(7, corpus.EventDrafted, ""), on(8, corpus.EventReady, ""), on(9, corpus.EventMerged, ""), on(9.2, corpus.EventClosed, ""))
	thread.State, thread.ClosedAt, thread.Locked = "merged", after(9*day), true
	thread.Labels, thread.Milestone, thread.Assignees = []string{"bug"}, "v2", []string{"owner"}
	c := &corpus.Corpus{Rooms: []corpus.Room{room(thread)}}
	for days, want := range []string{
		"open [] draft", "open [triage] draft", "open [triage] v1", "closed on day 3 [triage] v1", "open [triage] v1",
		"open [bug] v1 assigned", "open [bug] v2 assigned", "open [bug] v2 draft assigned", "open [bug] v2 assigned",
		"merged on day 9 [bug] v2 assigned locked",
	} {
		opts := classify.DefaultOptions()
		opts.AsOf = after((float64(days) + 0.1) * day)
		then := analyze(t, c, opts).Rooms[0].Threads[0]
		got := then.State
		add := func(holds bool, text ...any) {
			if holds {
				got += " " + fmt.Sprint(text...)
			}
		}
		add(then.ClosedAt != 0, "on day ", then.ClosedAt.Since(posted)/day)
		add(true, then.Labels)
		add(then.Milestone != "", then.Milestone)
		add(then.Draft, "draft")
		add(len(then.Assignees) > 0, "assigned")
		add(then.Locked, "locked")
		if got != want {
			t.Errorf("on day %d: got %q, want %q", days, got, want)
		}
	}
	if labels := c.Rooms[0].Threads[0].Labels; !slices.Equal(labels, []string{"bug"}) {
		t.Errorf("the corpus's labels became %q", labels)
	}
}
