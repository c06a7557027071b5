package walk

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/fetch/internal/batch"
	"github.com/reactions/reactions/internal/source/github/api"
)

const (
	issueEventTypes = "CLOSED_EVENT,REOPENED_EVENT,ASSIGNED_EVENT,LABELED_EVENT,UNLABELED_EVENT,MILESTONED_EVENT,DEMILESTONED_EVENT," +
		"CROSS_REFERENCED_EVENT,MARKED_AS_DUPLICATE_EVENT"
	pullEventTypes = issueEventTypes + ",MERGED_EVENT,READY_FOR_REVIEW_EVENT,CONVERT_TO_DRAFT_EVENT"

	// timelineRows keeps a request under 40 timelines. With 60, GitHub has been
	// seen to drop rows, and to shrink their count to match.
	timelineRows       = 64
	secondAttemptAmong = 20
	// maxEventFailures in a row show that no timeline can be had, so no more points go on them.
	maxEventFailures = 3
)

var eventKinds = map[string]string{
	"ClosedEvent": corpus.EventClosed, "ReopenedEvent": corpus.EventReopened, "MergedEvent": corpus.EventMerged,
	"LabeledEvent": corpus.EventLabeled, "UnlabeledEvent": corpus.EventUnlabeled, "AssignedEvent": corpus.EventAssigned,
	"MilestonedEvent": corpus.EventMilestoned, "DemilestonedEvent": corpus.EventDemilestoned,
	"ReadyForReviewEvent": corpus.EventReady, "ConvertToDraftEvent": corpus.EventDrafted, "CrossReferencedEvent": corpus.EventReferenced,
}

var errNoTimelines = errors.New("timelines keep failing")

// An eventReading is one attempt at a thread's timeline. The timeline is read
// whenever its thread is, since an event need not change the thread's update time.
type eventReading struct {
	w         *walker
	t         *thread
	attempt   int
	events    []corpus.Event
	referrers []referrer
}

func (w *walker) readEvents(t *thread) {
	t.awaitsEvents = true
	if t.old != nil {
		t.head.Events = slices.Clone(t.old.Events) // until they are read
	}
	(&eventReading{w: w, t: t, attempt: 1}).readFrom("")
}

func (r *eventReading) readFrom(cursor string) {
	if r.t.head.Kind == corpus.Pull {
		readTimeline(r, pulls.typeName, pullEventTypes, cursor, func(e *pullEvent) *issueEvent { return &e.issueEvent })
	} else {
		readTimeline(r, issues.typeName, issueEventTypes, cursor, func(e *issueEvent) *issueEvent { return e })
	}
}

func readTimeline[Node any](r *eventReading, typeName, types, cursor string, common func(*Node) *issueEvent) {
	key := fmt.Sprintf("events %s attempt %d after %q", r.t.node, r.attempt, cursor)
	next := inNode(key, r.t.node, typeName, "timelineItems(first:100,after:$after,itemTypes:["+types+"])")
	next = next.With("after", cursorVariable(cursor))
	next.Fixed = batch.Load{Openings: 1, Rows: timelineRows}
	if r.attempt > 1 {
		next.Among = secondAttemptAmong
	}
	next.Abandon = r.w.givenUpOnEvents
	next.Vet = func(p any) error {
		for _, node := range p.(*page[Node]).Nodes {
			if node != nil {
				r.w.hidePrivateLinks(common(node))
			}
		}
		return nil
	}
	read(r.w, r.t, next, func(p *page[Node], err error) {
		if err == nil && p.stuck(cursor) {
			err = errShort
		}
		if err != nil {
			r.fail(err)
			return
		}
		for _, node := range p.Nodes {
			if node != nil {
				r.take(common(node))
			}
		}
		if p.PageInfo.HasNextPage {
			r.readFrom(p.PageInfo.EndCursor)
		} else {
			r.finish()
		}
	})
}

func (w *walker) givenUpOnEvents() error {
	if w.eventFailures >= maxEventFailures {
		return errNoTimelines
	}
	return nil
}

// hidePrivateLinks empties an event that comes from a private repository, whose actor is as private as its address.
func (w *walker) hidePrivateLinks(e *issueEvent) {
	for _, other := range []*threadLink{e.Referenced.Source, e.Marked.Duplicate} {
		if other == nil {
			continue
		}
		if w.hideIfPrivate(&other.Issue); other.Issue.URL == "" {
			*e = issueEvent{}
		}
	}
}

func (r *eventReading) take(e *issueEvent) {
	r.noteReferrer(e.Marked.Duplicate)
	r.noteReferrer(e.Referenced.Source)
	event := corpus.Event{Kind: eventKinds[e.Kind], At: corpus.TimeOf(e.Deed.CreatedAt)}
	event.User, _ = e.Deed.Actor.name()
	switch event.Kind {
	case "":
		return
	case corpus.EventLabeled, corpus.EventUnlabeled:
		event.Value = e.Labeled.Label.Name
	case corpus.EventMilestoned, corpus.EventDemilestoned:
		event.Value = e.Milestoned.MilestoneTitle
	case corpus.EventReferenced:
		at, ok := e.Referenced.Source.place()
		if !ok {
			return
		}
		event.Value = idOf(at.Repo, at.Number)
	}
	r.events = append(r.events, event)
}

func (l *threadLink) place() (api.Place, bool) {
	if l == nil {
		return api.Place{}, false
	}
	return api.PlaceOf(l.Issue.URL)
}

// noteReferrer keeps a thread that could be a duplicate of this one. A pull
// request that refers to an issue is an attempt to resolve it.
func (r *eventReading) noteReferrer(l *threadLink) {
	switch at, ok := l.place(); {
	case !ok || !strings.EqualFold(at.Repo, r.w.Repo.Name):
	case l.Kind == issues.typeName:
		r.referrers = append(r.referrers, referrer{at.Number, corpus.Issue})
	case r.t.head.Kind == corpus.Pull:
		r.referrers = append(r.referrers, referrer{at.Number, corpus.Pull})
	}
}

// looksShort sets the events against what the thread itself shows, and against the earlier reading.
func (r *eventReading) looksShort() bool {
	head := &r.t.head
	lacks := func(kind, value string) bool {
		return !slices.ContainsFunc(r.events, func(e corpus.Event) bool { return e.Kind == kind && e.Value == value })
	}
	return len(r.events) < len(head.Events) ||
		(head.ClosedAt != 0 && lacks(corpus.EventClosed, "") && lacks(corpus.EventMerged, "")) ||
		slices.ContainsFunc(head.Labels, func(label string) bool { return lacks(corpus.EventLabeled, label) })
}

func (r *eventReading) finish() {
	if r.attempt == 1 && r.looksShort() {
		(&eventReading{w: r.w, t: r.t, attempt: 2}).readFrom("")
		return
	}
	// What was done stays done. Only a reference goes, with the thread that made it.
	for _, known := range r.t.head.Events {
		same := func(e corpus.Event) bool { return e.Kind == known.Kind && e.At == known.At }
		if known.Kind != corpus.EventReferenced && !slices.ContainsFunc(r.events, same) {
			r.events = append(r.events, known)
		}
	}
	r.t.head.Events = r.events
	r.t.referrers = r.referrers
	r.t.awaitsEvents = false
	r.w.eventFailures = 0
}

// fail leaves the thread its earlier events. Its messages and reactions are good without them.
func (r *eventReading) fail(cause error) {
	r.t.awaitsEvents = false
	r.w.eventFailures++
	if r.w.eventless++; r.w.eventless == 1 {
		r.w.eventlessCause = cause
	}
}
