package store

import "context"

// Progress is how far a backfill of one room has come. Applying it saves it.
type Progress struct {
	Room    string
	Scope   string // tells apart backfills that read different things
	BeganAt Time
	Cursor  string
}

// apply stores only a digest of the scope, which can name people who may be erased later.
func (p Progress) apply(t *tx) {
	t.exec(`INSERT OR REPLACE INTO backfills VALUES (?, ?, ?, ?)`, p.Room, t.store.digest(p.Scope), p.BeganAt, p.Cursor)
	t.exec(`UPDATE rooms SET read_at = max(read_at, ?) WHERE id = ?`, p.BeganAt, p.Room)
}

// Resumed returns the saved progress of the same backfill, or else p.
func (s *Store) Resumed(ctx context.Context, p Progress) (Progress, error) {
	err := s.read(ctx, func(t *tx) {
		t.get(`SELECT began_at, cursor FROM backfills WHERE room = ? AND scope = ?`,
			[]any{p.Room, s.digest(p.Scope)}, &p.BeganAt, &p.Cursor)
	})
	return p, err
}

// Finished ends a backfill.
type Finished struct {
	Progress
	// Whole says that every message and reply from Since on was read, so the gaps
	// between then and the start of the backfill are backfilled.
	Whole bool
	Since Time
}

func (f Finished) apply(t *tx) {
	t.exec(`DELETE FROM backfills WHERE room = ? AND scope = ?`, f.Room, t.store.digest(f.Scope))
	if f.Whole {
		t.exec(`UPDATE gaps SET backfilled = 1 WHERE room = ? AND start_at >= ? AND end_at BETWEEN 1 AND ?`, f.Room, f.Since, f.BeganAt)
	}
}

// TrimLedger keeps only the latest backfilled gaps of a polled room. Nothing is
// missing for them, and a poll from cron would add two with every run.
type TrimLedger struct {
	Room string
	Keep int
}

func (l TrimLedger) apply(t *tx) {
	t.exec(`DELETE FROM gaps WHERE rowid IN (SELECT rowid FROM gaps WHERE room = ? AND backfilled ORDER BY start_at DESC LIMIT -1 OFFSET ?)`,
		l.Room, l.Keep)
}

// RepliesRead says that a thread's replies before At are all stored.
type RepliesRead struct {
	Room, Thread string
	At           Time
}

func (r RepliesRead) apply(t *tx) {
	t.exec(`INSERT INTO threads (room, id, read_at) VALUES (?1, ?2, ?3)
		ON CONFLICT DO UPDATE SET read_at = max(read_at, ?3)`, r.Room, r.Thread, r.At)
}

// Thread reports whether a thread's opening message is stored, and up to when
// its replies have been read.
func (s *Store) Thread(ctx context.Context, room, id string) (stored bool, readAt Time, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(`SELECT EXISTS (SELECT 1 FROM messages WHERE room = ?1 AND id = ?2),
			ifnull((SELECT read_at FROM threads WHERE room = ?1 AND id = ?2), 0)`, []any{room, id}, &stored, &readAt)
	})
	return stored, readAt, err
}

// Oldest returns the time of a room's first stored message, or zero.
func (s *Store) Oldest(ctx context.Context, room string) (oldest Time, err error) {
	err = s.read(ctx, func(t *tx) {
		t.get(`SELECT ifnull(min(at), 0) FROM messages WHERE room = ?`, []any{room}, &oldest)
	})
	return oldest, err
}

// Known lists the messages of a room that stand between two times, oldest first. Each has only its Ref and its thread's ID.
func (s *Store) Known(ctx context.Context, room string, after, before Time) (messages []Message, err error) {
	err = s.read(ctx, func(t *tx) {
		messages = list(t, func(m *Message) []any { return []any{&m.Room, &m.Channel, &m.ID, &m.At, &m.Thread.ID} },
			`SELECT room, channel, id, at, thread FROM messages WHERE room = ? AND state = 'known' AND at > ? AND at < ? ORDER BY at`,
			room, after, before)
	})
	return messages, err
}

// NoText says whether the recorder stores no text, so that a backfill can follow it.
type NoText bool

func (n NoText) apply(t *tx) { t.exec(`UPDATE recorder SET no_text = ?`, bool(n)) }

// NoText returns what the latest recorder said. The store must be open for writing.
func (s *Store) NoText(ctx context.Context) (noText bool, err error) {
	err = s.read(ctx, func(t *tx) { t.get(`SELECT no_text FROM recorder`, nil, &noText) })
	return noText, err
}
