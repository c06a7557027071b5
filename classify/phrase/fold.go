package phrase

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The playground's module has no room for Unicode's tables of decomposition, so these are the letters that phrases need.
const (
	// accented lists each plain letter, and then its variants.
	accented = "aàáâãäåāăąạảấầẩẫậắằẳẵặ cçćč dďđ eèéêëēėęěẹẻẽếềểễệ gğ iìíîïīįıỉịĩ lłľ nñńň oòóôõöøōőơọỏốồổỗộớờởỡợ rř sśşšș tťţț " +
		"uùúûüūůűưũụủứừửữự yýÿỳỵỷỹ zźżž её αά εέ ηή ιίϊ οό υύϋ ωώ σς اأإآ"
	// wideKana are the full forms of U+FF66 and what follows it.
	wideKana = "ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン"
)

var plainLetters = sync.OnceValue(func() map[rune]rune {
	plain := map[rune]rune{'➕': '+', '’': '\'', '\u3000': ' ', '\u00a0': ' '}
	for group := range strings.FieldsSeq(accented) {
		letters := []rune(group)
		for _, variant := range letters[1:] {
			plain[variant] = letters[0]
		}
	}
	for i, kana := range []rune(wideKana) {
		plain['ｦ'+rune(i)] = kana
	}
	return plain
})

// fold returns text in lower case, with one width, one set of digits and no accents.
func fold(text string) string { return strings.Map(foldRune, text) }

// foldRune returns −1 for a rune that folding drops.
func foldRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return unicode.ToLower(r)
	case '！' <= r && r <= '～':
		return unicode.ToLower(r - '！' + '!')
	case '\u0300' <= r && r <= '\u036f', '\u064b' <= r && r <= '\u0652', r == '\u0640', r == '\ufe0f', r == '\u20e3':
		return -1 // accents, Arabic vowels and stretching, and what makes a digit an emoji
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	r = unicode.ToLower(r)
	if plain, varies := plainLetters()[r]; varies {
		return plain
	}
	return r
}

// isUnspaced reports whether a letter's script puts no space between words. Korean joins its particles to them.
func isUnspaced(r rune) bool {
	return r >= '\u0e00' && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// hasDigit reports whether text has an ASCII digit.
func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
