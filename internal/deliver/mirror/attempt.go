package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"maunium.net/go/mautrix"
	"maunium.net/go/mautrix/event"
	"maunium.net/go/mautrix/id"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/ctxio"
	"github.com/reactions/reactions/internal/source/capture/store"
)

// A transaction id makes a repeat harmless only while the server remembers it, and
// Dendrite forgets one within the hour, on a restart, and when the client dies in
// mid-request. So each request is also written down before it is made, and each event
// carries its id under this key, by which it is found again in the room.
const marker = "io.github.reactions.reactions.transaction"

// A request is an attempt with what it sends. A redaction has only the attempt.
type request struct {
	store.Attempt
	kind    event.Type
	content object
	user    corpus.Name
	at      corpus.Time // zero for now
}

// transaction names the sender too, since ghosts share a token. The counts tell
// a thing from the same thing before it was redacted or edited.
func (l *link) transaction(a store.Attempt) string {
	var redactions, edits int
	if row := l.state.Messages[a.Message]; row != nil && a.Redacts == "" {
		if redactions = row.Redactions; a.Step == store.SendEdit {
			edits = len(row.Edits)
		}
	}
	return l.store.Hash(fmt.Sprintf("%q %d %d", []string{l.state.Target, string(a.Step), a.Message, a.Person, a.Emoji, a.Content, a.Redacts},
		redactions, edits))
}

// mostRefusals in a row suggest that the fault is the room's, and not each event's.
const mostRefusals = 20

// do makes a request and records its outcome. One that is refused is logged and passed over.
func (l *link) do(ctx context.Context, r request) error {
	if r.Transaction = l.transaction(r.Attempt); l.refused[r.Transaction] {
		return nil
	}
	if time.Since(l.source.readAt) > max(staleAfter, 10*l.source.took) && l.hasChanged(ctx) {
		return errOutdated
	}
	if time.Since(l.checkedAt) > staleAfter { // a backlog can take hours
		l.checked = false
	}
	if err := l.connect(ctx); err != nil {
		return err
	}
	err := l.admit(ctx, r)
	if err == nil {
		err = l.attempt(ctx, r)
	}
	if !isRefusal(err) {
		l.refusals = 0
		return err
	}
	l.refused[r.Transaction] = true
	l.Log.Warn("the homeserver refused an event", "room", l.summary.Room, "step", r.Step, "message", r.Message, "cause", err)
	if l.refusals++; l.refusals < mostRefusals {
		return nil
	}
	if err = fmt.Errorf("%w; check that %s is in %s, and may post and invite there", err, l.state.Account, l.target); l.Once {
		return fatalError{err}
	}
	return err
}

// admit makes sure that the room may be posted in, and that the sender is in it.
func (l *link) admit(ctx context.Context, r request) error {
	if r.Redacts == "" {
		if err := l.checkRoom(ctx); err != nil {
			return err
		}
	}
	return l.summon(ctx, r.Person, r.user)
}

func (l *link) attempt(ctx context.Context, r request) error {
	r.BeganAt = int64(store.TimeOf(time.Now()))
	if err := l.state.Begin(ctx, r.Attempt); err != nil {
		return err
	}
	made, err := l.send(ctx, r)
	l.answered = statusOf(err) != 0
	switch {
	case errors.Is(err, mautrix.MNotFound) && r.Redacts != "":
		err = nil // the server has purged it
	case errors.Is(err, mautrix.RespError{ErrCode: "M_DUPLICATE_ANNOTATION"}):
		made, err = l.findReaction(ctx, r, err)
	case errors.Is(err, mautrix.MForbidden) && l.state.Names[r.Person] != "":
		// The ghost may have been put out, so it tries to join before its next event.
		if err := l.state.SetGhost(ctx, r.Person, ""); err != nil {
			return err
		}
	}
	switch {
	case err == nil:
		return l.confirm(ctx, made)
	case isRefusal(err):
		return cmp.Or(l.state.Abandon(ctx), err)
	}
	return err
}

