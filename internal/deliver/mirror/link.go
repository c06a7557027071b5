package mirror

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"maunium.net/go/mautrix/id"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/corpus/door"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// A link keeps one Matrix room like one source room.
type link struct {
	*runner
	state   *store.Mirror
	target  id.RoomID
	room    *corpus.Room // in the latest reading
	summary Summary

	connected bool
	unfit     error // why nothing more may be posted in the room
	checked   bool  // this pass has made sure that the room is still fit to post in
	checkedAt time.Time
	answered  bool // the server answered the attempt, if only with an error of its own

	refused    map[string]bool  // by transaction
	barred     map[string]error // the ghosts that could not join, by person
	refusals   int              // in a row
	forgivenAt time.Time
	warned     map[string]bool
}

func newLink(r *runner, room *corpus.Room, state *store.Mirror) *link {
	return &link{
		runner: r, state: state, target: id.RoomID(state.Target), summary: Summary{Room: room.Title(), Target: state.Target},
		refused: map[string]bool{}, barred: map[string]error{}, warned: map[string]bool{},
	}
}

// prepare settles an attempt that was cut short, and redacts what has been deleted or erased.
func (l *link) prepare(ctx context.Context) error {
	found := slices.IndexFunc(l.source.Rooms, func(room corpus.Room) bool { return room.ID == l.state.Room })
	if found < 0 {
		return fatalf("the room is no longer in the corpus")
	}
	l.room = &l.source.Rooms[found]
	l.checked = false
	l.refusals = 0
	if time.Since(l.forgivenAt) >= forgiveAfter && (!l.Once || l.forgivenAt.IsZero()) {
		l.forgivenAt = time.Now()
		clear(l.refused)
		clear(l.barred)
	}
	// A single run with nothing to send makes no request at all.
	if !l.Once || l.state.Account == "" || l.state.Attempt != nil {
		if err := l.connect(ctx); err != nil {
			return err
		}
	}
	if err := l.recover(ctx); err != nil {
		return err
	}
	if err := l.retract(ctx); err != nil {
		return err
	}
	if l.room.Direct {
		return fatalf("it has turned out to be a direct conversation, so it is mirrored no further")
	}
	return l.unfit
}

// A post is a message with its thread.
type post struct {
	*corpus.Message
	thread *corpus.Thread
}

// posts returns the room's messages in order of time.
func (l *link) posts() []post {
	var all []post
	for i := range l.room.Threads {
		thread := &l.room.Threads[i]
		for j := range thread.Messages {
			all = append(all, post{&thread.Messages[j], thread})
		}
	}
	slices.SortStableFunc(all, func(a, b post) int { return cmp.Compare(a.At, b.At) })
	return all
}

// isGone reports whether a message has been deleted or its author erased, either of which
// can leave an empty place, or whether its source now withholds or hides it.
func (l *link) isGone(p post) bool {
	bar := door.Policy{Rooms: map[string]bool{l.room.ID: true}}.Bar(l.room, p.thread, p.Message)
	return bar == door.WithheldThread || bar == door.HiddenText ||
		l.source.Deleted[p.ID] || p.User == corpus.Ghost && p.Text == "" || l.source.Erased[l.person(p.User)]
}

// namesErased reports whether what was sent of a message may name someone who has been erased.
// An edit would leave the name in its history, so it is redacted and sent afresh.
func (l *link) namesErased(p post) bool {
	row := l.state.Messages[p.ID]
	return l.source.Scrubbed[p.ID] && row != nil && row.Content != l.store.Hash(l.body(p))
}

// needsInvitation reports whether the Matrix room must be closed to strangers. Every chat
// room is private, so there only the mark counts; a private repository has no such mark.
func (l *link) needsInvitation() bool {
	return !l.AllowPublic && (l.room.MembersOnly || l.room.Withheld || l.room.Private && l.room.Source == "github")
}

// person returns the hash that stands for someone, or "" if it is not known who.
func (l *link) person(user corpus.Name) string {
	hash, ok := l.source.hashes[user]
	if !ok && user != corpus.Ghost {
		hash = l.store.Hash(user.String())
		l.source.hashes[user] = hash
	}
	return hash
}

// mostVanished is how many messages may leave a corpus file at once, and be taken as deleted.
// More suggests that it is another file, and a redaction cannot be undone.
const mostVanished = 20

func (l *link) retract(ctx context.Context) error {
	gone := map[string]bool{}
	for _, p := range l.posts() {
		gone[p.ID] = l.isGone(p) || l.namesErased(p)
	}
	sent := slices.Sorted(maps.Keys(l.state.Messages))
	// A database says which messages were deleted, but a file just lacks them.
	vanished := slices.DeleteFunc(slices.Clone(sent), func(message string) bool {
		_, present := gone[message]
		return present || l.state.Messages[message].Event == "" || !l.source.imported[l.room.ID]
	})
	if len(vanished) > mostVanished {
		l.warnOnce("the corpus lacks many messages that were mirrored, so none is taken as deleted", "messages", len(vanished))
		vanished = nil
	}
	for _, message := range sent {
		row := l.state.Messages[message]
		whole := gone[message] || l.source.Deleted[message] || l.source.Erased[row.Person] || slices.Contains(vanished, message)
		if err := l.redactReactions(ctx, message, func(key store.ReactionKey) bool { return whole || l.source.Erased[key.Person] }); err != nil {
			return err
		}
		if whole {
			if err := l.redactMessage(ctx, message); err != nil {
				return err
			}
		}
	}
	return l.dismissErased(ctx)
}

// redactMessage takes the edits first, since each holds the whole text.
func (l *link) redactMessage(ctx context.Context, message string) error {
	row := l.state.Messages[message]
	for _, edit := range row.Edits {
		attempt := store.Attempt{Step: store.RedactEdit, Message: message, Person: row.Person, Redacts: edit}
		if err := l.do(ctx, request{Attempt: attempt}); err != nil {
			return err
		}
	}
	if row.Event == "" || len(row.Edits) > 0 {
		return nil
	}
	return l.do(ctx, request{Attempt: store.Attempt{Step: store.RedactMessage, Message: message, Person: row.Person, Redacts: row.Event}})
}

// carry sends what is new or has changed.
func (l *link) carry(ctx context.Context) error {
	l.summary.Unknown = 0
	for _, p := range l.posts() {
		if l.isGone(p) || l.source.Awaited[p.ID] {
			continue
		}
		if err := l.carryMessage(ctx, p); err != nil {
			return err
		}
		if err := l.carryReactions(ctx, p.Message); err != nil {
			return err
		}
	}
	return l.renameGhosts(ctx)
}

func (l *link) warnOnce(message, key string, value any) {
	if subject := message + fmt.Sprint(value); !l.warned[subject] {
		l.warned[subject] = true
		l.Log.Warn(message, "room", l.summary.Room, key, value)
	}
}
