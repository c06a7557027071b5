package classify

import (
	"slices"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

// isChatAsk reports whether a chat thread opens with a question or request to
// the room that its author has not settled. A request is a sentence with one of
// phrases in it. Whether anyone else answered is for the caller to judge.
func isChatAsk(t *corpus.Thread, phrases []string) bool {
	opening := t.Opening()
	if opening == nil || opening.Hidden != "" {
		return false
	}
	asks, isPoll := phrase.AsksRoom(opening.Text, phrases)
	return asks && (!isPoll || !drewReaction(opening)) && !authorSettled(t, opening)
}

func drewReaction(m *corpus.Message) bool {
	return len(m.Unattributed) > 0 || slices.ContainsFunc(m.Reactions, func(r corpus.Reaction) bool {
		return r.Standing() && m.FromAudience(&r)
	})
}

// authorSettled reports whether the author's last word in the thread withdraws the ask.
func authorSettled(t *corpus.Thread, opening *corpus.Message) bool {
	for i := len(t.Messages) - 1; i >= 0; i-- {
		m := &t.Messages[i]
		if m == opening || m.Hidden != "" || !corpus.SamePerson(m.User, opening.User) {
			continue
		}
		if asks, settles := phrase.FollowUp(m.Text); asks || settles {
			return !asks
		}
	}
	return false
}
