package phrase

import (
	"slices"
	"strings"
)

// AsksOf reports whether a reply puts a question to an account, or to nobody in particular.
// It reads the writer's own words, outside quotes, code and links.
func AsksOf(text, account string) bool {
	return slices.ContainsFunc(readChatPost(text), func(s chatSentence) bool {
		asks := (s.question && !s.aside) || s.words.hasAny([]string{"can you", "could you"})
		return asks && (!s.addressed || strings.Contains(strings.ToLower(text), "@"+strings.ToLower(account)))
	})
}

var (
	settlements = bookOf(`is|its|was|been|seems|looks|appears|mostly|now|already fixed|resolved|solved, to be fixed|resolved now,
		that|this|it fixed|solved|resolved it|this|the|my, that|this worked, works|working now, did the trick, problem solved,
		can|could|should be closed, can close, feel free to close, ok to close, no longer happens|occurs|reproduce|reproduces|reproducible,
		no longer an issue, figured it out, been done, i fixed it in my, never mind, nevermind`)
	// reservations undo a settlement in the same sentence.
	reservations = bookOf(`not, isnt, wasnt, hasnt, doesnt, didnt, but, however, still, if, when, once, until, unless, after, hope, thought,
		only, except, before, whether`)
	promises = bookOf(`ill|will revisit|rebase|retest|investigate, ill|will get back, ill|will report back,
		ill|will take|have a|another look, ill|will look into`)
	reliefs = bookOf("updated, rebased, done, addressed, pushed, fixed, ready, here is, heres, attached")
)

// SaysSettled reports whether a reply says that the matter is fixed or can be closed, and has no reservation or question.
func SaysSettled(text string) (settled bool) {
	for _, s := range readChatPost(text) {
		words := AppendWords(nil, string(s.words))
		if s.question || s.words.hasAny([]string{"still", "but", "however", "remaining"}) {
			return false
		}
		settled = settled || (settlements().FoundIn(words) && !reservations().FoundIn(words))
	}
	return settled
}

// PromisesMore reports whether a reply only says that its writer will come back to the matter.
func PromisesMore(text string) bool {
	const longest = 300 // bytes; a longer reply brings something too
	if len(text) > longest || strings.ContainsAny(text, questionMarks) {
		return false
	}
	words := AppendWords(nil, text)
	return promises().FoundIn(words) && !reliefs().FoundIn(words)
}

var authorsTurn = bookOf(`needs|need|needing rebase|info|information|repro|reproduction|reproducer|mcve|changes,
	needs|need more info|information,
	more info|information needed|required, info|information|repro needed|required, needs author, changes requested, merge conflict|conflicts,
	waiting|awaiting|pending on|for author|reporter|op|user|customer|contributor|info|response|reply,
	waiting|awaiting|pending author|reporter|op|user|customer|contributor|info, awaiting changes, needinfo,
		ci|checks|tests failed|failing, failing ci|checks`)

// LabelAwaitsAuthor reports whether a label says that the next move is the author's, as "needs rebase" does.
func LabelAwaitsAuthor(label string) bool { return authorsTurn().FoundIn(AppendWords(nil, label)) }
