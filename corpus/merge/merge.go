// Package merge combines corpora without counting anything twice.
package merge

import (
	"cmp"
	"errors"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// Union returns everything in the given corpora, normalized. Where two describe
// one thing, the later fetch describes it, and a room that either calls private
// is private, unless it was only withheld and a later fetch found it public.
// A timed reaction beats an untimed one, a recorded removal holds,
// and nothing is removed for being absent. A message that two sources file under
// different threads joins those threads. An export backfills the gaps that it
// spans, and the time between one and a later capture is a gap. A room that was
// renamed, or a thread that was moved, is kept once, under its latest id.
//
// The arguments must be normalized, and the result takes over their memory.
// Simulated and real data do not combine.
func Union(corpora ...*corpus.Corpus) (*corpus.Corpus, error) {
	if len(corpora) == 1 {
		return corpora[0], nil
	}
	all := &corpus.Corpus{}
	var rooms []corpus.Room
	for _, c := range corpora {
		if len(c.Rooms) > 0 {
			if len(rooms) > 0 && c.Simulated != all.Simulated {
				return nil, errors.New("simulated and real data cannot be combined; leave the simulated corpus out")
			}
			all.Simulated = c.Simulated
		}
		all.Source = cmp.Or(all.Source, c.Source)
		all.FetchedAt = max(all.FetchedAt, c.FetchedAt)
		rooms = append(rooms, c.Rooms...)
		all.Repairs.AddAll(c.Repairs)
	}
	slices.SortStableFunc(rooms, func(a, b corpus.Room) int { return cmp.Compare(a.FetchedAt, b.FetchedAt) })
	followRenames(rooms)
	all.Rooms = reconcile.ByKey(rooms, func(r *corpus.Room) string { return r.ID }, unionRooms)
	dropMoved(all.Rooms)
	all.Normalize()
	return all, nil
}

func unionRooms(older, newer corpus.Room) corpus.Room {
	newer.Gaps = joinGaps(&older, &newer)
	newer.RepliesMissing = stillLacksReplies(&older, &newer) || stillLacksReplies(&newer, &older)
	if !publicAgain(&older, &newer) {
		newer.Private = newer.Private || older.Private
		newer.Withheld = newer.Withheld || older.Withheld
		newer.WasPublic = newer.WasPublic || older.WasPublic
	}
	newer.Direct = newer.Direct || older.Direct
	newer.MembersOnly = newer.MembersOnly || older.MembersOnly
	newer.Name = cmp.Or(newer.Name, older.Name)
	newer.Source = cmp.Or(newer.Source, older.Source)
	newer.SourceID = cmp.Or(newer.SourceID, older.SourceID)
	newer.FormerIDs = slices.DeleteFunc(reconcile.IDs(older.FormerIDs, newer.FormerIDs), func(id string) bool { return id == newer.ID })
	newer.InlineReplies = newer.InlineReplies || older.InlineReplies
	newer.RolesHidden = newer.RolesHidden || older.RolesHidden
	if !fetched(&newer) {
		reconcile.Inherit(older.Threads, newer.Threads)
	} else {
		dropOverruled(older.Threads, newer.Threads)
	}
	newer.CompleteSince = completeSince(&older, &newer)
	// An export only adds to a room that was fetched or captured.
	unknown := newer.Frame.Mode == "" && newer.Frame.Note == ""
	if unknown || newer.Frame.Mode == corpus.FrameImport && older.Frame.Mode != "" {
		newer.Frame = older.Frame
		newer.Unread = max(newer.Unread, older.Unread)
	}
	threads := slices.Concat(older.Threads, newer.Threads)
	rehome(newer.ID, threads)
	newer.Threads = reconcile.Threads(threads)
	return newer
}

// completeSince joins the spans in which two readings hold every thread. Threads
// may have been opened since a reading, so a later one with no span ends it.
func completeSince(older, newer *corpus.Room) corpus.Time {
	if older.FetchedAt == newer.FetchedAt && newer.CompleteSince == 0 && !reconcile.HoldsEveryThread(newer) {
		return older.CompleteSince
	}
	return reconcile.CompleteSince(older, newer.CompleteSince)
}

// dropOverruled takes from the older threads what a later fetch would have seen if
// it still stood: the hiding of a comment, and a reference from a repository that
// may be private now. A fetch that has no events is from before either was read.
func dropOverruled(older, newer []corpus.Thread) {
	if !slices.ContainsFunc(newer, func(t corpus.Thread) bool { return len(t.Events) > 0 }) {
		return
	}
	reread := map[string]*corpus.Thread{}
	for i := range newer {
		if !newer[i].Incomplete {
			reread[newer[i].ID] = &newer[i]
		}
	}
	for i := range older {
		t, now := &older[i], reread[older[i].ID]
		if now == nil {
			continue
		}
		t.Events = slices.DeleteFunc(t.Events, func(e corpus.Event) bool { return e.Kind == corpus.EventReferenced })
		for j := range t.Messages {
			m := &t.Messages[j]
			if m.Hidden != "" && slices.ContainsFunc(now.Messages, func(again corpus.Message) bool { return again.ID == m.ID }) {
				m.Hidden = ""
			}
		}
	}
}

// fetched reports whether a room was read from a source that tells all of a
// thread's details, so that one which is absent has been taken away.
func fetched(room *corpus.Room) bool {
	return slices.Contains([]string{corpus.FrameRecent, corpus.FrameTop, corpus.FrameAll}, room.Frame.Mode)
}

// publicAgain reports whether a later fetch saw a withheld room, and not
// another that has taken its name.
func publicAgain(older, newer *corpus.Room) bool {
	sameRoom := older.SourceID == "" || older.SourceID == newer.SourceID
	return older.Withheld && sameRoom && fetched(newer) && newer.FetchedAt > older.FetchedAt
}
