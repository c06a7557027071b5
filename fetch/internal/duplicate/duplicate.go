// Package duplicate finds the threads that a maintainer closed as duplicates by
// saying so, as everyone did before GitHub had a field for it.
package duplicate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/reponame"
)

// staleAfter is how long before closing as completed a mark stops counting. The
// thread was then most likely reopened, and fixed in its own right.
const staleAfter = 30 * 24 * time.Hour

// Mark fills in what each closed thread of a room duplicates, where GitHub did
// not say. The latest word decides, of those by a maintainer or by whoever closed it.
// host is the room's server, and listed are the settings' maintainers.
func Mark(room *corpus.Room, host string, listed []string) {
	keepers := keepersOf(room)
	for _, login := range listed {
		keepers[strings.ToLower(strings.TrimPrefix(login, "@"))] = true
	}
	for i := range room.Threads {
		t := &room.Threads[i]
		if t.State != "closed" || t.DuplicateOf != "" {
			continue
		}
		var latest corpus.Time
		for j := range t.Messages {
			m := &t.Messages[j]
			stale := t.StateReason == corpus.Completed && m.At < t.ClosedAt.Add(-staleAfter)
			entitled := m.HasMaintainerRole() || keepers[strings.ToLower(m.User.String())] || closedBy(t, m.User)
			if m.Root || m.At < latest || stale || !entitled || m.Hidden != "" {
				continue
			}
			if id := namedIn(m.Text, host, room.ID); id != "" && !strings.EqualFold(id, t.ID) {
				t.DuplicateOf = id
				latest = m.At
			}
		}
		if t.DuplicateOf != "" {
			t.StateReason = corpus.Duplicate
		}
	}
}

// keepersOf returns the people who have merged, or closed another's thread. That takes
// a maintainer's permission, even where GitHub hides the role.
func keepersOf(room *corpus.Room) map[string]bool {
	keepers := map[string]bool{}
	for i := range room.Threads {
		t := &room.Threads[i]
		opening := t.Opening()
		for _, e := range t.Events {
			// Bots suggest duplicates that nobody has confirmed.
			isPerson := e.User != corpus.Ghost && !strings.HasSuffix(e.User.String(), "[bot]")
			if isPerson && (e.Kind == corpus.EventMerged || (e.Kind == corpus.EventClosed && opening != nil && opening.User != e.User)) {
				keepers[strings.ToLower(e.User.String())] = true
			}
		}
	}
	return keepers
}

func closedBy(t *corpus.Thread, user corpus.Name) bool {
	for _, e := range slices.Backward(t.Events) {
		if e.Kind == corpus.EventClosed {
			return corpus.SamePerson(e.User, user)
		}
	}
	return false
}

// IsClaimed reports whether a comment calls its thread a duplicate, whoever wrote it.
func IsClaimed(text string) bool { return verdict.MatchString(text) }

var (
	// Text that the writer does not assert: code, comments and quoted lines.
	asides = regexp.MustCompile("(?s:```.*?(?:```|$)|~~~.*?(?:~~~|$)|<!--.*?-->)|`[^`\n]*`|(?m:^(?: {0,3}>| {4}|\t).*)")
	// A verdict starts a sentence, which leaves out "not a", "possibly a" and "is this a".
	verdict = regexp.MustCompile(`(?im)(?:^|[.!] )[ *_/]*` +
		`(?:clos(?:ing|ed)(?: this)?(?: issue)?,? as |mark(?:ing|ed)(?: this)? as |this(?: issue)? is |it['’]s )?(?:an? )?` +
		`dup(?:licate|e)? of[*_:]* +` +
		`(?:([\w-]+/[\w.-]+)?#|<?https://([^/\s]+)/([\w-]+/[\w.-]+)/(?:issues|pull|discussions)/)([1-9]\d{0,8})\b([^.!?\n]*\?)?`)
)

// namedIn returns the id of the thread that a comment in repo says its own
// thread duplicates, or "".
func namedIn(text, host, repo string) string {
	if !strings.Contains(strings.ToLower(text), "dup") {
		return ""
	}
	for _, match := range verdict.FindAllStringSubmatch(asides.ReplaceAllString(text, "…"), -1) {
		target := cmp.Or(match[1], match[3], repo)
		elsewhere := match[2] != "" && !strings.EqualFold(match[2], host)
		if asked := match[5] != ""; asked || elsewhere || !reponame.IsRepo(target) {
			continue
		}
		if strings.EqualFold(target, repo) {
			target = repo
		}
		return target + "#" + match[4]
	}
	return ""
}
