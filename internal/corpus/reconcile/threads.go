package reconcile

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/reactions/reactions/corpus"
)

// Threads combines the threads of one room that share an id, and within each
// the messages that share one. Later entries are the newer. The result takes
// over the argument's memory.
func Threads(threads []corpus.Thread) []corpus.Thread {
	threads = ByKey(threads, func(t *corpus.Thread) string { return t.ID }, unionThreads)
	for i := range threads {
		threads[i].Messages = ByKey(threads[i].Messages, func(m *corpus.Message) string { return m.ID }, Message)
	}
	return threads
}

func unionThreads(older, newer corpus.Thread) corpus.Thread {
	// A chat source is incomplete for lack of the past, which a complete reading
	// supplies. A fetch that was cut short lacks the latest replies instead.
	if newer.Kind == "" || newer.Kind == corpus.Chat {
		newer.Incomplete = newer.Incomplete && older.Incomplete
	}
	newer.Kind = cmp.Or(newer.Kind, older.Kind)
	newer.Title = cmp.Or(newer.Title, older.Title)
	newer.URL = cmp.Or(newer.URL, older.URL)
	if newer.State == "" {
		inherit(&older, &newer) // a source that knows no state knows no details either
	}
	if newer.Locked {
		newer.LockedAt = cmp.Or(newer.LockedAt, older.LockedAt)
	}
	if newer.Answered {
		newer.AnsweredAt = cmp.Or(newer.AnsweredAt, older.AnsweredAt)
	}
	newer.FormerIDs = IDs(older.FormerIDs, newer.FormerIDs)
	newer.Events = unionEvents(older.Events, newer.Events)
	newer.Messages = append(older.Messages, newer.Messages...)
	return newer
}

// unionEvents keeps the older reading's events too, since not every source tells of them.
func unionEvents(older, newer []corpus.Event) []corpus.Event {
	if len(older) == 0 {
		return newer
	}
	// An account may have been renamed or deleted between the readings.
	key := func(e *corpus.Event) string { return e.Kind + " " + strconv.FormatInt(int64(e.At), 10) + " " + e.Value }
	return ByKey(slices.Concat(older, newer), key, func(_, newer corpus.Event) corpus.Event { return newer })
}

// Inherit fills in each newer thread from the older one with its id.
func Inherit(older, newer []corpus.Thread) {
	byID := make(map[string]*corpus.Thread, len(older))
	for i := range older {
		byID[older[i].ID] = &older[i]
	}
	for i := range newer {
		if before := byID[newer[i].ID]; before != nil {
			inherit(before, &newer[i])
		}
	}
}

// inherit fills in the details that the source of newer does not tell.
func inherit(older, newer *corpus.Thread) {
	newer.State = cmp.Or(newer.State, older.State)
	if newer.State == older.State || newer.Closed() && older.Closed() {
		newer.ClosedAt = cmp.Or(newer.ClosedAt, older.ClosedAt)
		newer.StateReason = cmp.Or(newer.StateReason, older.StateReason)
		newer.DuplicateOf = cmp.Or(newer.DuplicateOf, older.DuplicateOf)
	}
	newer.Answered = newer.Answered || older.Answered
	newer.Locked = newer.Locked || older.Locked
	newer.Withheld = newer.Withheld || older.Withheld
	newer.Draft = newer.Draft || older.Draft && newer.State != "merged"
	newer.Type = cmp.Or(newer.Type, older.Type)
	newer.Category = cmp.Or(newer.Category, older.Category)
	newer.Milestone = cmp.Or(newer.Milestone, older.Milestone)
	newer.Upvotes = cmp.Or(newer.Upvotes, older.Upvotes)
	if len(newer.Labels) == 0 {
		newer.Labels = older.Labels
	}
	if len(newer.Assignees) == 0 {
		newer.Assignees = older.Assignees
	}
}

// ByKey folds items with one key into the place of the first.
func ByKey[T any](items []T, key func(*T) string, union func(older, newer T) T) []T {
	index := make(map[string]int, len(items))
	out := items[:0]
	for i := range items {
		if at, ok := index[key(&items[i])]; ok {
			out[at] = union(out[at], items[i])
			continue
		}
		index[key(&items[i])] = len(out)
		out = append(out, items[i])
	}
	return out
}

// IDs returns those in either list, each once.
func IDs(older, newer []string) []string {
	return ByKey(slices.Concat(older, newer), func(id *string) string { return *id }, func(id, _ string) string { return id })
}
