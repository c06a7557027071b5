package classify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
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
	room.Threads = slices.Clone(source.Threads)
	kept := 0
	type run struct {
		view
		left []corpus.Thread
	}
	for _, part := range parallel.Map(room.Threads, threadChunk, func(threads []corpus.Thread) (part run) {
		part.view = *v
		part.left = part.narrow(source, threads)
		return part
	}) {
		kept += copy(room.Threads[kept:], part.left)
		v.ignoredThreads += part.ignoredThreads
		v.future += part.future
		v.firstFuture = cmp.Or(v.firstFuture, part.firstFuture)
	}
	room.Threads = room.Threads[:kept]
	return &room
}

// narrow changes some of a room's threads in place, and returns those that are left.
func (v *view) narrow(source *corpus.Room, threads []corpus.Thread) []corpus.Thread {
	kept := threads[:0]
	for i := range threads {
		t := &threads[i]
		if isOwnReport(t) || isSpam(t.Opening()) {
			continue
		}
		if v.ignores(source, t) {
			v.ignoredThreads++
			continue
		}
		rewind(t, v.asOf)
		had := len(t.Messages)
		if t.Messages = v.messages(t.Messages); len(t.Messages) > 0 || had == 0 {
			kept = append(kept, *t)
		}
	}
	return kept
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
	if !v.changesMessages(source) {
		return source
	}
	kept := make([]corpus.Message, 0, len(source))
	for _, m := range source {
		if v.isFuture(m.At, m.ID) || isSpam(&m) || v.ignoredAccounts.hasAccount(m.User) {
			continue
		}
		if v.changesReactions(m.Reactions) {
			m.Reactions = v.reactions(&m)
		}
		kept = append(kept, m)
	}
	return kept
}

func (v *view) reactions(m *corpus.Message) []corpus.Reaction {
	kept := make([]corpus.Reaction, 0, len(m.Reactions))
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

func (v *view) changesMessages(messages []corpus.Message) bool {
	for i := range messages {
		if m := &messages[i]; m.At > v.asOf || isSpam(m) || v.ignoredAccounts.hasAccount(m.User) || v.changesReactions(m.Reactions) {
			return true
		}
	}
	return false
}

func (v *view) changesReactions(reactions []corpus.Reaction) bool {
	anyIgnored := len(v.ignoredAccounts) > 0
	for i := range reactions {
		if r := &reactions[i]; r.At > v.asOf || r.RemovedAt > v.asOf || (anyIgnored && v.ignoredAccounts.hasAccount(r.User)) {
			return true
		}
	}
	return false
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
