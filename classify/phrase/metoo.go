package phrase

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	meTooWords = 20 // a longer reply has something to say
	// mostWords allows for scripts in which each character is a word.
	mostWords = 2 * meTooWords
	// settingWords is how many unknown words may say where or when the problem happens. More of them are a report of their own.
	settingWords = 5
)

// A MeToo is a reply that adds nothing but agreement or impatience.
type MeToo struct {
	Tone     Tone
	Demands  bool     // it says "please fix", which on a pull request is a reviewer's word
	Quote    []string // the words of the longest line that it quotes
	Mailed   bool     // a mail program made that quote, and not its writer
	Mentions []string // in lower case, without "@"
}

// A Tone is what a me-too does.
type Tone int

// The tones.
const (
	Reports Tone = iota // "same here", "I need this"
	Assents             // "+1", "agreed"
	Presses             // "any news?", "not stale"
)

// A MeTooReader knows me-toos by a list of phrases. Several goroutines may use it at once.
type MeTooReader struct {
	phrases    func() Book
	vocabulary func() map[string]bool
}

// NewMeTooReader files the phrases when it first reads a reply.
func NewMeTooReader(phrases []string) MeTooReader {
	r := MeTooReader{phrases: sync.OnceValue(func() Book { return NewBook(phrases...) })}
	r.vocabulary = sync.OnceValue(func() map[string]bool { return r.phrases().vocabulary() })
	return r
}

var fillerVocabulary = sync.OnceValue(func() map[string]bool { return fillers().vocabulary() })

func (b Book) vocabulary() map[string]bool {
	known := map[string]bool{}
	for _, phrases := range b {
		for _, word := range slices.Concat(phrases...) {
			known[word] = true
		}
	}
	return known
}

// A draft is a reply's own words, as far as they have been read.
type draft struct {
	MeToo
	title, project string
	subject        []string // their words, once they were needed
	words          []string
	spaced         int    // the words of scripts that have spaces
	strangers      int    // the words that are in no list
	setting        uint64 // bit i says that word i tells where or when: "same error while building the docs"
	inSetting      bool
	unknownSetting int // the words of a setting that are in no list
	thumb, asked   bool
}

// Read reports whether a reply is a me-too. Its writer's own words must be few, and wholly phrases and filler, with no code,
// link or attachment. The words of the thread's title and of its project's name add nothing either.
func (r MeTooReader) Read(text, title, project string) (MeToo, bool) {
	d := draft{title: title, project: project, words: make([]string, 0, 8)}
	var quote string
	for line, kind := range replyLines(text) {
		if kind == ownLine && !r.readLine(&d, line) {
			return MeToo{}, false
		}
		if kind != ownLine && len(line) > len(quote) && !containsAny(line, "Reply to this email", "github.com/", "You are receiving this") {
			quote, d.Mailed = line, kind == mailedLine
		}
	}
	switch {
	case pressing().FoundIn(d.words):
		d.Tone = Presses
	case (d.thumb || assenting().FoundIn(d.words)) && !reporting().FoundIn(d.words):
		d.Tone = Assents
	}
	if !r.isWhole(&d) || d.checksOnIt() || d.settles() || turning().FoundIn(d.words) {
		return MeToo{}, false
	}
	d.Quote, d.Demands = AppendWords(nil, quote), demanding().FoundIn(d.words)
	return d.MeToo, true
}

// readLine stops at the first word that no me-too has, which for most replies is among the first few.
func (r MeTooReader) readLine(d *draft, line string) bool {
	if strings.HasPrefix(line, "    ") || line[0] == '\t' {
		return false
	}
	// These spare most replies the cutting into words, which is the dearest step of an analysis.
	if strings.Count(line, " ") > meTooWords+5 || containsAny(line, "`", "://") {
		return false
	}
	sign := ""
	for token := range strings.FieldsSeq(line) {
		token = fold(sign + token)
		if sign = ""; token == "+" && (len(d.words) == 0 || !hasDigit(d.words[len(d.words)-1])) {
			sign = token // "+ 1", where it is no sum
			continue
		}
		if strings.TrimRight(token, ",.!") == "1+" {
			token = plusOne
		}
		if carriesMore(token) {
			return false
		}
		d.thumb = d.thumb || containsAny(token, "👍", ":+1:", ":thumbsup:")
		d.asked = d.asked || strings.ContainsAny(token, questionMarks)
		if name, isMention := strings.CutPrefix(strings.TrimLeft(token, "<("), "@"); isMention {
			end := strings.IndexFunc(name+" ", func(r rune) bool { return (!isInWord(r) && !strings.ContainsRune("-_/", r)) || isUnspaced(r) })
			d.Mentions, token = append(d.Mentions, name[:end]), strings.TrimPrefix(name[end:], "'s")
		}
		from := len(d.words)
		d.words = AppendWords(d.words, withoutFaces(token))
		if !r.mayGoOn(d, from) {
			return false
		}
		d.inSetting = d.inSetting && !strings.ContainsAny(token[len(strings.TrimRight(token, `,.;!?)"`)):], ",.;!?")
	}
	d.inSetting = false
	return true
}

// mayGoOn checks the words from an index on.
func (r MeTooReader) mayGoOn(d *draft, from int) bool {
	for i := from; i < len(d.words); i++ {
		word := d.words[i]
		if first, _ := utf8.DecodeRuneInString(word); !isUnspaced(first) && !hasDigit(word) {
			d.spaced++
		}
		known := r.vocabulary()[word] || fillerVocabulary()[word] || d.isVersion(i) || d.isSubject(word)
		if d.readSetting(i) && !known && !hasDigit(word) {
			d.unknownSetting++
		}
		if known || d.inSetting {
			continue
		}
		if d.strangers++; d.strangers > 1 || !d.isPlace(i) {
			return false
		}
	}
	return d.spaced <= meTooWords && len(d.words) <= mostWords && d.unknownSetting <= settingWords
}

