package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A chatPost is the sentences of a chat message that are its author's own:
// those outside code, quotations and links.
type chatPost []chatSentence

type chatSentence struct {
	words      chatWords
	question   bool // a question mark ends it
	aside      bool // it stands in brackets
	addressed  bool // it is said to a named person
	names      bool // it names a person, anywhere
	titleCase  bool
	afterLink  bool // a link comes before it, with no word between
	beforeLink bool // a link follows it, with no word between
	afterEmoji bool // an emoji comes just before it
	option     bool // and that emoji opens the line
}

const (
	questionMarks = "?？؟"
	// These end a sentence even with no space after them.
	wideStops     = "？" + wideFullStops
	wideFullStops = "。！"
	// codeWord stands for a piece of code, which is part of its sentence.
	codeWord = " code "
)

func readChatPost(text string) chatPost {
	var r chatReader
	text = replaceSpans(text, "```", "```", "\n")
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, ">>>") {
			break // it quotes the rest of the message
		}
		if !strings.HasPrefix(line, ">") {
			r.readLine(line)
		}
	}
	return r.post
}

// replaceSpans puts with in place of each stretch from open to the next end.
func replaceSpans(text, open, end, with string) string {
	if !strings.Contains(text, open) {
		return text
	}
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(text, open)
		_, after, closed := strings.Cut(rest, end)
		if !closed {
			return kept.String() + text
		}
		kept.WriteString(before)
		kept.WriteString(with)
		text = after
	}
}

// A chatReader gathers a post's sentences one token at a time.
type chatReader struct {
	post   chatPost
	next   chatSentence
	tokens []string // of next
	linked bool     // a link stood before them, by itself
	// The sentence that a bracket interrupted, which goes on after it.
	outer       chatSentence
	outerTokens []string
}

func (r *chatReader) readLine(line string) {
	line = replaceSpans(line, "`", "`", codeWord)
	line = replaceSpans(line, "“", "”", codeWord)
	line = replaceSpans(line, `"`, `"`, codeWord)
	line = replaceSpans(line, "[", "](", " (")
	for _, stop := range wideStops {
		line = strings.ReplaceAll(line, string(stop), string(stop)+" ")
	}
	tokens := strings.Fields(spaceUnspacedQuestions(line))
	for i, token := range tokens {
		switch {
		case strings.Contains(token, "://"):
			r.readLink(token)
		case isChatEmoji(token):
			r.readEmoji(token, i == 0)
		default:
			// Slack writes a link as "its title (its address)".
			isTitle := i+1 < len(tokens) && strings.HasPrefix(tokens[i+1], "(http")
			r.readWord(token, isTitle)
		}
	}
	r.closeAside()
	r.endSentence()
}

// spaceUnspacedQuestions lets a narrow "?" end a sentence in a script that puts no space after it.
func spaceUnspacedQuestions(line string) string {
	parts := strings.SplitAfter(line, "?")
	for i := 1; i < len(parts); i++ {
		if next, _ := utf8.DecodeRuneInString(parts[i]); isUnspaced(next) {
			parts[i] = " " + parts[i]
		}
	}
	return strings.Join(parts, "")
}

func (r *chatReader) readLink(token string) {
	r.linked = len(r.tokens) == 0
	if len(r.tokens) == 0 && len(r.post) > 0 {
		r.post[len(r.post)-1].beforeLink = true
	}
	if len(r.tokens) > 0 && strings.HasSuffix(token, "?") {
		r.readWord("link?", false)
	} else if strings.HasSuffix(token, ")") && !strings.Contains(token, "(") {
		r.closeAside()
	}
}

func (r *chatReader) readEmoji(token string, opensLine bool) {
	if strings.HasSuffix(token, "?") {
		r.readWord("?", false)
	} else if len(r.tokens) == 0 {
		r.next.afterEmoji = true
		r.next.option = r.next.option || opensLine
	}
}

func (r *chatReader) readWord(token string, isTitle bool) {
	if strings.HasPrefix(token, "(") && !r.next.aside {
		r.outer = r.next
		r.outerTokens = r.tokens
		r.next = chatSentence{aside: true}
		r.tokens = nil
	}
	if namesOnePerson(token) && (r.isAtGreeting() || r.endsInName(token)) {
		r.next.addressed = true
	}
	r.next.names = r.next.names || namesOnePerson(token) || (r.isAtGreeting() && isVocative(token))
	r.next.afterLink, r.linked = r.next.afterLink || r.linked, false
	r.tokens = append(r.tokens, token)
	bare := strings.TrimRight(token, "*_~)")
	stops := bare[len(strings.TrimRight(bare, ".!"+wideFullStops+questionMarks)):]
	closes := r.next.aside && strings.Contains(token, ")")
	if closes && strings.LastIndex(token, ")") < strings.LastIndexAny(token, "?.!") {
		r.closeAside() // the stop belongs to the sentence round the brackets
		closes = false
	}
	if stops != "" && !isTitle && !slices.Contains([]string{"e.g.", "i.e.", "vs."}, bare) {
		r.next.question = strings.ContainsAny(stops, questionMarks)
		r.endSentence()
	}
	if closes {
		r.closeAside()
	}
}

