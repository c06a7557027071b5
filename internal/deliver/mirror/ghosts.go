package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"maunium.net/go/mautrix"
	"maunium.net/go/mautrix/event"
	"maunium.net/go/mautrix/id"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// erasedName is what the ghost of someone who has been erased is called.
const erasedName = "Someone"

// senderFor returns a person's ghost, or else the account. A Matrix id can never
// be withdrawn, so a ghost's holds a hash in place of the person's own.
func (l *link) senderFor(person string) id.UserID {
	account := id.UserID(l.state.Account)
	if !l.state.Ghosts || person == "" {
		return account
	}
	return id.NewUserID(account.Localpart()+"_"+person, account.Homeserver())
}

func (l *link) nameOf(user corpus.Name) string {
	return cmp.Or(words.Line(l.source.Names[user.String()], 80), "Person "+l.person(user)[:4])
}

// displayName says where a ghost is from, so that it cannot pass for a member of the room.
func (l *link) displayName(user corpus.Name) string {
	source := cmp.Or(l.room.Source, "mirrored")
	return l.nameOf(user) + " (" + strings.ToUpper(source[:1]) + source[1:] + ")"
}

// summon brings a person's ghost into the room. With no user, as for a redaction, it keeps its name.
func (l *link) summon(ctx context.Context, person string, user corpus.Name) error {
	if !l.state.Ghosts || person == "" || l.state.Names[person] != "" {
		return nil
	}
	if err := l.barred[person]; err != nil {
		return err
	}
	ghost := l.senderFor(person)
	if err := l.server.register(ctx, ghost); isRefusal(err) {
		return fatalf("the homeserver will not register %s (%w); its registration file must reserve such ids, "+
			"as the one from `reactions mirror registration` does", ghost, err)
	} else if err != nil {
		return err
	}
	// The row comes first, so that an erasure finds every ghost that may have a name.
	if err := l.state.SetGhost(ctx, person, ""); err != nil {
		return err
	}
	if err := l.letIn(ctx, ghost); err != nil {
		if isRefusal(err) {
			l.barred[person] = err
		}
		return err
	}
	if l.person(user) != person || user == (corpus.Name{}) {
		return l.state.SetGhost(ctx, person, "unknown")
	}
	return l.rename(ctx, user)
}

func (l *link) letIn(ctx context.Context, ghost id.UserID) error {
	if err := l.join(ctx, l.server.as(ghost)); !errors.Is(err, mautrix.MForbidden) {
		return err
	}
	if _, err := l.server.bot().InviteUser(ctx, l.target, &mautrix.ReqInviteUser{UserID: ghost}); err != nil {
		return fmt.Errorf("inviting %s: %w", ghost, check(err))
	}
	return l.join(ctx, l.server.as(ghost))
}

func (l *link) rename(ctx context.Context, user corpus.Name) error {
	name := l.displayName(user)
	if err := l.setName(ctx, l.person(user), name); err != nil {
		return err
	}
	return l.state.SetGhost(ctx, l.person(user), l.store.Hash(name))
}

// setName makes do without on a server that keeps names fixed.
func (l *link) setName(ctx context.Context, person, name string) error {
	if err := l.connect(ctx); err != nil {
		return err
	}
	err := check(l.server.as(l.senderFor(person)).SetDisplayName(ctx, name))
	if isRefusal(err) {
		l.warnOnce("the homeserver would not name a ghost", "status", statusOf(err))
		return nil
	}
	return err
}

// renameGhosts follows names that have changed, or that were found only later.
func (l *link) renameGhosts(ctx context.Context) error {
	for user, person := range l.source.hashes {
		sent := l.state.Names[person]
		if sent != "" && l.source.Names[user.String()] != "" && !l.source.Erased[person] && sent != l.store.Hash(l.displayName(user)) {
			if err := l.rename(ctx, user); err != nil {
				return err
			}
		}
	}
	return nil
}

// dismissErased takes the ghosts of erased people out of the room, with their names.
func (l *link) dismissErased(ctx context.Context) error {
	for _, person := range slices.Sorted(maps.Keys(l.state.Names)) {
		if !l.source.Erased[person] || l.refused[person] {
			continue
		}
		err := l.dismiss(ctx, person)
		if isRefusal(err) {
			l.refused[person] = true
			l.Log.Warn("the ghost of an erased person could not be removed; a moderator must redact its events",
				"ghost", l.senderFor(person), "cause", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// hasName reports whether the content of a ghost's membership names its person.
func hasName(ghost id.UserID, content *event.Content) bool {
	if content == nil {
		return false
	}
	name, _ := content.Raw["displayname"].(string)
	return !slices.Contains([]string{"", erasedName, ghost.Localpart()}, name)
}

func (l *link) dismiss(ctx context.Context, person string) error {
	ghost := l.senderFor(person)
	if err := l.setName(ctx, person, erasedName); err != nil {
		return err
	}
	var named []*event.Event
	err := l.server.readBack(ctx, l.target, func(e *event.Event) (goOn bool) {
		isOurs := e.Sender == ghost || e.Sender == l.server.account
		// Dendrite keeps a copy of each name in the event that replaces it.
		if isOurs && e.GetStateKey() == string(ghost) && (hasName(ghost, &e.Content) || hasName(ghost, e.Unsigned.PrevContent)) {
			named = append(named, e)
		}
		return true
	})
	for _, e := range named {
		_, failure := l.server.as(e.Sender).RedactEvent(ctx, l.target, e.ID, mautrix.ReqRedact{TxnID: l.store.Hash(string(e.ID))})
		err = cmp.Or(err, check(failure))
	}
	if err != nil {
		return err
	}
	_, err = l.server.as(ghost).LeaveRoom(ctx, l.target)
	if err = check(err); err != nil && !isRefusal(err) { // a refusal means that it has left already
		return err
	}
	return l.state.ForgetGhost(ctx, person)
}
