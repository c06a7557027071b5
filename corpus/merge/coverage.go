package merge

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

// This file works out what time two sources of one room cover between them.

// beforeRecording is the reason of the gap between a source and a later capture.
const beforeRecording = "before_recording"

// joinGaps returns the gaps of both rooms, as they stand once the two are one.
func joinGaps(older, newer *corpus.Room) []corpus.Gap {
	gaps := append(readThrough(older, newer), readThrough(newer, older)...)
	// Replies may have come after the older source ended and before the recorder
	// began, and their absence must not pass for silence.
	if newer.Frame.Mode == corpus.FrameCapture && len(older.Threads) > 0 {
		if start := recordingStart(newer); older.FetchedAt < start {
			gaps = append(gaps, corpus.Gap{Start: older.FetchedAt, End: start, Reason: beforeRecording})
		}
	}
	return reconcile.ByKey(gaps, func(g *corpus.Gap) string { return g.Start.UTC().String() + g.Reason }, unionGaps)
}

func unionGaps(older, newer corpus.Gap) corpus.Gap {
	newer.Backfilled = newer.Backfilled || older.Backfilled && older.End >= newer.End
	newer.End = max(newer.End, older.End) // an open gap has none
	return newer
}

// readThrough returns a room's gaps, with those whose messages the other room
// exported marked as backfilled.
func readThrough(room, other *corpus.Room) (gaps []corpus.Gap) {
	var from corpus.Time
	if other.Frame.Mode == corpus.FrameImport && len(other.Gaps) == 0 && !slices.ContainsFunc(other.Threads, lacksReplies) {
		from = firstWholeThread(other)
	}
	for _, g := range room.Gaps {
		g.Backfilled = g.Backfilled || from != 0 && from <= g.Start && cmp.Or(g.End, room.FetchedAt) <= other.FetchedAt
		gaps = append(gaps, g)
	}
	return gaps
}

// lacksReplies spots an export that leaves replies out, as a Discord channel's
// does without the files of its threads.
func lacksReplies(t corpus.Thread) bool { return t.Incomplete && t.Opening() != nil }

// stillLacksReplies reports whether a room lacks replies over a time that the
// other does not span with its own.
func stillLacksReplies(room, other *corpus.Room) bool {
	if !room.RepliesMissing || other.RepliesMissing || len(room.Threads) == 0 {
		return room.RepliesMissing
	}
	from := firstWholeThread(other)
	earlier := func(t corpus.Thread) bool { return t.Opening() != nil && t.Opening().At < from }
	return from == 0 || slices.ContainsFunc(room.Threads, earlier) || other.FetchedAt < room.NewestEvent()
}

// firstWholeThread returns when the earliest complete thread opened, or 0.
func firstWholeThread(room *corpus.Room) (first corpus.Time) {
	for i := range room.Threads {
		if t := &room.Threads[i]; !t.Incomplete && t.Opening() != nil {
			first = reconcile.Earliest(first, t.Opening().At)
		}
	}
	return first
}

// recordingStart returns the earliest time from which a capture shows that it
// was listening, or had read the history.
func recordingStart(room *corpus.Room) corpus.Time {
	start := reconcile.Earliest(room.FetchedAt, firstWholeThread(room))
	for i := range room.Threads {
		for _, m := range room.Threads[i].Messages {
			if !m.Incomplete {
				start = reconcile.Earliest(start, m.At)
			}
			for _, r := range m.Reactions {
				start = reconcile.Earliest(start, r.At)
			}
		}
	}
	return start
}
