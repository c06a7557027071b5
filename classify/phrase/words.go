// Package phrase reads what people wrote: me-toos, questions, announcements and automatic mail.
// It takes text alone, and knows nothing of who wrote it.
package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// plusOne stands for "+1", "+100" and their like among words.
const plusOne = "+1"

// AppendWords adds the words of text, in lower case and without apostrophes or
// punctuation. "+1" and "-1" keep their signs.
func AppendWords(words []string, text string) []string {
	for len(text) > 0 {
		start := strings.IndexFunc(text, isInWord)
		if start < 0 {
			break
		}
		before := text[:start]
		text = text[start:]
		end := strings.IndexFunc(text, func(r rune) bool { return !isInWord(r) && r != '\'' && r != '’' })
		if end < 0 {
			end = len(text)
		}
		words = append(words, foldWord(before, text[:end]))
		text = text[end:]
	}
	return words
}

func foldWord(before, word string) string {
	switch {
	case strings.HasSuffix(strings.TrimSuffix(before, " "), "+") && word[0] != '0' && strings.Trim(word, "0123456789") == "":
		return plusOne
	case strings.HasSuffix(before, "-") && word == "1":
		return "-1"
	}
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(word, "'", ""), "’", ""))
}

func isInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9')
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isBetweenWords(r rune) bool { return !isInWord(r) }

// A Book holds phrases as their words, under the first.
type Book map[string][][]string

// NewBook files the phrases.
func NewBook(phrases ...string) Book {
	book := Book{}
	for _, phrase := range phrases {
		if words := AppendWords(nil, phrase); len(words) > 0 {
			book[words[0]] = append(book[words[0]], words)
		}
	}
	return book
}

// match returns the length of the longest phrase that words start with, or 0.
func (b Book) match(words []string) (longest int) {
	for _, phrase := range b[words[0]] {
		if len(phrase) <= len(words) && slices.Equal(phrase, words[:len(phrase)]) {
			longest = max(longest, len(phrase))
		}
	}
	return longest
}

// FoundIn reports whether any phrase stands among words.
func (b Book) FoundIn(words []string) bool {
	for i := range words {
		if b.match(words[i:]) > 0 {
			return true
		}
	}
	return false
}

// commaList splits a list that is written as one text.
func commaList(text string) []string {
	items := strings.Split(text, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}
