package store

import (
	"context"
	"slices"
	"time"
)

// An ActKind is something that can happen to a message's reactions.
type ActKind string

// The kinds of act.
const (
	Add    ActKind = "add"
	Remove ActKind = "remove"
	Clear  ActKind = "clear" // everyone's reactions with the emoji, or with any if there is none
	seen   ActKind = "seen"  // history listed it
)

// An Emoji is as the platform spells it. Two skin tones are two reactions there,
// and removing one leaves the other, so names are folded only on reading.
type Emoji struct {
	Key  string // what identifies it
	Name string // "" where the platform has forgotten it
}

// An Act is one event about the reactions on a message.
type Act struct {
	Message  Ref
	Kind     ActKind
	User     string
	Emoji    Emoji
	At       Time
	Timed    bool   // if false, it happened at some time up to At
	Delivery string // the same on each redelivery; "" if there is no such id
}

func (a Act) apply(t *tx) {
	if t.isErased(a.User) {
		return
	}
	a.Message.apply(t)
	t.wantPerson(a.User)
	t.exec(`INSERT OR IGNORE INTO acts (room, message, kind, user, emoji, name, at, timed, delivery)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, ''))`,
		a.Message.Room, a.Message.ID, a.Kind, a.User, a.Emoji.Key, a.Emoji.Name, a.At, a.Timed, a.Delivery)
	if a.Kind == Clear {
		t.exec(`DELETE FROM unlisted WHERE room = ? AND message = ? AND ?3 IN ('', emoji)`, a.Message.Room, a.Message.ID, a.Emoji.Key)
	}
}

const (
	selectActs = `SELECT message, kind, user, emoji, name, at, timed FROM acts `
	// One instant can hold an add and its removal, but hardly the reverse.
	actOrder = ` at, kind IN ('remove', 'clear'), rowid`
)

func actFields(a *Act) []any {
	return []any{&a.Message.ID, &a.Kind, &a.User, &a.Emoji.Key, &a.Emoji.Name, &a.At, &a.Timed}
}

// A reaction is what a run of acts comes to.
type reaction struct {
	user      string
	emoji     Emoji
	at        Time // zero if untimed
	listedAt  Time // set if only history vouches for it
	removedAt Time
}

// listingLag is how stale a listing may look: it is stamped by our clock, and
// Slack stamps events by its own, to the second.
const listingLag = 5 * time.Second

// settle plays one message's acts, in order of time, into its reactions.
func settle(acts []Act) []reaction {
	type key struct{ user, emoji string }
	var all []reaction
	latest := make(map[key]int, len(acts))
	for _, a := range acts {
		if a.Kind == Clear {
			for i := range all {
				if r := &all[i]; r.removedAt == 0 && (a.Emoji.Key == "" || a.Emoji.Key == r.emoji.Key) {
					r.removedAt = a.At
				}
			}
			continue
		}
		next := reaction{user: a.User, emoji: a.Emoji}
		switch {
		case a.Kind == Remove:
			// Its add was never seen. The removal is kept, as an export may hold the add.
			next.removedAt = a.At
		case a.Kind == seen:
			next.listedAt = a.At
		case a.Timed:
			next.at = a.At
		}
		if i, ok := latest[key{a.User, a.Emoji.Key}]; !ok || !all[i].absorb(a) {
			latest[key{a.User, a.Emoji.Key}] = len(all)
			all = append(all, next)
		}
	}
	return all
}

// absorb applies a later act by the same person with the same emoji. It reports
// false if the act makes a new reaction.
func (r *reaction) absorb(a Act) bool {
	switch {
	case r.removedAt != 0:
		return a.Kind == Remove || a.Kind == seen && a.At.Sub(r.removedAt) < listingLag
	case a.Kind == Remove:
		r.removedAt = a.At
	case a.Kind == Add && a.Timed && r.listedAt != 0:
		r.at = a.At
		r.listedAt = 0
	}
	return true
}

// A Tally is what history says of one emoji on a message.
type Tally struct {
	Emoji Emoji
	Count int
	Users []string // may be fewer than Count
}

// reconcile adds what a listing knows and the store does not. A listing can
// take back what an earlier listing gave, and what may have been removed during a gap.
func (t *tx) reconcile(message Ref, tallies []Tally, at Time) {
	standing := map[string]map[string]reaction{} // by emoji and person
	for _, r := range settle(list(t, actFields, selectActs+`WHERE room = ? AND message = ? ORDER BY`+actOrder, message.Room, message.ID)) {
		if r.removedAt == 0 {
			if standing[r.emoji.Key] == nil {
				standing[r.emoji.Key] = map[string]reaction{}
			}
			standing[r.emoji.Key][r.user] = r
		}
	}
	t.exec(`DELETE FROM unlisted WHERE room = ? AND message = ?`, message.Room, message.ID)
	for _, tally := range tallies {
		unconfirmed := standing[tally.Emoji.Key]
		for _, user := range tally.Users {
			if _, known := unconfirmed[user]; !known {
				Act{Message: message, Kind: seen, User: user, Emoji: tally.Emoji, At: at}.apply(t)
			}
			delete(unconfirmed, user)
		}
		if unnamed := tally.Count - len(tally.Users); unnamed > 0 {
			delete(standing, tally.Emoji.Key) // they may be among the unnamed
			if unnamed -= len(unconfirmed); unnamed > 0 {
				t.exec(`INSERT OR REPLACE INTO unlisted VALUES (?, ?, ?, ?, ?)`,
					message.Room, message.ID, tally.Emoji.Key, tally.Emoji.Name, unnamed)
			}
		}
	}
	for _, unconfirmed := range standing {
		for _, r := range unconfirmed {
			missed := r.at != 0 && r.at.Add(listingLag) < at && t.get(`SELECT 1 FROM gaps
				WHERE room = ? AND start_at < ? AND (end_at = 0 OR end_at > ?) LIMIT 1`, []any{message.Room, at, r.at}, new(int))
			if missed || r.listedAt != 0 && r.listedAt < at {
				Act{Message: message, Kind: Remove, User: r.user, Emoji: r.emoji, At: at}.apply(t)
			}
		}
	}
}

// Purge forgets the reactions that were removed, and those whose message was
// deleted, before the given time.
func (s *Store) Purge(ctx context.Context, before Time) error {
	return s.write(ctx, func(t *tx) {
		rows := list(t, column[int64], `SELECT a.rowid FROM acts AS r CROSS JOIN acts AS a USING (room, message)
			WHERE r.kind IN ('remove', 'clear') AND r.at < ?1 AND a.at <= r.at
			AND r.user IN ('', a.user) AND r.emoji IN ('', a.emoji)
			UNION ALL SELECT a.rowid FROM messages AS m CROSS JOIN acts AS a ON a.room = m.room AND a.message = m.id
			WHERE m.state = 'deleted' AND m.changed_at < ?1`, before)
		slices.Sort(rows)
		for _, row := range slices.Compact(rows) {
			t.exec(`DELETE FROM acts WHERE rowid = ?`, row)
		}
	})
}
