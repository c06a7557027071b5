package mirror

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"maunium.net/go/mautrix"
	"maunium.net/go/mautrix/event"
)

// connect joins the Matrix room, and finds out whether it is fit to post in.
func (l *link) connect(ctx context.Context) error {
	if l.connected {
		return nil
	}
	h := l.server
	if err := h.identify(ctx); err != nil {
		return err
	}
	used := len(l.state.Messages) > 0 || l.state.Attempt != nil
	if used && (l.state.Account != string(h.account) || l.state.Ghosts != h.ghosts) {
		return fatalf("%s was filled by %s with another kind of token or account, whose events this one cannot change; "+
			"use that token, or a new Matrix room", l.target, l.state.Account)
	}
	var state []*event.Event
	err := l.join(ctx, h.bot())
	if err == nil {
		state, err = h.bot().StateAsArray(ctx, l.target)
		err = check(err)
	}
	if isRefusal(err) {
		return fatalf("%s cannot join %s (%w); check both ids, and invite it to the room", h.account, l.target, err)
	} else if err != nil {
		return err
	}
	for _, e := range state {
		l.inspect(e)
	}
	if !used {
		if err := l.inspectInvitation(ctx); err != nil {
			return err
		}
	}
	if err := l.state.SetAccount(ctx, string(h.account), h.ghosts); err != nil {
		return err
	}
	l.connected = true
	if l.checked, l.checkedAt = true, time.Now(); l.unfit == nil {
		l.Log.Info("mirroring", "room", l.summary.Room, "into", l.target, "as", h.account, "ghosts", h.ghosts)
	}
	return nil
}

func (l *link) join(ctx context.Context, client *mautrix.Client) error {
	_, err := client.JoinRoomByID(ctx, l.target)
	return check(err)
}

// inspect reads one event of the room's state.
func (l *link) inspect(e *event.Event) {
	content := e.Content.Raw
	switch e.Type.Type {
	case event.StateEncryption.Type:
		l.unfit = fatalf("%s is encrypted, and the mirror would post in clear text there; make a room without encryption", l.target)
	case event.StateMember.Type:
		// Only an invitation says so, and joining replaces that.
		if before := e.Unsigned.PrevContent; content["is_direct"] == true || before != nil && before.Raw["is_direct"] == true {
			l.unfit = fatalf("%s is a direct chat, which a group's messages would flood; make a room for the mirror", l.target)
		}
	}
	rule, _ := content["join_rule"].(string)
	// A restricted room admits whoever is in some other room, which may be public.
	open := rule == "public" || strings.HasSuffix(rule, "restricted") || content["history_visibility"] == "world_readable"
	if open && l.needsInvitation() {
		l.unfit = fatalf("it is members-only at its source, and %s can be read without an invitation; make that room invite-only "+
			"with its history for members, or give --allow-public if the source's members have agreed", l.target)
	}
}

// inspectInvitation looks for it in recent history, since Dendrite's state does not say what a join replaced.
func (l *link) inspectInvitation(ctx context.Context) error {
	left := 500
	err := l.server.readBack(ctx, l.target, func(e *event.Event) (goOn bool) {
		found := e.GetStateKey() == string(l.server.account) && e.Content.Raw["membership"] == "invite"
		if left--; found {
			l.inspect(e)
		}
		return !found && left > 0
	})
	if isRefusal(err) {
		return nil
	}
	return err
}

// checkRoom asks once in a pass, since a room can be encrypted or opened at any time.
func (l *link) checkRoom(ctx context.Context) error {
	if l.checked || l.unfit != nil {
		return l.unfit
	}
	kinds := []event.Type{event.StateEncryption}
	if l.needsInvitation() {
		kinds = append(kinds, event.StateJoinRules, event.StateHistoryVisibility)
	}
	for _, kind := range kinds {
		e := &event.Event{Type: kind}
		switch err := check(l.server.bot().StateEvent(ctx, l.target, kind, "", &e.Content.Raw)); {
		case err == nil:
			l.inspect(e)
		case errors.Is(err, mautrix.MForbidden):
			return fatalf("%s can no longer read %s (%w); invite it again", l.state.Account, l.target, err)
		case statusOf(err) != http.StatusNotFound: // which says that the room has no such state
			return err
		}
	}
	l.checked, l.checkedAt = true, time.Now()
	return l.unfit
}
