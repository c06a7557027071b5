package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	startLength   = 30
	shortestStart = 20
)

// Start identifies how a message begins, without what a template would fill in: links, mentions, code spans,
// hashes, digits, case and white space. It reads 30 characters, and returns 0 if there are fewer than 20.
func Start(text string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211 // of the FNV-1a hash
	hash, length := uint64(offset), 0
	for i := 0; i < len(text) && length < startLength; {
		if skipped := blankLength(text, i); skipped > 0 {
			i += skipped
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if i += size; !unicode.IsDigit(r) && !unicode.IsSpace(r) {
			hash = (hash ^ uint64(unicode.ToLower(r))) * prime
			length++
		}
	}
	if length < shortestStart {
		return 0
	}
	return hash
}

// blankLength returns the length of the link, mention, code span or hash at text[i], or 0.
func blankLength(text string, i int) int {
	rest := text[i:]
	switch c := rest[0]; {
	case c == '`':
		if end := strings.IndexByte(rest[1:], '`'); end >= 0 {
			return end + 2
		}
	case c == '@':
		return len(rest) - len(strings.TrimLeftFunc(rest[1:], func(r rune) bool { return isInWord(r) || r == '-' || r == '_' || r == '/' }))
	case c == 'h' && (strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://")):
		return len(rest) - len(strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsSpace(r) }))
	case isHex(rune(c)) && (i == 0 || !isInWord(rune(text[i-1]))):
		const shortestHash = 7
		if n := len(rest) - len(strings.TrimLeftFunc(rest, isHex)); n >= shortestHash {
			return n
		}
	}
	return 0
}

func isHex(r rune) bool { return ('0' <= r && r <= '9') || ('a' <= r && r <= 'f') }
