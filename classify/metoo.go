package classify

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// An assent says what a message that only agrees is agreeing with.
type assent uint8

const (
	noAssent   assent = iota // it has something to say
	withThread               // a me-too
	withReply                // neither a vote nor an answer
)

// MeToo reports whether the message adds nothing to its thread but agreement or
// impatience. It is then a vote, and never an answer. A maintainer never writes one.
func (p Place) MeToo() bool { return p.assent() == withThread }

// IsReply reports whether the message can answer its thread: it is from neither
// the thread's author nor a bot, does more than agree, and is not hidden.
func (p Place) IsReply() bool {
	m := p.Message
	return !m.Root && !m.Bot && m.Hidden == "" && !p.byOpener() && p.assent() == noAssent
}

// byOpener reports whether the thread's author wrote the message. A deleted account that writes in a deleted account's
// thread is nearly always its author. Not in chat, where an export may name no one.
func (p Place) byOpener() bool {
	opening := p.Thread.Opening()
	return opening != nil && p.Message.User == opening.User && (opening.User != corpus.Ghost || p.Thread.Kind != corpus.Chat)
}

func (p Place) assent() assent {
	if p.Room == nil || p.Room.assents == nil {
		return p.judgeAssent(nil)
	}
	return p.Room.assents[p.Message]
}

// findAssents judges each of the room's messages once, and keeps the few that only agree.
func (r *Room) findAssents() {
	mayAgree := r.later.suspects()
	var later map[*corpus.Message]assent // a thread that has not changed since shares its messages, and its me-toos were me-toos then
	if r.later != nil {
		later = r.later.assents
	}
	chunks := parallel.Map(r.Threads, threadChunk, func(threads []corpus.Thread) map[*corpus.Message]assent {
		found := map[*corpus.Message]assent{}
		for i := range threads {
			for j := range threads[i].Messages {
				p := Place{r, &threads[i], &threads[i].Messages[j]}
				a := later[p.Message]
				// What agrees with a maintainer's "+1" today agreed with a me-too before they became one.
				if a != withThread && mayAgree(p) {
					a = p.judgeAssent(found)
				}
				if a != noAssent {
					found[p.Message] = a
				}
			}
		}
		return found
	})
	r.assents = map[*corpus.Message]assent{}
	for _, found := range chunks {
		maps.Copy(r.assents, found)
	}
}

// suspects returns a test of whether a message may have only agreed, in the room as it was earlier.
// The words are the same, so it must do so now, or be by someone who has since become a maintainer.
func (r *Room) suspects() func(Place) bool {
	if r == nil {
		return func(Place) bool { return true }
	}
	agree := make(map[string]bool, len(r.assents))
	for m := range r.assents {
		agree[m.ID] = true
	}
	return func(p Place) bool { return !p.Message.Root && (agree[p.Message.ID] || r.maintainers[p.Message.User]) }
}

// judgeAssent takes the assents of the thread's earlier messages.
func (p Place) judgeAssent(earlier map[*corpus.Message]assent) assent {
	m := p.Message
	// A reviewer's "+1" approves the change, and so answers it.
	if m.Root || m.Bot || m.Text == "" || m.Kind == "review" || m.Kind == "review_comment" || p.ByMaintainer() {
		return noAssent
	}
	title, room := p.about()
	said, only := p.rules().meToos.Read(m.Text, title, room)
	switch {
	case !only, said.Demands && p.Thread != nil && p.Thread.Kind == corpus.Pull:
		return noAssent
	case p.Thread != nil && said.Tone != phrase.Presses && p.answersReply(said, earlier):
		return withReply
	}
	return withThread
}

// answersReply reports whether a me-too quotes or addresses an earlier reply that had something to say.
// "Same here" still reports the problem when it names someone, or when a mail program adds a quote.
func (p Place) answersReply(said phrase.MeToo, earlier map[*corpus.Message]assent) bool {
	const lookBack = 200 // messages, so that a thread of thousands of me-toos stays linear
	m, opening, assents := p.Message, p.Thread.Opening(), said.Tone == phrase.Assents
	quote := phrase.Book{}
	if len(said.Quote) > 0 && (assents || !said.Mailed) {
		quote[said.Quote[0]] = [][]string{said.Quote}
	}
	quotes := func(other *corpus.Message) bool {
		return len(quote) > 0 && quote.FoundIn(phrase.AppendWords(nil, other.Text))
	}
	addresses := func(other *corpus.Message) bool {
		named := slices.Contains(said.Mentions, strings.ToLower(other.User.String())) && other.User != opening.User
		return assents && (named || (m.ParentID != "" && m.ParentID == other.ID))
	}
	if opening == nil || (len(quote) == 0 && len(said.Mentions) == 0 && (m.ParentID == "" || m.ParentID == opening.ID)) || quotes(opening) {
		return false
	}
	before := p.Thread.Messages[:sort.Search(len(p.Thread.Messages), func(i int) bool { return p.Thread.Messages[i].At >= m.At })]
	// What a bare assent chooses to quote, if neither the opening post nor a vote, is someone else's point.
	strayQuote := len(quote) > 0 && assents && !said.Mailed
	for i := max(len(before)-lookBack, 0); i < len(before); i++ {
		switch other := &before[i]; {
		case other.Root || (!addresses(other) && !quotes(other)):
		case other.Bot || earlier[other] == withThread:
			strayQuote = false
		default:
			return true
		}
	}
	return strayQuote
}
