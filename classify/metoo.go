package classify

import "github.com/reactions/reactions/classify/phrase"

// MeToo reports whether the message is a reply that adds nothing but agreement
// or impatience. Such a reply is a vote, and never an answer.
func (p Place) MeToo() bool {
	m := p.Message
	// A reviewer's "+1" approves the change, and so answers it.
	if m.Root || m.Text == "" || m.Kind == "review" || m.Kind == "review_comment" {
		return false
	}
	return phrase.IsMeToo(m.Text, p.title(), p.rules().meToos)
}
