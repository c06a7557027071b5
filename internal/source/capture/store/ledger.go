package store

import (
	"context"
	"time"
)

// A Reason says why a stretch cannot be vouched for.
type Reason string

// The reasons for a gap. docs/capture-internals.md explains each.
const (
	ColdStart     Reason = "cold_start"
	Silence       Reason = "watchdog_silence"
	Disconnected  Reason = "disconnected"
	Crash         Reason = "crash"
	CleanShutdown Reason = "clean_shutdown"
	WriteFailed   Reason = "write_failed"
	Dropped       Reason = "dropped_events"
	Suspended     Reason = "suspended"
	NoAccess      Reason = "no_access"
	NotRecorded   Reason = "not_recorded"
	EventsOff     Reason = "events_off"
)

// Each room has a ledger of its own, since rooms come and go. From a room's
// first start its gaps never overlap, and at most the last is open.
const (
	started  = ` first_start != 0 `
	unbroken = ` NOT EXISTS (SELECT 1 FROM gaps WHERE room = rooms.id AND end_at = 0) `
	// Neither a new connection nor a new start ends this kind of gap.
	eventsOff = ` EXISTS (SELECT 1 FROM gaps WHERE room = rooms.id AND end_at = 0 AND reason = '` + string(EventsOff) + `') `
)

// Start enters a recorder's start in the ledger, given the system clock. The
// time for which none ran becomes a closed gap, and a cold start opens. It
// returns the ledger's time, which is later if the clock has been set back.
func (s *Store) Start(ctx context.Context, clock Time, silenceLimit time.Duration) (now Time, err error) {
	err = s.write(ctx, func(t *tx) {
		t.get(`SELECT max(? + clock_lead, (SELECT ifnull(max(watermark), 0) FROM rooms),
			(SELECT ifnull(max(start_at), 0) FROM gaps)) FROM recorder`, []any{clock}, &now)
		t.exec(`UPDATE recorder SET silence_limit = ?, clock_lead = ?`, silenceLimit.Microseconds(), now-clock)
		Lose{Reason: Crash}.apply(t)
		for _, room := range list(t, column[string], `SELECT id FROM rooms WHERE active AND`+started+`AND NOT`+eventsOff) {
			t.closeGap(room, now)
			t.exec(`INSERT INTO gaps (room, start_at, reason) VALUES (?, ?, ?)`, room, now, ColdStart)
		}
	})
	return now, err
}

// Record names the rooms that are recorded from now on.
type Record []Room

func (rooms Record) apply(t *tx) {
	t.exec(`UPDATE rooms SET active = 0`)
	for _, room := range rooms {
		room.apply(t)
		t.exec(`UPDATE rooms SET active = 1 WHERE id = ?`, room.ID)
	}
	t.exec(`UPDATE gaps SET reason = ? WHERE end_at = 0 AND room IN (SELECT id FROM rooms WHERE NOT active)`, NotRecorded)
}

// Lose opens a gap, in each room that has none open.
type Lose struct {
	Reason Reason
	Room   string // "" for every recorded room
	Since  Time   // set if doubt reaches further back than the last proof of life
}

func (l Lose) apply(t *tx) {
	type mark struct {
		room      string
		first, at Time
	}
	for _, m := range list(t, func(m *mark) []any { return []any{&m.room, &m.first, &m.at} },
		`SELECT id, first_start, watermark FROM rooms WHERE active AND ? IN ('', id) AND`+started, l.Room) {
		if l.Since != 0 {
			m.at = max(m.first, min(m.at, l.Since))
		}
		t.openGap(m.room, m.at, l.Reason)
		if l.Reason == NoAccess || l.Reason == EventsOff {
			t.exec(`UPDATE gaps SET reason = ? WHERE room = ? AND end_at = 0 AND reason != ?`, l.Reason, m.room, NoAccess)
		}
	}
}

// openGap covers all time from start onwards, going round the gaps already there.
func (t *tx) openGap(room string, start Time, reason Reason) {
	const insert = `INSERT INTO gaps (room, start_at, end_at, reason) VALUES (?, ?, ?, ?)`
	for _, g := range list(t, gapFields, selectGaps+`WHERE room = ? AND (end_at > ? OR end_at = 0)`+gapOrder, room, start) {
		if g.Start > start {
			t.exec(insert, room, start, g.Start, reason)
		}
		if start = max(start, g.End); g.End == 0 {
			return
		}
	}
	t.exec(insert, room, start, 0, reason)
}

// closeGap ends a room's open gap. One that only continues the gap before it,
// as each of a run of failed starts does, becomes part of that.
func (t *tx) closeGap(room string, end Time) {
	var open Gap
	if !t.get(selectGaps+`WHERE room = ? AND end_at = 0`, []any{room}, gapFields(&open)...) {
		return
	}
	const continued = ` FROM gaps WHERE room = ? AND end_at = ? AND reason = ? AND NOT backfilled`
	start := open.Start
	t.get(`SELECT start_at`+continued+` ORDER BY start_at LIMIT 1`, []any{room, open.Start, open.Reason}, &start)
	t.exec(`DELETE`+continued, room, open.Start, open.Reason)
	t.exec(`UPDATE gaps SET start_at = ?, end_at = ? WHERE room = ? AND end_at = 0`, start, max(end, open.Start), room)
}

// Resume says that events are being received. It closes open gaps, and is the
// first start of a room that has had none.
type Resume struct {
	At Time
	// Room is "" for every recorded room but those that lost their access or their events.
	Room string
}

func (r Resume) apply(t *tx) {
	for _, room := range list(t, column[string], `SELECT id FROM rooms WHERE active AND (id = ?1 OR ?1 = '' AND NOT`+eventsOff+`
		AND NOT EXISTS (SELECT 1 FROM gaps WHERE room = rooms.id AND end_at = 0 AND reason = ?2))`, r.Room, NoAccess) {
		t.closeGap(room, r.At)
		t.exec(`UPDATE rooms SET first_start = iif(`+started+`, first_start, ?1), watermark = max(watermark, ?1) WHERE id = ?2`, r.At, room)
	}
}

// BetweenPolls says that a room's recorder has started again before its next poll was due, and so
// has missed nothing. The watermark stays at the last poll.
type BetweenPolls struct{ Room string }

func (b BetweenPolls) apply(t *tx) {
	t.exec(`DELETE FROM gaps WHERE room = ?1 AND start_at >= (SELECT watermark FROM rooms WHERE id = ?1)`, b.Room)
}

// Heard says that an event has come, which ends the gaps of [EventsOff].
type Heard struct{ At Time }

func (h Heard) apply(t *tx) {
	for _, room := range list(t, column[string], `SELECT id FROM rooms WHERE active AND`+eventsOff) {
		Resume{Room: room, At: h.At}.apply(t)
	}
}

// LastHeard returns the time of the latest stored event, or zero.
func (s *Store) LastHeard(ctx context.Context) (at Time, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(`SELECT max((SELECT ifnull(max(at), 0) FROM messages WHERE live), (SELECT ifnull(max(at), 0) FROM acts WHERE timed))`, nil, &at)
	})
	return at, err
}

// Advance moves the watermark of each room that has no open gap.
type Advance struct {
	To        Time
	ClockLead time.Duration // how far the ledger is ahead of the system clock
}

func (a Advance) apply(t *tx) {
	t.exec(`UPDATE rooms SET watermark = ?1 WHERE active AND watermark < ?1 AND`+started+`AND`+unbroken, a.To)
	t.exec(`UPDATE recorder SET clock_lead = ?1 WHERE clock_lead != ?1`, a.ClockLead.Microseconds())
}
