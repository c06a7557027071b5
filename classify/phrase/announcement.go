package phrase

import (
	"slices"
	"strings"
)

// NamesAnnouncements reports whether a label or category is one for announcements.
func NamesAnnouncements(name string) bool {
	if len(name) < len("announcement") {
		return false
	}
	words := AppendWords(nil, name)
	return len(words) > 0 && strings.TrimSuffix(words[len(words)-1], "s") == "announcement"
}

var (
	announcementOpenings = bookOf("ann, announce, announcing, announcement, introducing, released, new release, release announcement")
	// These must follow the version, or "Lock is not released in 3.2" would announce it.
	releaseEndings = bookOf(`released, is released, has been released, is out, is now out, out now, is here, is live,
			is available, is now available, now available, has shipped, has landed, release notes, release announcement`)
)

// Announces reports whether a title tells of a release or other news.
func Announces(title string) bool {
	words := AppendWords(nil, title)
	if len(words) == 0 {
		return false
	}
	if announcementOpenings().match(words) > 0 {
		return true
	}
	rest := slices.DeleteFunc(slices.Clone(words), isVersionPart)
	if len(rest) < len(words) && len(rest) <= 2 && slices.Contains(rest, "release") {
		return true // "Release v2.0", "Widget 2.0 release"
	}
	for i := 1; i < len(words); i++ {
		if (isVersionPart(words[i-1]) || words[i-1] == "release") && releaseEndings().match(words[i:]) > 0 {
			return true
		}
	}
	return false
}

func isVersionPart(word string) bool {
	word = strings.TrimPrefix(strings.TrimPrefix(word, "v"), "rc")
	return word != "" && '0' <= word[0] && word[0] <= '9'
}
