package classify

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// rewind undoes what was done to a thread after a time. It changes no list that the thread shares with the corpus.
func rewind(t *corpus.Thread, asOf corpus.Time) {
	n := len(t.Events)
	for n > 0 && t.Events[n-1].At > asOf {
		n--
	}
	later := t.Events[n:]
	t.Events = t.Events[:n]
	// A lock with no time is taken to have come after the last that happened in the thread.
	wentOn := t.ClosedAt > asOf || (len(t.Messages) > 0 && t.Messages[len(t.Messages)-1].At > asOf)
	if t.LockedAt > asOf || (t.LockedAt == 0 && wentOn) {
		t.Locked, t.LockedAt = false, 0
	}
	if t.AnsweredAt > asOf || (t.AnsweredAt == 0 && mayHaveBeenAnsweredLater(t, asOf)) {
		t.Answered, t.AnsweredAt = false, 0
	}
	rewindState(t, later, asOf)
	if len(later) == 0 {
		return
	}
	rewindLabels(t, later)
	rewindMilestone(t, later)
	if next, changed := firstEvent(later, corpus.EventReady, corpus.EventDrafted); changed {
		t.Draft = next.Kind == corpus.EventReady
	}
	_, wasAssigned := firstEvent(t.Events, corpus.EventAssigned)
	if _, assigned := firstEvent(later, corpus.EventAssigned); assigned && !wasAssigned {
		t.Assignees = nil
	}
}

// rewindState reads the state from the next change to it, so it needs none of the earlier events.
func rewindState(t *corpus.Thread, later []corpus.Event, asOf corpus.Time) {
	next, changed := firstEvent(later, corpus.EventClosed, corpus.EventMerged, corpus.EventReopened)
	if !changed && t.ClosedAt <= asOf {
		return
	}
	t.State, t.ClosedAt, t.StateReason, t.DuplicateOf = "open", 0, "", ""
	// A merge is recorded a moment before the closing that it causes.
	if merge, merged := lastEvent(t.Events, corpus.EventMerged); merged {
		t.State, t.ClosedAt = "merged", merge.At
	} else if next.Kind == corpus.EventReopened {
		closing, _ := lastEvent(t.Events, corpus.EventClosed)
		t.State, t.ClosedAt = "closed", closing.At
	}
}

func rewindLabels(t *corpus.Thread, later []corpus.Event) {
	t.Labels = slices.Clone(t.Labels)
	for _, e := range slices.Backward(later) {
		if e.Kind != corpus.EventLabeled && e.Kind != corpus.EventUnlabeled {
			continue
		}
		t.Labels = slices.DeleteFunc(t.Labels, func(label string) bool { return strings.EqualFold(label, e.Value) })
		if e.Kind == corpus.EventUnlabeled && e.Value != "" {
			t.Labels = append(t.Labels, e.Value)
		}
	}
}

// rewindMilestone allows for a move from one milestone to another, whose two events come in either order.
func rewindMilestone(t *corpus.Thread, later []corpus.Event) {
	next, changed := firstEvent(later, corpus.EventMilestoned, corpus.EventDemilestoned)
	if !changed {
		return
	}
	if left, found := firstEvent(later, corpus.EventDemilestoned); found && left.At == next.At {
		t.Milestone = left.Value
		return
	}
	set, _ := lastEvent(t.Events, corpus.EventMilestoned)
	if left, _ := lastEvent(t.Events, corpus.EventDemilestoned); left.At > set.At {
		set.Value = ""
	}
	t.Milestone = set.Value
}

// mayHaveBeenAnsweredLater is for data that does not say when: no answer can be older than the first reply by someone else.
func mayHaveBeenAnsweredLater(t *corpus.Thread, asOf corpus.Time) bool {
	opening := t.Opening()
	if !t.Answered || opening == nil || t.Messages[len(t.Messages)-1].At <= asOf {
		return false
	}
	return !slices.ContainsFunc(t.Messages, func(m corpus.Message) bool {
		return !m.Root && m.At <= asOf && !corpus.SamePerson(m.User, opening.User)
	})
}

func firstEvent(events []corpus.Event, kinds ...string) (corpus.Event, bool) {
	for _, e := range events {
		if slices.Contains(kinds, e.Kind) {
			return e, true
		}
	}
	return corpus.Event{}, false
}

func lastEvent(events []corpus.Event, kinds ...string) (corpus.Event, bool) {
	for _, e := range slices.Backward(events) {
		if slices.Contains(kinds, e.Kind) {
			return e, true
		}
	}
	return corpus.Event{}, false
}
