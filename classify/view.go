package classify

import (
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
)

// A view shows a room as the analysis sees it: as it stood at the as-of time,
// without what is ignored or was hidden as spam. Threads that need no change
// share their memory with the corpus.
type view struct {
	asOf                   corpus.Time
	threads, labels        nameSet
	ignoredAccounts        nameSet
	ignoredThreads, future int
	firstFuture            string
}

// A nameSet matches without regard to case or a leading "@".
type nameSet map[string]bool

func newNameSet(names []string) nameSet {
	set := nameSet{}
	for _, name := range names {
		set[foldName(name)] = true
	}
	return set
}

func foldName(name string) string { return strings.ToLower(strings.TrimPrefix(name, "@")) }

// newAccountSet also knows accounts by the names that the room shows for its
// authors, since a chat account's id is opaque.
func newAccountSet(names []string, room *corpus.Room) nameSet {
	listed, set := newNameSet(names), newNameSet(names)
	for i := 0; i < len(room.Threads) && len(listed) > 0; i++ {
		for _, m := range room.Threads[i].Messages {
			if listed.has(m.UserName) && m.User != corpus.Ghost {
				set[foldName(m.User.String())] = true
			}
		}
	}
	return set
}

func (s nameSet) has(name string) bool { return len(s) > 0 && name != "" && s[foldName(name)] }

func (s nameSet) hasAccount(name corpus.Name) bool { return len(s) > 0 && s.has(name.String()) }

func (s nameSet) remove(names ...string) {
	for _, name := range names {
		if s.has(name) {
			delete(s, foldName(name))
		}
	}
}

func (s nameSet) among(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !s.has(name) })
}

func newView(room *corpus.Room, opts *Options) *view {
	return &view{
		asOf:            earliest(room.FetchedAt, opts.AsOf),
		threads:         newNameSet(opts.Ignore.Threads),
		labels:          newNameSet(opts.Ignore.Labels),
		ignoredAccounts: newAccountSet(opts.Ignore.Accounts, room),
	}
}

func (v *view) room(source *corpus.Room) *corpus.Room {
	room := *source
	room.Gaps = nil
	for _, gap := range source.Gaps {
		if gap.Start <= v.asOf || v.asOf == source.FetchedAt {
			room.Gaps = append(room.Gaps, gap)
		}
	}
	room.Threads = make([]corpus.Thread, 0, len(source.Threads))
	for _, t := range source.Threads {
		if isOwnReport(&t) || isSpam(t.Opening()) {
			continue
		}
		if v.ignores(source, &t) {
			v.ignoredThreads++
			continue
		}
		rewind(&t, v.asOf)
		had := len(t.Messages)
		if t.Messages = v.messages(t.Messages); len(t.Messages) > 0 || had == 0 {
			room.Threads = append(room.Threads, t)
		}
	}
	return &room
}

// isOwnReport knows a digest that this program posted, which would else report on itself.
func isOwnReport(t *corpus.Thread) bool {
	opening := t.Opening()
	return opening != nil && strings.HasPrefix(strings.TrimSpace(opening.Text), "<!-- reactions:report")
}

func (v *view) ignores(room *corpus.Room, t *corpus.Thread) bool {
	if len(v.threads) > 0 && slices.ContainsFunc(threadNames(room, t), v.threads.has) {
		return true
	}
	opening := t.Opening()
	return slices.ContainsFunc(t.Labels, v.labels.has) || (opening != nil && v.ignoredAccounts.hasAccount(opening.User))
}

func (v *view) messages(source []corpus.Message) []corpus.Message {
	if !slices.ContainsFunc(source, v.changesMessage) {
		return source
	}
	var kept []corpus.Message
	for _, m := range source {
		if v.isFuture(m.At, m.ID) || isSpam(&m) || v.ignoredAccounts.hasAccount(m.User) {
			continue
		}
		if slices.ContainsFunc(m.Reactions, v.changesReaction) {
			m.Reactions = v.reactions(&m)
		}
		kept = append(kept, m)
	}
	return kept
}

func (v *view) reactions(m *corpus.Message) []corpus.Reaction {
	var kept []corpus.Reaction
	for _, r := range m.Reactions {
		if v.isFuture(r.At, m.ID) || v.ignoredAccounts.hasAccount(r.User) {
			continue
		}
		if r.RemovedAt > v.asOf {
			r.RemovedAt = 0
		}
		kept = append(kept, r)
	}
	return kept
}

func (v *view) changesMessage(m corpus.Message) bool {
	return m.At > v.asOf || isSpam(&m) || v.ignoredAccounts.hasAccount(m.User) || slices.ContainsFunc(m.Reactions, v.changesReaction)
}

func (v *view) changesReaction(r corpus.Reaction) bool {
	return r.At > v.asOf || r.RemovedAt > v.asOf || v.ignoredAccounts.hasAccount(r.User)
}

// isSpam reports whether a moderator hid the message as spam or abuse, so that neither it nor its reactions count.
func isSpam(m *corpus.Message) bool {
	return m != nil && m.Hidden != "" && (strings.EqualFold(m.Hidden, "spam") || strings.EqualFold(m.Hidden, "abuse"))
}

// isFuture reports whether t is after the as-of time, and counts it if so.
func (v *view) isFuture(t corpus.Time, messageID string) bool {
	if t <= v.asOf {
		return false
	}
	if v.future++; v.future == 1 {
		v.firstFuture = messageID
	}
	return true
}
