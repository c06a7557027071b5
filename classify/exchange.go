package classify

import (
	"cmp"
	"slices"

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
		case !m.Root && p.byOpener():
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

// authorAnswered reports whether a maintainer's last word was a question for the author, who then wrote.
func (e exchange) authorAnswered(author corpus.Name) bool {
	return e.fromOutside && e.lastMaintainer != nil && e.authorAfter != 0 && phrase.AsksOf(e.lastMaintainer.Text, author.String())
}

// lastWord returns the last message that is neither hidden, a bot's nor a review without text. It is nil if that is the opening post.
func lastWord(t *corpus.Thread) *corpus.Message {
	for i := len(t.Messages) - 1; i >= 0 && !t.Messages[i].Root; i-- {
		if m := &t.Messages[i]; m.Hidden == "" && !m.Bot && m.Text != "" {
			return m
		}
	}
	return nil
}

// awaitsAuthor reports whether the next move is the author's: by their own last word, or by a label that they have not written since.
func awaitsAuthor(thread Place) bool {
	t, author := thread.Thread, thread.Message.User
	if last := lastWord(t); last != nil && thread.at(last).byOpener() && phrase.PromisesMore(last.Text) {
		return true
	}
	var wrote corpus.Time
	for i := range t.Messages {
		if t.Messages[i].User == author {
			wrote = t.Messages[i].At
		}
	}
	return slices.ContainsFunc(t.Events, func(e corpus.Event) bool {
		return e.Kind == corpus.EventLabeled && e.At >= wrote && slices.Contains(t.Labels, e.Value) && phrase.LabelAwaitsAuthor(e.Value)
	})
}

// saidSettled reports whether the last word on an issue or discussion is that it is fixed.
// On a pull request, that is said of a review's remarks.
func saidSettled(t *corpus.Thread) bool {
	last := lastWord(t)
	return t.Kind != corpus.Pull && last != nil && phrase.SaysSettled(last.Text)
}

// expectsAnswer reports whether silence in the thread would mean something.
func expectsAnswer(thread Place) bool {
	if thread.Thread.Incomplete || thread.knownAnnouncement() {
		return false
	}
	return thread.Thread.Kind != corpus.Chat || isChatAsk(thread.Thread, thread.rules().AskPhrases)
}
