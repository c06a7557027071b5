package search

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/terms"
)

// framing words set a question up, and say nothing of what it is after.
var framing = strings.Fields(`
	show find list search look tell give get please anything something everything anyone anybody someone could would
	message messages thread threads post posts mention mentions mentioned mentioning say says said talk talked
	team room rooms community people group s t didn doesn don`)

// related leads from the words of a question to those of the graph's sentences.
var related = []struct{ asked, written string }{
	{"disagreement argue argument dispute divided divisive conflict clash dissent", "disagreed"},
	{"controversial controversy contentious contested", "disagreed"},
	{"ignored ghosted neglected overlooked", "unanswered"},
	{"bandwagon herd groupthink rush snowball", "cascade"},
	{"silence hesitate hesitation reluctant", "silent"},
}

// A query is the terms that a search is after.
type query struct {
	terms map[string]int // term → index; a related word shares the index of the one asked for
	size  int
	seen  map[string][]int // word → the indexes of its terms; stemming is the slow part of a search
}

func newQuery(text string) *query {
	var all []string
	terms.EachWord(text, func(word string) {
		if !english.IsStopWord(strings.ToLower(word)) {
			all = append(all, word)
		}
	})
	telling := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(framing, strings.ToLower(word)) })
	if len(telling) == 0 {
		telling = all
	}
	q := &query{terms: map[string]int{}, seen: map[string][]int{}}
	for _, word := range telling {
		// Only an identifier's whole is asked for, so that "GitHub" finds "github", and not "git".
		for _, term := range lists.Head(terms.OfWord(word), 1) {
			if _, ok := q.terms[term]; !ok {
				q.terms[term] = q.size
				q.size++
			}
		}
	}
	return q
}

func (q *query) withRelated() *query {
	for _, r := range related {
		written := terms.Of(r.written)[0]
		for _, asked := range terms.Of(r.asked) {
			_, taken := q.terms[written]
			if i, ok := q.terms[asked]; ok && !taken {
				q.terms[written] = i
			}
		}
	}
	return q
}

func (q *query) indexes(word string) []int {
	found, known := q.seen[word]
	if !known {
		for _, term := range terms.OfWord(word) {
			if i, asked := q.terms[term]; asked {
				found = append(found, i)
			}
		}
		q.seen[strings.Clone(word)] = found
	}
	return found
}

// count returns how often text has each term, or nil if it has none, and its length in words.
func (q *query) count(text string) (counts []int, length int) {
	terms.EachWord(text, func(word string) {
		length++
		for _, i := range q.indexes(word) {
			if counts == nil {
				counts = make([]int, q.size)
			}
			counts[i]++
		}
	})
	return counts, length
}

// Matcher returns a test of whether a text has every telling word of topic, in any form.
func Matcher(topic string) func(text string) bool {
	q := newQuery(topic)
	return func(text string) bool {
		counts, _ := q.count(text)
		return q.size == 0 || (counts != nil && !slices.Contains(counts, 0))
	}
}

// excerpt starts a few words before the first term, so that a long message shows why it matched.
func (q *query) excerpt(text string) string {
	const lead = 4
	fields := strings.Fields(text)
	at := slices.IndexFunc(fields, func(field string) bool {
		counts, _ := q.count(field)
		return counts != nil
	})
	if at <= 2*lead {
		return text
	}
	return "…" + strings.Join(fields[at-lead:], " ")
}
