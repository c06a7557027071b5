package classify

import (
	"cmp"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

// An exchange sums up the answers in a thread. Times are zero where there was none.
type exchange struct {
	fromOutside                bool // neither a maintainer nor a bot opened it
	replies, maintainerReplies int
	// ready is when it was opened, or for a draft first made ready. The two first replies are those from then on.
	ready                       corpus.Time
	firstReply, firstMaintainer corpus.Time
	lastMaintainer              *corpus.Message // which may be the opening post
	authorAfter                 corpus.Time     // the author's first message after that one
}

func readExchange(thread Place) (e exchange) {
	opening := thread.Message
	e.fromOutside = !opening.Bot && !thread.ByMaintainer()
	e.ready = firstReady(thread)
	for i := range thread.Thread.Messages {
		p := thread.at(&thread.Thread.Messages[i])
		m, byMaintainer := p.Message, p.ByMaintainer()
		switch {
		case m.Hidden != "" || m.Bot:
			continue
		case byMaintainer && !wraps(m, e.lastMaintainer):
			e.lastMaintainer, e.authorAfter = m, 0
		case !m.Root && corpus.SamePerson(m.User, opening.User):
			e.authorAfter = cmp.Or(e.authorAfter, m.At)
		}
		if !p.IsReply() {
			continue
		}
		e.replies++
		e.maintainerReplies += oneIf(byMaintainer)
		if m.At >= e.ready || e.ready == opening.At {
			e.firstReply = earliest(e.firstReply, m.At)
			if byMaintainer {
				e.firstMaintainer = earliest(e.firstMaintainer, m.At)
			}
		}
	}
	return e
}

// wraps reports whether m is the empty review that GitHub makes to hold a comment on a line.
func wraps(m, before *corpus.Message) bool {
	return m.Kind == "review" && m.Text == "" && before != nil && before.Kind == "review_comment" && before.User == m.User
}

// firstReady returns zero for a draft that never was ready.
func firstReady(thread Place) corpus.Time {
	switch first, changed := firstEvent(thread.Thread.Events, corpus.EventReady, corpus.EventDrafted); {
	case first.Kind == corpus.EventReady:
		return max(first.At, thread.Message.At)
	case !changed && thread.Thread.Draft:
		return 0
	}
	return thread.Message.At
}

// authorAnswered reports whether a maintainer's last word was a question, after which the author wrote.
func (e exchange) authorAnswered() bool {
	return e.fromOutside && e.lastMaintainer != nil && e.authorAfter != 0 && phrase.AsksQuestion(e.lastMaintainer.Text)
}

// expectsAnswer reports whether silence in the thread would mean something.
func expectsAnswer(thread Place) bool {
	if thread.Thread.Incomplete || thread.knownAnnouncement() {
		return false
	}
	return thread.Thread.Kind != corpus.Chat || isChatAsk(thread.Thread, thread.rules().AskPhrases)
}
