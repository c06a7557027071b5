// Package terms cuts text into the terms by which it is compared and searched. It folds case,
// width and accents, splits identifiers, stems English, and cuts scripts without spaces into pairs.
//
// The browser cuts a query with site/assets/terms, which follows this package step by step.
// A test in package site fails when the two disagree.
package terms

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// longest is the most characters in a term. Anything longer is a hash or encoded data.
const longest = 48

// Of returns the terms of a text in order, with repeats.
func Of(text string) (terms []string) {
	EachWord(text, func(word string) { terms = append(terms, OfWord(word)...) })
	return terms
}

// EachWord visits the words of a text, without their accents. It is the quick half
// of [Of], so a caller with much text can remember what [OfWord] made of each word.
func EachWord(text string, visit func(word string)) {
	text = unaccented(text)
	start := -1
	pairStart := -1 // of the last character, if it was of a script without spaces
	for i, r := range text {
		unspaced := r >= utf8.RuneSelf && isUnspaced(r)
		if (r >= 'a' && r <= 'z') || (!unspaced && inWord(r)) {
			pairStart = -1
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			visit(text[start : i+languageSign(text[start:i], text[i:])])
			start = -1
		}
		if !unspaced {
			pairStart = -1
			continue
		}
		end := i + utf8.RuneLen(r)
		if pairStart >= 0 {
			visit(text[pairStart:end])
		}
		if isIdeograph(r) {
			visit(text[i:end])
		}
		pairStart = i
	}
	if start >= 0 {
		visit(text[start:])
	}
}

// languageSign returns the length of what tells C++, C# and F# from a lone letter.
func languageSign(word, rest string) int {
	switch {
	case len(word) != 1 || !strings.ContainsAny(word, "cCfF"):
		return 0
	case strings.HasPrefix(rest, "++"):
		return 2
	case strings.HasPrefix(rest, "#"):
		return 1
	}
	return 0
}

// OfWord returns the terms of one word from [EachWord]: itself and, if it is an identifier, its parts.
// So readToString, read_to_string and "read to string" meet.
func OfWord(word string) (terms []string) {
	parts := split(word)
	if len(parts) > 1 {
		terms = appendTerm(terms, strings.Join(parts, ""))
	}
	for _, part := range parts {
		terms = appendTerm(terms, part)
	}
	return terms
}

func appendTerm(terms []string, word string) []string {
	if word = strings.ToLower(word); !isASCII(word) {
		word = plainLetters.Replace(word)
	}
	if stopWords[word] || utf8.RuneCountInString(word) > longest {
		return terms
	}
	if !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		word = english.Stem(word, true)
	}
	return append(terms, word)
}

// split cuts at underscores, and before a capital that starts a word: HTTPServer is HTTP and Server, and URLs stays whole.
func split(word string) (parts []string) {
	isUpper := func(s string, i int) bool { return i < len(s) && s[i] >= 'A' && s[i] <= 'Z' }
	isLower := func(s string, i int) bool { return i < len(s) && s[i] >= 'a' && s[i] <= 'z' }
	for piece := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '_' }) {
		start := 0
		for i := 1; i < len(piece); i++ {
			if isUpper(piece, i) && (isLower(piece, i-1) || (isLower(piece, i+1) && isLower(piece, i+2))) {
				parts = append(parts, piece[start:i])
				start = i
			}
		}
		parts = append(parts, piece[start:])
	}
	return parts
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return (r|0x20 >= 'a' && r|0x20 <= 'z') || (r >= '0' && r <= '9') || r == '_'
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd)
}

func isIdeograph(r rune) bool { return (r >= 0x3400 && r <= 0x9fff) || (r >= 0x20000 && r <= 0x323af) }

// isUnspaced covers Thai, Lao, Burmese, Khmer, Japanese and Chinese, and Korean, which joins its particles to words.
func isUnspaced(r rune) bool {
	return r >= 0xe00 && inWord(r) && (r <= 0xeff || (r >= 0x1000 && r <= 0x109f) || (r >= 0x1780 && r <= 0x17ff) ||
		(r >= 0x3040 && r <= 0x30ff) || (r >= 0xac00 && r <= 0xd7af) || isIdeograph(r))
}

// unaccented folds width, and drops the marks that writers leave out at will. Other marks, such as
// Hindi's vowels and Japanese voicing, are part of the spelling.
func unaccented(text string) string {
	if isASCII(text) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		accent := r >= 0x300 && r <= 0x36f
		hebrewOrArabicVowel := (r >= 0x5b0 && r <= 0x5bd) || (r >= 0x64b && r <= 0x652)
		unseen := r == 0xad || (r >= 0xfe00 && r <= 0xfe0f) || r == 0x20e3
		if accent || hebrewOrArabicVowel || unseen {
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// plainLetters are those that Unicode does not take apart.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ")

// stopWords leave in the small words that tell one request from another, such as "not", "self" and "off".
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`a about also am an and are as at be because been being but by can could d did do does for from
		had has have he her here his how i if in into is it its just ll m me my of on or our re s she should so some such t than that
		the their them then there these they this those to too us ve very was we were what when which who why will with would you your`) {
		set[word] = true
	}
	return set
}()
