package classify

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/reactions/reactions/corpus"
)

// ownReactionCrowd is how many authors it takes to hide each one's reaction in a room's total.
const ownReactionCrowd = 5

// omitOwnReactions takes out authors' reactions to their own messages. It copies what it changes.
func (r *Room) omitOwnReactions() {
	before, after := r.Room, *r.Room
	after.Threads = slices.Clone(before.Threads)
	authors := map[corpus.Name]bool{}
	for i := range after.Threads {
		t, copied := &after.Threads[i], false
		for j := range t.Messages {
			m := &t.Messages[j]
			isOwn := func(reaction corpus.Reaction) bool { return m.ByAuthor(&reaction) }
			if !slices.ContainsFunc(m.Reactions, isOwn) {
				continue
			}
			if slices.ContainsFunc(m.Reactions, func(own corpus.Reaction) bool { return isOwn(own) && own.Standing() }) {
				authors[m.User] = true
			}
			if !copied {
				t.Messages = slices.Clone(t.Messages)
				copied = true
			}
			t.Messages[j].Reactions = slices.DeleteFunc(slices.Clone(m.Reactions), isOwn)
		}
	}
	if len(authors) >= ownReactionCrowd {
		r.whole = new(*r)
	}
	r.Room = &after
}

// maskReactors gives those who reacted in a private room names that no writer has. Its source does not
// show who reacted, so no figure may depend on whether a reactor is also someone whom the pages name.
func (r *Room) maskReactors() {
	masks := map[corpus.Name]corpus.Name{corpus.Ghost: corpus.Ghost}
	masked := *r.Room
	masked.Threads = slices.Clone(r.Threads)
	for i := range masked.Threads {
		t := &masked.Threads[i]
		t.Messages = slices.Clone(t.Messages)
		for j := range t.Messages {
			m := &t.Messages[j]
			m.Reactions = slices.Clone(m.Reactions)
			for k := range m.Reactions {
				user := &m.Reactions[k].User
				if _, known := masks[*user]; !known {
					masks[*user] = corpus.NameOf("\x00" + strconv.Itoa(len(masks)) + " in " + r.ID)
				}
				*user = masks[*user]
			}
		}
	}
	r.Room, r.whole, r.masked = &masked, r, true
}

// hidesOwnReactions reports whether figures by quarter may count the own reactions that the room's
// totals do. Their remainder must point to no one, so each needs a crowd of authors in its quarter.
func (r *Room) hidesOwnReactions() bool {
	if r.whole == r {
		return false
	}
	authors, withOwn := map[int][]corpus.Name{}, map[int]bool{}
	for p := range r.whole.Places {
		m := p.Message
		if q := quarterOf(m.At); !m.Bot && len(authors[q]) < ownReactionCrowd && !slices.Contains(authors[q], m.User) {
			authors[q] = append(authors[q], m.User)
		}
		for i := range m.Reactions {
			if own := &m.Reactions[i]; own.Standing() && m.ByAuthor(own) {
				withOwn[quarterOf(cmp.Or(own.At, m.At))] = true
			}
		}
	}
	for q := range withOwn {
		if len(authors[q]) < ownReactionCrowd {
			return false
		}
	}
	return true
}
