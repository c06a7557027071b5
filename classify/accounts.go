package classify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// A Standing is what sets an account apart from the people who ask and vote.
type Standing string

// The standings.
const (
	Bot        Standing = "bot"
	Maintainer Standing = "maintainer"
)

// A Witness is what told of an account's standing.
type Witness string

// The witnesses. Where several agree, an account names the first.
const (
	BySettings  Witness = "settings"
	BySource    Witness = "source"
	ByBehaviour Witness = "behaviour"
)

// An Account is a bot or a maintainer of a room. It is for the data's owner, and never published.
type Account struct {
	Room     *Room
	User     corpus.Name
	Standing Standing
	KnownBy  Witness
	Conduct  Conduct
}

// Accounts returns the bots and maintainers of every room, by room and then by name.
func (f *Findings) Accounts() (accounts []Account) {
	for _, room := range f.Rooms {
		accounts = append(accounts, room.Accounts...)
	}
	return accounts
}

// findAccounts learns who the bots and maintainers are, and marks what the bots wrote and did.
func (r *Room) findAccounts() {
	r.listed = newAccountSet(r.rules.Maintainers, r.Room)
	bots, people := newAccountSet(r.rules.Bots, r.Room), newAccountSet(r.rules.People, r.Room)
	ignored := newNameSet(r.rules.Ignore.Accounts)
	r.maintainers = map[corpus.Name]bool{}
	var unmarked []corpus.Name
	for user, seen := range r.observeAccounts() {
		r.RolesKnown = r.RolesKnown || seen.hasAnyRole
		if user == corpus.Ghost || user.String() == "" || ignored.hasAccount(user) {
			continue
		}
		a := Account{Room: r, User: user, Conduct: seen.Conduct}
		judged := !people.hasAccount(user)
		switch {
		case bots.hasAccount(user):
			a.Standing, a.KnownBy = Bot, BySettings
		case seen.isMarkedBot() || strings.HasSuffix(user.String(), "[bot]"):
			a.Standing, a.KnownBy = Bot, BySource
		case r.listed.hasAccount(user):
			a.Standing, a.KnownBy = Maintainer, BySettings
		case judged && a.Conduct.Automatic():
			a.Standing, a.KnownBy = Bot, ByBehaviour
		case seen.maintainerRole:
			a.Standing, a.KnownBy = Maintainer, BySource
		case judged && a.Conduct.Maintains():
			a.Standing, a.KnownBy = Maintainer, ByBehaviour
		default:
			continue
		}
		r.Accounts = append(r.Accounts, a)
		if a.Standing == Maintainer {
			r.maintainers[user] = true
			r.seenAtWork = r.seenAtWork || a.Conduct.Maintains()
		} else if !seen.isMarkedBot() {
			unmarked = append(unmarked, user)
		}
	}
	slices.SortFunc(r.Accounts, func(a, b Account) int { return cmp.Compare(a.User.String(), b.User.String()) })
	// A list of GitHub logins says nothing of a chat room in which none of them speaks.
	onGitHub := slices.ContainsFunc(r.Threads, func(t corpus.Thread) bool { return t.Kind != corpus.Chat })
	r.RolesKnown = r.RolesKnown || len(r.maintainers) > 0 || (len(r.listed) > 0 && onGitHub)
	r.markBots(unmarked, bots)
}

// markBots marks the messages and reactions of some accounts, and automatic e-mails. It copies what it changes.
func (r *Room) markBots(found []corpus.Name, listed nameSet) {
	anyBots, mailUnread := len(found)+len(listed) > 0, r.later == nil
	isBot := func(user corpus.Name) bool { return slices.Contains(found, user) || listed.hasAccount(user) }
	reacted := func(reaction corpus.Reaction) bool { return !reaction.Bot && isBot(reaction.User) }
	parallel.Chunks(r.Threads, threadChunk, func(_ int, threads []corpus.Thread) {
		for i := range threads {
			t, copied := &threads[i], false
			for j := range t.Messages {
				m := &t.Messages[j]
				wrote := !m.Bot && (isBot(m.User) || (mailUnread && !m.Root && t.Kind != corpus.Chat && phrase.IsAutomaticMail(m.Text)))
				anyReacted := anyBots && slices.ContainsFunc(m.Reactions, reacted)
				if !wrote && !anyReacted {
					continue
				}
				if !copied {
					t.Messages, copied = slices.Clone(t.Messages), true
				}
				m = &t.Messages[j]
				m.Bot = m.Bot || wrote
				if anyReacted {
					m.Reactions = slices.Clone(m.Reactions)
					for k := range m.Reactions {
						m.Reactions[k].Bot = m.Reactions[k].Bot || isBot(m.Reactions[k].User)
					}
				}
			}
		}
	})
}

// IsMaintainer reports whether an account is one of the room's maintainers.
func (r *Room) IsMaintainer(person corpus.Name) bool {
	return r.maintainers[person] || r.listed.hasAccount(person)
}

// RolesInDoubt reports whether maintainers may pass for outsiders. Events that show
// them at work settle it, and so does listing them in the options.
func (r *Room) RolesInDoubt() bool { return r.RolesHidden && len(r.listed) == 0 && !r.seenAtWork }