// isAtGreeting reports whether the sentence has had no word yet but a greeting.
func (r *chatReader) isAtGreeting() bool {
	greetings := []string{"hi", "hey", "hello", "thanks", "ok", "so", "also"}
	return !r.next.aside && (len(r.tokens) == 0 || (len(r.tokens) == 1 && toChatWords(r.tokens[0]).hasAny(greetings)))
}

// endsInName reports whether token closes a question such as "Are you in, @ada?".
func (r *chatReader) endsInName(token string) bool {
	return strings.HasSuffix(token, "?") && len(r.tokens) > 0 && strings.HasSuffix(r.tokens[len(r.tokens)-1], ",")
}

func (r *chatReader) closeAside() {
	if r.next.aside {
		r.endSentence()
		r.next = r.outer
		r.tokens = r.outerTokens
	}
}

func (r *chatReader) endSentence() {
	s := r.next
	s.words = toChatWords(strings.Join(r.tokens, " "))
	s.titleCase = isTitleCase(r.tokens)
	switch last := len(r.post) - 1; {
	case last >= 0 && len(r.tokens) == 1 && s.addressed && r.post[last].question:
		r.post[last].addressed = true // "Shall we move it? @ada"
	case s.words.count() > 0:
		r.post = append(r.post, s)
	}
	r.next = chatSentence{aside: s.aside}
	r.tokens = nil
}

func namesOnePerson(token string) bool {
	return strings.HasPrefix(token, "@") && !toChatWords(token).hasAny([]string{"here", "channel", "everyone", "all", "room", "team"})
}

// isVocative knows "Ada," at the start of a sentence.
func isVocative(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return unicode.IsUpper(first) && strings.HasSuffix(token, ",") && !strings.HasSuffix(token, "ly,") && !toChatWords(token).hasAny(notNames)
}

// isChatEmoji knows an emoji by its glyph or by a name between colons.
func isChatEmoji(token string) bool {
	token = strings.TrimRight(token, ".,!?")
	first, _ := utf8.DecodeRuneInString(token)
	if first == ':' {
		return len(token) > 2 && strings.HasSuffix(token, ":")
	}
	return (unicode.IsSymbol(first) && first >= '←' && !strings.ContainsFunc(token, unicode.IsLetter)) || strings.HasSuffix(token, "\u20e3")
}

// isTitleCase reports whether a sentence has a headline's capitals: on every word but the minor ones
// of English, and on at least three long words. Names, and German nouns, stand among words that have none.
func isTitleCase(tokens []string) bool {
	capitals, long := 0, 0
	for _, token := range tokens {
		word := strings.TrimFunc(token, func(r rune) bool { return !unicode.IsLetter(r) })
		first, size := utf8.DecodeRuneInString(word)
		switch {
		case word == "" || slices.Contains(minorWords, word):
		case !unicode.IsUpper(first):
			return false
		case strings.ContainsFunc(word[size:], unicode.IsLower):
			capitals++
			if len(word) >= 4 {
				long++
			}
		}
	}
	return long >= 3 && 5*capitals >= 3*len(tokens)
}

var minorWords = []string{"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "vs", "with"}

// chatWords is text as lower-case words with no apostrophes, and a space on
// each side of every word.
type chatWords string

func toChatWords(text string) chatWords {
	text = strings.Map(func(r rune) rune {
		switch r = foldRune(r); {
		case r == '\'' || r < 0:
			return -1
		case isInWord(r):
			return r
		}
		return ' '
	}, text)
	return chatWords(" " + strings.Join(strings.Fields(text), " ") + " ")
}

func (w chatWords) count() int { return len(strings.Fields(string(w))) }

// isUnspaced reports whether w has any of a script that puts no spaces between words.
func (w chatWords) isUnspaced() bool { return strings.ContainsFunc(string(w), isUnspaced) }

func (w chatWords) isLatin() bool {
	return !strings.ContainsFunc(string(w), func(r rune) bool { return r >= '\u0370' })
}

// index returns where the space before phrase is, or -1.
func (w chatWords) index(phrase string) int {
	// Most phrases are plain already, and most sentences lack them: that case allocates nothing.
	isPlain := !strings.ContainsFunc(phrase, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') })
	if isPlain && !strings.Contains(string(w), strings.TrimSpace(phrase)) {
		return -1
	}
	wanted := toChatWords(phrase)
	switch {
	case wanted.count() == 0:
		return -1
	case wanted.isUnspaced():
		return strings.Index(string(w), strings.TrimSpace(string(wanted)))
	}
	return strings.Index(string(w), string(wanted))
}

func (w chatWords) hasAny(phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return w.index(phrase) >= 0 })
}

func (w chatWords) startsWithAny(phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return w.index(phrase) == 0 })
}
