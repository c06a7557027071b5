// Package words writes numbers, durations and other people's text for readers.
// It avoids fmt, because the WebAssembly classifier uses it.
package words

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// SimulatedNotice says what simulated data is, wherever it is shown.
const SimulatedNotice = "This data is simulated: its rooms, people and reactions are invented. " +
	"`reactions fetch owner/repo` collects real data."

// Number writes n with commas: "44,732".
func Number(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

var irregular = map[string]string{"person": "people", "reply": "replies", "repository": "repositories", "emoji": "emoji"}

// Count writes a number and its noun: "1 thread", "2,040 people".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	head := strings.LastIndexByte(noun, ' ') + 1
	if plural, ok := irregular[noun[head:]]; ok {
		return Number(n) + " " + noun[:head] + plural
	}
	return Number(n) + " " + noun + "s"
}

// Agree returns the word that agrees with the number n.
func Agree(n int, singular, plural string) string {
	if n == 1 {
		return singular
	}
	return plural
}

// List joins items as in a sentence: "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Duration writes seconds to about two figures: "45 s", "3.2 h", "12 days".
func Duration(seconds float64) string {
	switch size := math.Abs(seconds); {
	case size < 89.5:
		return short(seconds) + " s"
	case size < 59.5*60:
		return short(seconds/60) + " min"
	case size < 48.5*3600:
		return short(seconds/3600) + " h"
	case size < 730*86400:
		return short(seconds/86400) + " days"
	}
	return short(seconds/(365.25*86400)) + " years"
}

// Percent writes a share to about two figures: "0.2%", "5.1%", "63%".
// Only 0 is "0%", and only 1 is "100%".
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.0005:
		return "<0.1%"
	case share >= 0.995 && share < 1:
		return ">99%"
	}
	return short(100*share) + "%"
}

// Chance writes a probability: "p = 0.087", "p < 0.001".
func Chance(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return "p = " + Decimal(p, 3)
}

// Decimal writes x with at most the given number of decimals.
func Decimal(x float64, decimals int) string {
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', -1, 64) // adding 0 turns −0 into 0
}

func short(x float64) string {
	if math.Abs(x) < 10 {
		return Decimal(x, 1)
	}
	return Decimal(x, 0)
}

// Line makes other people's text safe for one line of a terminal or a table.
// Runs of white space become one space, control and direction characters go,
// and text past limit characters is cut with an ellipsis. A limit of 0 is none.
func Line(text string, limit int) string {
	if (limit == 0 || len(text) <= limit) && isPlainLine(text) {
		return text
	}
	var line strings.Builder
	length, spaced := 0, false
	for _, r := range text {
		switch {
		case r == ' ', r >= '\t' && r <= '\r', r == 0x85, r == 0x2028, r == 0x2029:
			spaced = length > 0
		case IsControl(r):
		case limit > 0 && length >= limit:
			return cutAtWord(line.String(), spaced) + "…"
		default:
			if spaced {
				line.WriteByte(' ')
				length++
			}
			line.WriteRune(r)
			length, spaced = length+1, false
		}
	}
	return line.String()
}

// isPlainLine reports whether text is ASCII words with single spaces, as most ids and titles are.
func isPlainLine(text string) bool {
	previous := byte(' ')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || (c == ' ' && previous == ' ') {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// cutAtWord drops a broken last word, unless it is long.
func cutAtWord(text string, endsWhole bool) string {
	if space := strings.LastIndexByte(text, ' '); !endsWhole && space > len(text)/2 && len(text)-space < 12 {
		return text[:space]
	}
	return text
}

// Printable drops control and direction characters, but keeps lines and tabs.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// IsControl reports whether r can steer a terminal or reorder the text around it.
func IsControl(r rune) bool {
	return r < ' ' || (r >= 0x7f && r <= 0x9f) || (r >= 0x202a && r <= 0x202e) || (r >= 0x2066 && r <= 0x2069) ||
		r == 0xfffe || r == 0xffff || r == utf8.RuneError
}

// Capitalized starts one of our own phrases with a capital.
func Capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
