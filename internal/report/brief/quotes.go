package brief

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/terms"
	"github.com/reactions/reactions/internal/web/markdown"
)

const (
	quoteLength     = 260 // characters
	endorsedShown   = 3
	fewestEndorsers = 2
	repeatOverlap   = 0.6 // of the terms of two replies together, the share that both have
)

// A Quote is the start of a reply, or of the sentence that matters in it, in its author's words.
type Quote struct {
	classify.Place
	Text    string           // one line; "[…]" stands for what it leaves out. It is "" if the data holds no text
	Sides   classify.Sides   // the people for and against the reply
	Repeats []classify.Place // other replies in nearly the same words
}

// A reply is one that may be quoted.
type reply struct {
	classify.Place
	sides  classify.Sides
	taken  bool // it is quoted, or folded into a quote
	unread bool // the source kept no text of any message in its thread
	parsed *string
}

// words parses the reply only when it is first needed.
func (r *reply) words() string {
	if r.parsed == nil {
		r.parsed = new(markdown.OwnWords(r.Message.Text))
	}
	return *r.parsed
}

// speaks is false of a reply that only quotes, commands a bot or calls someone in.
func (r *reply) speaks() bool { return r.unread || (!isErrand(r.Message.Text) && r.words() != "") }

// quote takes the reply, and quotes it from a place in its words.
func (r *reply) quote(from int) *Quote {
	r.taken = true
	text := r.words()[from:]
	if utf8.RuneCountInString(text) > quoteLength {
		text = string([]rune(text)[:quoteLength])
		if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
			text = text[:space]
		}
		text = strings.TrimSuffix(text, " "+markdown.Omission) + " " + markdown.Omission
	}
	if from > 0 && !strings.HasPrefix(text, markdown.Omission) {
		text = markdown.Omission + " " + text
	}
	return &Quote{Place: r.Place, Text: text, Sides: r.sides}
}

// errand matches a line that only commands a bot, or calls someone in.
var errand = regexp.MustCompile(`(?i)^(@\S*(bot|bors|homu)\S*\s.*|/[a-z-]+(\s.*)?|(r\?|/?cc:?|ping)(\s+\S*[@#]\S+)+|(@\S+\s*)+)$`)

func isErrand(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !errand.MatchString(line) {
			return false
		}
	}
	return true
}

// latestWord passes over remarks on a line of code, which say nothing of where the thread stands.
func latestWord(replies []*reply) *Quote {
	for _, r := range slices.Backward(replies) {
		if r.ByMaintainer() && r.Message.Kind != "review_comment" && r.speaks() {
			return r.quote(0)
		}
	}
	return nil
}

// mostEndorsed takes replies that several people were for, and few against.
func mostEndorsed(replies []*reply) (quotes []Quote) {
	liked := lists.Filter(replies, func(r *reply) bool { return r.sides.For >= fewestEndorsers && r.sides.For > 2*r.sides.Against })
	slices.SortStableFunc(liked, func(a, b *reply) int { return cmp.Compare(b.sides.For, a.sides.For) })
	wordings := map[*reply]wording{}
	wordingOf := func(r *reply) wording {
		if _, known := wordings[r]; !known {
			wordings[r] = newWording(r.words())
		}
		return wordings[r]
	}
	for _, r := range liked {
		if r.taken || !r.speaks() {
			continue
		}
		quote := r.quote(0)
		for _, other := range replies {
			if !other.taken && wordingOf(r).repeats(wordingOf(other)) {
				other.taken = true
				quote.Repeats = append(quote.Repeats, other.Place)
			}
		}
		if quotes = append(quotes, *quote); len(quotes) == endorsedShown {
			break
		}
	}
	return quotes
}

// A wording is what two replies are compared by.
type wording struct {
	terms     []string // sorted, each once
	negations int
}

var negation = regexp.MustCompile(`(?i)\b(not|no|never|cannot|nobody|nothing)\b|n['’]t\b`)

func newWording(text string) wording {
	return wording{slices.Compact(slices.Sorted(slices.Values(terms.Of(text)))), len(negation.FindAllStringIndex(text, -1))}
}

// repeats is false where one "not" may be all that parts two replies.
func (w wording) repeats(other wording) bool {
	shared := lists.Count(w.terms, func(term string) bool {
		_, found := slices.BinarySearch(other.terms, term)
		return found
	})
	return shared > 0 && w.negations == other.negations && float64(shared) >= repeatOverlap*float64(len(w.terms)+len(other.terms)-shared)
}
