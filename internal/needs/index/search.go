package index

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/needs/terms"
)

const (
	mostAsked  = 32  // terms of a query
	closeShare = 0.6 // of the query, by rarity, that a close hit has
)

// A Hit is a thread that has some of a query's terms.
type Hit struct {
	Item
	Score float64
	Close bool // it has most of the query, and not just a word or two
}

type askedTerm struct {
	term   string
	weight float64
}

// parse weighs the parts of an identifier together as much as its whole. A number alone asks for that thread.
func parse(query string) (asked []askedTerm) {
	if number := strings.TrimPrefix(strings.TrimSpace(query), "#"); isNumber(number) {
		return []askedTerm{{"#" + number, 1}, {number, 0.5}}
	}
	terms.EachWord(query, func(word string) {
		own := terms.OfWord(word)
		for i, term := range own {
			weight := 1.0
			if i > 0 {
				weight /= float64(len(own) - 1)
			}
			if len(asked) < mostAsked && !slices.ContainsFunc(asked, func(a askedTerm) bool { return a.term == term }) {
				asked = append(asked, askedTerm{term, weight})
			}
		}
	})
	return asked
}

// Search returns up to limit threads, the best first. The query is plain text, with no operators.
func (x *Index) Search(query string, limit int) []Hit {
	scores, shares, whole := make([]float64, len(x.Items)), make([]float64, len(x.Items)), 0.0
	var found []int
	for _, asked := range parse(query) {
		var having []posting
		if i, ok := slices.BinarySearchFunc(x.entries, asked.term, func(e entry, term string) int { return compareTerms(e.term, term) }); ok {
			having = x.entries[i].postings.read()
		}
		// A term that no thread has counts as the rarest that one could have.
		weight := asked.weight * math.Log(1+float64(len(x.Items))/float64(max(len(having), 1)))
		whole += weight
		for _, p := range having {
			if scores[p.thread] == 0 {
				found = append(found, p.thread)
			}
			scores[p.thread] += weight * float64(p.weight) / mostWeight
			shares[p.thread] += weight
		}
	}
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return lists.Map(lists.Head(found, limit), func(n int) Hit { return Hit{x.Items[n], scores[n], shares[n] >= closeShare*whole} })
}