// readSetting reports whether a word says where or when its writer has the problem. That runs from a word such as "when", after the
// report, to the end of its clause. A workaround takes a clause of its own, or a telling word.
func (d *draft) readSetting(i int) bool {
	word := d.words[i : i+1]
	switch {
	case word[0][0] >= utf8.RuneSelf, telling().match(word) > 0 && word[0] != "use", joining().match(word) > 0:
		d.inSetting = false
	case !d.inSetting:
		d.inSetting = settingLeads().match(word) > 0 && suffering().FoundIn(d.words[:i])
	}
	if d.inSetting {
		d.setting |= 1 << i
	}
	return d.inSetting
}

// isSubject allows "+1 for dark mode", which adds nothing to a thread about dark mode.
func (d *draft) isSubject(word string) bool {
	if d.subject == nil {
		if !hasWord(d.title, word) && !hasWord(d.project, word) {
			return false
		}
		d.subject = AppendWords(AppendWords([]string{}, d.title), d.project)
	}
	return slices.Contains(d.subject, word) && telling().match([]string{word}) == 0
}

// hasWord is a quick look for a folded word, which errs only towards yes.
func hasWord(text, word string) bool {
	for i := range len(text) {
		if c := text[i]; c >= utf8.RuneSelf || c == '\'' || (c|0x20 == word[0] && strings.EqualFold(text[i:min(i+len(word), len(text))], word)) {
			return true
		}
	}
	return false
}

// isPlace allows one unknown name, as in "same problem on Haiku".
func (d *draft) isPlace(i int) bool {
	for i > 0 && placeAdjectives().match(d.words[i-1:]) > 0 {
		i--
	}
	return i > 0 && placeLeads().match(d.words[i-1:]) > 0 && d.Tone != Assents
}

// isVersion knows the numbers in "on v2.10 (build 7f3a)", and a year.
func (d *draft) isVersion(i int) bool {
	word := d.words[i]
	isYear := len(word) == 4 && strings.HasPrefix(word, "20")
	return hasDigit(word) && word != "-1" && (isYear || versionLeads().FoundIn(d.words[:i]))
}

// loners make a me-too by themselves, and not among other words.
var loners = []string{"up", "please", "confirm", "status", "news", "progress"}

// isWhole reports whether phrases and filler cover the words, with a phrase or a 👍 among them.
func (r MeTooReader) isWhole(d *draft) bool {
	// Bit i says that the first i words are covered: in any way, and with a phrase.
	var covered, meant uint64 = 1, 0
	if d.thumb && !acknowledging().FoundIn(d.words) {
		meant = 1
	}
	for i, word := range d.words {
		here, sure := covered>>i&1, meant>>i&1
		fill := func(length int) {
			covered |= here << (i + length)
			meant |= sure << (i + length)
		}
		for length := range r.phrases().matches(d.words[i:]) {
			if length > 1 || len(d.words) == 1 || !slices.Contains(loners, word) {
				fill(length)
				meant |= here << (i + length)
			}
		}
		for length := range fillers().matches(d.words[i:]) {
			fill(length)
		}
		if d.setting>>i&1 == 1 || d.isVersion(i) || d.isSubject(word) || (d.isPlace(i) && telling().match(d.words[i:]) == 0) {
			fill(1)
		}
	}
	return meant>>len(d.words)&1 == 1
}

var (
	checks = bookOf(`is|does this|it|that|the, are|do|can|could|would|have you, are|do we, can|could|does anyone|anybody,
		is anyone still, is it just`)
	greetings = bookOf("hi, hey, hello, so, ok")
	awaiting  = bookOf(`worked, working, work, plan, plans, planned, please, pls, status, update, updates, chance, progress, solved, found,
		figured, ever, done, fixed, implemented, resolved, coming, landed, landing, roadmap, prioritized, prioritised, released,
		merged, waiting`)
)

// checksOnIt knows "Is this still an issue?", which asks whether anyone has the problem, and does not say that its writer has.
func (d *draft) checksOnIt() bool {
	for i := range d.words {
		opens := i == 0 || (i == 1 && greetings().match(d.words) > 0)
		if length := checks().match(d.words[i:]); length > 0 && (opens || (d.asked && d.words[i+length-1] == "you")) {
			return !awaiting().FoundIn(d.words)
		}
	}
	return false
}

// settles knows "I can confirm that it is fixed", and not "Has it been fixed?" or "It has not been fixed".
func (d *draft) settles() bool {
	return !d.asked && settling().FoundIn(d.words) && !unsettling().FoundIn(d.words)
}

// carriesMore reports whether a token is code, a link, an attachment, struck out or a vote against.
func carriesMore(token string) bool {
	if !strings.ContainsAny(token, "`~:.]<#") && !strings.Contains(token, "👎") {
		return false
	}
	if _, number, ok := strings.Cut(token, "#"); ok && number != "" && hasDigit(number[:1]) {
		return true
	}
	return containsAny(token, "`", "~~", "://", "www.", "](", "<img", "<video", "<code", "<pre", "<a", "👎", ":-1:", ":thumbsdown:")
}

// withoutFaces cuts emoji such as ":pray:" and ":D" out of a token.
func withoutFaces(token string) string {
	first := strings.IndexByte(token, ':')
	switch last := strings.LastIndexByte(token, ':'); {
	case first < last:
		return token[:first] + " " + token[last+1:]
	case first == 0 && len(token) <= 3, token == "<3":
		return ""
	}
	return token
}
