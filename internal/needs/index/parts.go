package index

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// compareTerms orders terms as a browser orders strings, by their UTF-16.
func compareTerms(a, b string) int {
	if isPast := func(r rune) bool { return r >= 0xe000 }; strings.ContainsFunc(a, isPast) && strings.ContainsFunc(b, isPast) {
		return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
	}
	return strings.Compare(a, b)
}

// A Part is a run of terms in order, each with the threads that have it.
type Part struct {
	First string // its first term
	Text  string // terms and their postings by turns, with spaces between
}

// Parts cuts the index into at most the given number of parts, of much the same size.
func (x *Index) Parts(most int) (parts []Part) {
	const smallest = 4 << 10
	total := 0
	for _, e := range x.entries {
		total += len(e.term) + len(e.postings) + 2
	}
	size := max(total/most+1, smallest)
	for rest := x.entries; len(rest) > 0; {
		var text strings.Builder
		first := rest[0].term
		for ; len(rest) > 0 && text.Len() < size; rest = rest[1:] {
			text.WriteString(rest[0].term + " " + string(rest[0].postings) + " ")
		}
		parts = append(parts, Part{first, strings.TrimSuffix(text.String(), " ")})
	}
	return parts
}
