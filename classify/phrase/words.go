// Package phrase reads what people wrote: me-toos, questions, announcements and automatic mail.
// It takes text alone, and knows nothing of who wrote it.
package phrase

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// plusOne stands for "+1", "+100" and their like among words.
const plusOne = "+1"

// AppendWords adds the words of text, in lower case and without accents, apostrophes or punctuation.
// "+1" and "-1" keep their signs. In a script that is written without spaces, each character is a word.
func AppendWords(words []string, text string) []string {
	for text = fold(text); ; {
		start := strings.IndexFunc(text, isInWord)
		if start < 0 {
			return words
		}
		before := text[:start]
		text = text[start:]
		end := wordLength(text)
		words = append(words, signedWord(before, text[:end]))
		text = text[end:]
	}
}

func wordLength(text string) int {
	if first, size := utf8.DecodeRuneInString(text); isUnspaced(first) {
		return size
	}
	if end := strings.IndexFunc(text, func(r rune) bool { return (!isInWord(r) && r != '\'') || isUnspaced(r) }); end >= 0 {
		return end
	}
	return len(text)
}

func signedWord(before, word string) string {
	switch {
	case strings.HasSuffix(strings.TrimSuffix(before, " "), "+") && word[0] != '0' && strings.Trim(word, "0123456789") == "":
		return plusOne
	case strings.HasSuffix(before, "-") && word == "1":
		return "-1"
	}
	return strings.ReplaceAll(word, "'", "")
}

func isInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') || ('0' <= r && r <= '9')
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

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

// bookOf files a list of phrases when it is first used, which keeps a command's start quick.
func bookOf(list string) func() Book {
	return sync.OnceValue(func() Book { return NewBook(expand(list)...) })
}

// match returns the length of the longest phrase that words start with, or 0.
func (b Book) match(words []string) (longest int) {
	for length := range b.matches(words) {
		longest = max(longest, length)
	}
	return longest
}

// matches yields the length of each phrase that words start with.
func (b Book) matches(words []string) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		if len(words) == 0 {
			return
		}
		for _, phrase := range b[words[0]] {
			if len(phrase) <= len(words) && slices.Equal(phrase, words[:len(phrase)]) && !yield(len(phrase)) {
				return
			}
		}
	}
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

// expand splits a list at its commas, and writes out each choice: "any news|update" is two phrases.
func expand(list string) (phrases []string) {
	for item := range strings.SplitSeq(list, ",") {
		starts := []string{""}
		for choices := range strings.FieldsSeq(item) {
			var longer []string
			for _, start := range starts {
				for choice := range strings.SplitSeq(choices, "|") {
					longer = append(longer, strings.TrimSpace(start+" "+choice))
				}
			}
			starts = longer
		}
		phrases = append(phrases, starts...)
	}
	return phrases
}
