package similar

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// mostNamed is how many threads a message may name. One that names more is a list, and vouches for none.
const mostNamed = 5

// A mention is a thread that a message names.
type mention struct {
	id     string // in lower case
	asSame bool   // the writer takes their own thread to be its duplicate, or asks whether it is
}

var (
	reference = regexp.MustCompile(`(?:([\w.-]+/[\w.-]+)?#|/([\w.-]+/[\w.-]+)/(?:issues|discussions|pull)/)([1-9]\d{0,8})\b`)
	callsSame = regexp.MustCompile(`(?i)\b(?:dup(?:e|licate)?s?(?: (?:issue|bug|report))?(?: of| to| with)?|` +
		`same (?:(?:issue|bug|problem|thing|request) )?as)[\s:*_(<\[]*(?:issue |bug )?(?:https?://[^/\s]+)?$`)
	// doubt also knows a sentence that is about some third thread.
	doubt = regexp.MustCompile(`(?i)\b(?:not|no|never|thought|unless|unlike|partial\w*|partly|almost)\b|n['’]t\b|#\d|/\d+\b`)
)

// mentionsIn reads the writer's own words, outside quotes and code blocks.
func mentionsIn(text string, room *classify.Room) (found []mention) {
	inCode := false
	for line := range strings.Lines(text[:min(len(text), mostBytes)]) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") {
			inCode = !inCode
		}
		if inCode || strings.HasPrefix(line, ">") || !mayRefer(line) {
			continue
		}
		for _, at := range reference.FindAllStringSubmatchIndex(line, mostNamed+1) {
			part := func(n int) string { return line[max(at[2*n], 0):max(at[2*n+1], 0)] }
			sentence := line[max(strings.LastIndex(line[:at[0]], ". "), 0):at[0]]
			id := strings.ToLower(cmp.Or(part(1), part(2), room.ID) + "#" + part(3))
			found = append(found, mention{id, callsSame.MatchString(sentence) && !doubt.MatchString(sentence)})
		}
		if len(found) > mostNamed {
			return nil
		}
	}
	return found
}

// mayRefer spares most lines the regular expression, which is slow.
func mayRefer(line string) bool {
	for i := 1; i < len(line); i++ {
		if line[i] >= '1' && line[i] <= '9' && (line[i-1] == '#' || (line[i-1] == '/' && strings.Contains(line[:i], "://"))) {
			return true
		}
	}
	return false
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
