package similar

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

// mostNamed is how many threads a message may name. One that names more is a list, and vouches for none.
const mostNamed = 5

// A mention is a thread that a message names.
type mention struct {
	id     string // in lower case
	asSame bool   // the writer takes their own thread to be its duplicate, or asks whether it is
}

var (
	callsSame = regexp.MustCompile(`(?i)\b(?:dup(?:e|licate)?s?(?: (?:issue|bug|report))?(?: of| to| with)?|` +
		`same (?:(?:issue|bug|problem|thing|request) )?as)[\s:*_(<\[]*(?:issue |bug )?(?:https?://[^/\s]+)?$`)
	// doubt also knows a sentence that is about some third thread.
	doubt  = regexp.MustCompile(`(?i)\b(?:not|no|never|less|thought|unless|unlike|partial\w*|partly|almost)\b|n['’]t\b|#\d|/\d+\b`)
	denial = regexp.MustCompile(`(?i)(?:\bnot|n['’]t|\bare you sure)\b[^.\n]{0,30}\b` +
		`(?:dup(?:e|licate)?|the same (?:issue|bug|problem|thing))\b|^(?:or )?maybe not|^no(?:pe)?[.,!]|` +
		`^(?:\w+ ){0,2}not (?:entirely|quite|exactly|really)\b|\b(?:is|be|['’]s) an? (?:different|separate|unrelated) (?:issue|bug|problem)\b`)
)

// isDeniedIn reports whether one of the next few replies says that the thread is no duplicate after all.
func isDeniedIn(replies []corpus.Message) bool {
	return slices.ContainsFunc(lists.Head(replies, 5), func(m corpus.Message) bool { return speaks(&m) && denial.MatchString(m.Text) })
}

// mentionsIn reads the writer's own words, outside quotes and code blocks.
func mentionsIn(text string, room *classify.Room) (found []mention) {
	references := phrase.AppendReferences(nil, text[:min(len(text), mostBytes)])
	if len(references) > mostNamed {
		return nil
	}
	for _, r := range references {
		sentence := r.Before[max(strings.LastIndex(r.Before, ". "), 0):]
		id := strings.ToLower(cmp.Or(r.Room, room.ID) + "#" + r.Number)
		found = append(found, mention{id, callsSame.MatchString(sentence) && !doubt.MatchString(sentence)})
	}
	return found
}

func (s *space) namedInOpening(thread int32) (named []int32) {
	p := s.threads[thread]
	for _, m := range mentionsIn(OpeningText(p), p.Room) {
		if other, known := s.byID[m.id]; known && other != thread && !slices.Contains(named, other) {
			named = append(named, other)
		}
	}
	return named
}

func speaks(m *corpus.Message) bool { return !m.Bot && m.Hidden == "" }

// CalledDuplicateOf returns the id, in lower case, of the thread that a closed thread was called a duplicate
// of by whoever closed it, as they did so. It is for the threads whose source records no original.
func CalledDuplicateOf(p classify.Place) (id string) {
	const sameBreath = 3600 // seconds
	t := p.Thread
	for _, e := range t.Events {
		for i := 1; i < len(t.Messages) && t.State == "closed" && e.Kind == corpus.EventClosed && e.At >= t.ClosedAt; i++ {
			m := &t.Messages[i]
			if gap := m.At.Since(e.At); !speaks(m) || !corpus.SamePerson(m.User, e.User) || max(gap, -gap) > sameBreath {
				continue
			}
			for _, named := range mentionsIn(m.Text, p.Room) {
				if named.asSame && !strings.EqualFold(named.id, t.ID) {
					id = named.id
				}
			}
		}
	}
	return id
}