func (l *link) send(ctx context.Context, r request) (id.EventID, error) {
	sender := l.server.as(l.senderFor(r.Person))
	reply, err := checked(l.submit(ctx, sender, r))
	if err != nil {
		return "", err
	}
	if reply.EventID == "" {
		return "", errors.New("the homeserver's reply names no event")
	}
	return reply.EventID, nil
}

func (l *link) submit(ctx context.Context, sender *mautrix.Client, r request) (*mautrix.RespSendEvent, error) {
	if r.Redacts != "" {
		return sender.RedactEvent(ctx, l.target, id.EventID(r.Redacts), mautrix.ReqRedact{TxnID: r.Transaction})
	}
	extra := mautrix.ReqSendEvent{TransactionID: r.Transaction}
	if l.state.Ghosts && r.at != 0 {
		extra.Timestamp = r.at.UTC().UnixMilli()
	}
	r.content[marker] = r.Transaction
	return sender.SendMessageEvent(ctx, l.target, r.kind, r.content, extra)
}

func (l *link) confirm(ctx context.Context, made id.EventID) error {
	step := l.state.Attempt.Step
	if err := l.state.Confirm(ctx, string(made)); err != nil {
		return err
	}
	l.sent++
	switch step {
	case store.SendMessage:
		l.summary.Messages++
	case store.SendEdit:
		l.summary.Edits++
	case store.SendReaction:
		l.summary.Reactions++
	default:
		l.summary.Redactions++
	}
	return nil
}

// findReaction returns the event that the server says the sender already has, or else the server's error.
func (l *link) findReaction(ctx context.Context, r request, duplicate error) (id.EventID, error) {
	target := id.EventID(l.state.Messages[r.Message].Event)
	query := mautrix.ReqGetRelations{RelationType: event.RelAnnotation, Limit: 100}
	for {
		page, err := checked(l.server.bot().GetRelations(ctx, l.target, target, &query))
		if err != nil {
			return "", err
		}
		for _, e := range page.Chunk {
			relation, _ := e.Content.Raw["m.relates_to"].(object)
			if e.Sender == l.senderFor(r.Person) && relation["key"] == keyOf(r.Emoji) {
				return e.ID, nil
			}
		}
		if page.NextBatch == "" || page.NextBatch == query.From {
			return "", duplicate
		}
		query.From = page.NextBatch
	}
}

// recover finds out what came of an attempt whose reply was lost.
func (l *link) recover(ctx context.Context) error {
	a := l.state.Attempt
	if a == nil {
		return nil
	}
	made, err := l.findAttempt(ctx, a)
	if wait := time.Until(store.Time(a.BeganAt).UTC().Add(l.Settle)); made == "" && err == nil && !l.answered && wait > 0 {
		ctxio.Slept(ctx, min(wait, l.Settle)) // the server may still be at work on it
		made, err = l.findAttempt(ctx, a)
	}
	switch {
	case made != "":
		return l.confirm(ctx, made)
	case err == nil || isRefusal(err): // with no history to read, the transaction id must do
		return l.state.Abandon(ctx)
	}
	return err
}

// findAttempt reads back as far as an event that was confirmed, since those came before.
func (l *link) findAttempt(ctx context.Context, a *store.Attempt) (made id.EventID, err error) {
	earlier := map[string]bool{}
	for _, row := range l.state.Messages {
		earlier[row.Event] = true
		for _, reaction := range row.Reactions {
			earlier[reaction.Event] = true
		}
	}
	sender := l.senderFor(a.Person)
	err = l.server.readBack(ctx, l.target, func(e *event.Event) (goOn bool) {
		redacts := a.Redacts != "" && e.Type.Type == event.EventRedaction.Type &&
			(string(e.Redacts) == a.Redacts || e.Content.Raw["redacts"] == a.Redacts)
		if e.Sender == sender && (redacts || e.Content.Raw[marker] == a.Transaction) {
			made = e.ID
		}
		return made == "" && !earlier[string(e.ID)]
	})
	return made, err
}
