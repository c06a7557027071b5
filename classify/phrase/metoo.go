package phrase

import (
	"slices"
	"strings"
	"sync"
)

const meTooWords = 12 // a longer reply has something to say

// MeToos returns the phrases that a me-too is built on by default.
func MeToos() []string {
	return commaList(`+1, plus one, me too, me as well, us too, same, ditto, same here, same issue, same problem, same error, same bug,
		same for me, same for us, same thing here, also affected, this too, this as well, need this, want this, would love this,
		would love to see this, please add this, please fix, please implement, bump, bumping, ping, up, upvote, following, subscribing,
		any update, any updates, any news, any progress, any eta, any movement, updates, eta, still happening, still an issue,
		still a problem, still waiting, still broken`)
}

var (
	// fillers may stand beside a phrase of one word, which could else mean anything: "bump the version".
	fillers = sync.OnceValue(func() Book {
		return NewBook(commaList(`a, about, again, agree, agreed, all, also, am, an, and, another, any, as, at, awesome, badly, be,
			big, bug, definitely, everyone, exactly, feature, folks, for, friendly, from, gentle, great, guys, have, having, hello, helpful,
			here, hey, hi, huge, i, idea, im, indeed, is, issue, it, just, like, lot, love, me, much, my, need, needed, nice, on, one, our,
			please, pls, plz, problem, really, request, same, see, seeing, side, so, still, team, thank, thanks, that, the, this, thread,
			thx, to, too, us, useful, very, want, we, well, would, yeah, yep, yes, you`)...)
	})
	// answers make a reply more than agreement, whatever else is in it.
	answers = sync.OnceValue(func() Book {
		return NewBook(commaList(`-1, because, caused by, closing, disagree, due to, duplicate, fixed by, fixed in, fixed it, fixes it,
			is fixed, looking into, resolved by, resolved in, solution, solved, try, was fixed, went away, will fix, will look, will post,
			workaround, work around, worked, working on, works`)...)
	})
	// denials turn the phrase that follows them into an answer: "there isn't any update".
	denials = sync.OnceValue(func() Book {
		return NewBook(commaList("arent, cannot, cant, doesnt, dont, havent, isnt, never, no, not, wont")...)
	})
)

// IsMeToo reports whether a reply, in a thread with the given title, only agrees.
func IsMeToo(text, title string, phrases Book) bool {
	words, thumb, plain := ownWords(make([]string, 0, 2*meTooWords), text)
	if !plain || len(words) == 0 {
		return plain && thumb
	}
	return builtOnPhrase(words, phrases, title)
}

// ownWords returns a reply's words without quotes, mentions and emoji, and whether it has a 👍.
// It is not plain if it is long, or has code, a link, an attachment or a 👎.
func ownWords(words []string, text string) (_ []string, thumb, plain bool) {
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '>' || strings.HasSuffix(trimmed, "wrote:") {
			continue
		}
		if strings.HasPrefix(line, "    ") || line[0] == '\t' || isPlainlyLong(trimmed) {
			return nil, false, false
		}
		for token := range strings.FieldsSeq(trimmed) {
			switch {
			case token == "+":
				words = append(words, token)
			case token == "1" && len(words) > 0 && words[len(words)-1] == "+":
				words[len(words)-1] = plusOne
			case !strings.ContainsFunc(token, isBetweenWords):
				words = append(words, strings.ToLower(token))
			case carriesMore(token):
				return nil, false, false
			default:
				thumb = thumb || strings.Contains(token, "👍") || strings.Contains(token, ":+1:") || strings.Contains(token, ":thumbsup:")
				if !strings.HasPrefix(strings.TrimLeft(token, "<("), "@") {
					words = AppendWords(words, withoutShortCodes(token))
				}
			}
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "+" })
	return words, thumb, len(words) <= meTooWords
}

// isPlainlyLong spares most replies the cutting into words, which is the dearest step of an analysis.
func isPlainlyLong(line string) bool {
	words := 0
	for i := 1; i < len(line) && words <= meTooWords; i++ {
		if line[i-1] == ' ' && 'a' <= line[i] && line[i] <= 'z' {
			words++
		}
	}
	return words > meTooWords
}

// carriesMore reports whether a token is code, a link, an attachment or a vote against.
func carriesMore(token string) bool {
	if !strings.ContainsAny(token, "`~:.]<#") && !strings.Contains(token, "👎") {
		return false
	}
	if _, number, ok := strings.Cut(token, "#"); ok && number != "" && '0' <= number[0] && number[0] <= '9' {
		return true
	}
	marks := [...]string{"`", "~~~", "://", "www.", "](", "<img", "<video", "<code", "<pre", "<a", "👎", ":-1:", ":thumbsdown:"}
	return slices.ContainsFunc(marks[:], func(mark string) bool { return strings.Contains(token, mark) })
}

// withoutShortCodes cuts emoji such as ":pray:" out of a token.
func withoutShortCodes(token string) string {
	first := strings.IndexByte(token, ':')
	if last := strings.LastIndexByte(token, ':'); first < last {
		return token[:first] + " " + token[last+1:]
	}
	return token
}

func builtOnPhrase(words []string, phrases Book, title string) bool {
	longest := 0
	for i := range words {
		if longest == 0 && denials().match(words[i:]) > 0 {
			return false
		}
		longest = max(longest, phrases.match(words[i:]))
	}
	if longest == 0 {
		return false
	}
	for i := range words {
		// "Any workaround?" asks for one, and gives none.
		if answers().match(words[i:]) > 0 && (i == 0 || words[i-1] != "any") {
			return false
		}
	}
	if longest > 1 {
		return true
	}
	// "+1 for dark mode" adds nothing to a thread about dark mode.
	subject := AppendWords(nil, title)
	for i, word := range words {
		if phrases.match(words[i:]) == 0 && fillers().match(words[i:]) == 0 && !slices.Contains(subject, word) {
			return false
		}
	}
	return true
}
