package github

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reactions/reactions/corpus"
)

var eventTypes = map[string]string{
	corpus.EventClosed: "ClosedEvent", corpus.EventReopened: "ReopenedEvent", corpus.EventMerged: "MergedEvent",
	corpus.EventLabeled: "LabeledEvent", corpus.EventUnlabeled: "UnlabeledEvent", corpus.EventAssigned: "AssignedEvent",
	corpus.EventMilestoned: "MilestonedEvent", corpus.EventDemilestoned: "DemilestonedEvent",
	corpus.EventReady: "ReadyForReviewEvent", corpus.EventDrafted: "ConvertToDraftEvent", corpus.EventReferenced: "CrossReferencedEvent",
}

type timelineItem struct {
	corpus.Event
	typeName string
	other    *post // the thread that refers to this one, or duplicates it
	place    int
}

func (i timelineItem) key() string { return strconv.Itoa(i.place) }

var wordStart = regexp.MustCompile(`\B[A-Z]`)

// itemType spells a type as the itemTypes argument does.
var itemType = func() map[string]string {
	spelled := map[string]string{"LockedEvent": "LOCKED_EVENT", "MarkedAsDuplicateEvent": "MARKED_AS_DUPLICATE_EVENT"}
	for _, name := range eventTypes {
		spelled[name] = strings.ToUpper(wordStart.ReplaceAllString(name, "_$0"))
	}
	return spelled
}()

// timeline serves a thread's events, its locking, and the marking of each thread
// whose DuplicateOf names it. A reference from a thread that is not served is left
// out, as GitHub leaves out one that the token cannot see.
func (e *execution) timeline(p *post, args arguments) *object {
	e.linkDuplicates()
	var items []timelineItem
	for _, event := range p.thread.Events {
		item := timelineItem{Event: event, typeName: eventTypes[event.Kind]}
		if event.Kind == corpus.EventReferenced {
			if item.other = e.threadWithID(event.Value); item.other == nil {
				continue
			}
		}
		items = append(items, item)
	}
	if p.thread.LockedAt != 0 {
		items = append(items, timelineItem{Event: corpus.Event{At: p.thread.LockedAt}, typeName: "LockedEvent"})
	}
	for _, twin := range p.duplicates {
		items = append(items, timelineItem{Event: corpus.Event{At: twin.updatedAt}, typeName: "MarkedAsDuplicateEvent", other: twin})
	}
	wanted := args.strings("itemTypes")
	items = slices.DeleteFunc(items, func(i timelineItem) bool { return !slices.Contains(wanted, itemType[i.typeName]) })
	slices.SortStableFunc(items, func(a, b timelineItem) int { return cmp.Compare(a.At, b.At) })
	if most := e.quirks.MaxTimelines; most > 0 && e.query.timelines > most {
		items = items[:max(0, len(items)-1)]
	}
	for i := range items {
		items[i].place = i
	}
	return connection(p.typeName+"TimelineItemsConnection", items, args, func(i timelineItem) *object {
		return record(i.typeName, fields{
			"createdAt": stamp(i.At), "actor": actor(i.User, false), "label": record("Label", fields{"name": i.Value}),
			"milestoneTitle": i.Value, "source": e.post(i.other), "duplicate": e.post(i.other),
		})
	})
}

func (e *execution) linkDuplicates() {
	if e.index.linked {
		return
	}
	e.index.linked = true
	for _, r := range e.index.repos {
		for _, t := range r.threads {
			if original := e.threadWithID(t.thread.DuplicateOf); original != nil {
				original.duplicates = append(original.duplicates, t)
			}
		}
	}
}
