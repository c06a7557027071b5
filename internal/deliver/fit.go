// Package deliver holds what the ways of sending a digest share. Each way is a package below it.
package deliver

import (
	"slices"
	"unicode/utf16"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/report/digest"
)

// Length counts characters as the strictest service does: an emoji may be two.
func Length(text string) int { return len(utf16.Encode([]rune(text))) }

// Fit cuts a digest until fits accepts it. The longest lists are shortened first, so
// that every kind of finding keeps its best; only then are the last lists left out.
// The result says what was cut. It may still not fit, if its opening alone is too long.
func Fit(d digest.Digest, fits func(digest.Digest) bool) digest.Digest {
	d.Sections = slices.Clone(d.Sections)
	notes := d.Notes
	listsLeftOut := 0
	for len(d.Sections) > 0 && !fits(d) {
		if longest := longestSection(d.Sections); len(longest.Items) > 1 {
			longest.Total = max(longest.Total, len(longest.Items))
			longest.Items = longest.Items[:len(longest.Items)-1]
			continue
		}
		d.Sections = d.Sections[:len(d.Sections)-1]
		listsLeftOut++
		d.Notes = slices.Concat(notes, []string{words.Count(listsLeftOut, "more list") + " did not fit here."})
	}
	return d
}

// longestSection returns the last of the sections with the most items.
func longestSection(sections []digest.Section) *digest.Section {
	longest := &sections[0]
	for i := range sections {
		if len(sections[i].Items) >= len(longest.Items) {
			longest = &sections[i]
		}
	}
	return longest
}
