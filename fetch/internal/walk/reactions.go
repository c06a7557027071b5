package walk

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/emoji"
	"github.com/reactions/reactions/fetch/internal/batch"
)

// A message is one that is being read. Its Reactions are those that stand now,
// oldest first: all of them once it is settled, and the newest until then.
type message struct {
	corpus.Message
	node    string
	old     *corpus.Message
	settled bool
	// nameless says that some reaction without a user may yet prove to be a bot's.
	nameless bool
}

// maxReactionAttempts allows for two whole readings after one that failed.
const maxReactionAttempts = 3

// A reactionReading is one attempt at a message's reactions. It goes from the
// newest back, so it can stop where the earlier reading takes over.
type reactionReading struct {
	w       *walker
	t       *thread
	m       *message
	attempt int
	pages   int
	total   int // when the newest page was read
	seen    map[string]bool
	before  map[string]bool // the rows of the attempt before, if it reached the end
	holed   bool            // a row was null, so the rows cannot be lined up with the corpus
}

func (w *walker) startReactions(t *thread, m *message, probe *reactionPage) {
	r := &reactionReading{w: w, t: t, m: m, attempt: 1}
	if probe == nil {
		r.again()
		return
	}
	r.take(probe, "")
}

// again starts over with a direct read, which no nesting can have cut short.
func (r *reactionReading) again() {
	r.attempt++
	r.pages = 0
	r.readBefore("", batch.MaxPage)
}

func (r *reactionReading) readBefore(cursor string, left int) {
	const field = "reactions(last:$size,before:$before,orderBy:{field:CREATED_AT,direction:ASC})"
	key := fmt.Sprintf("reactions %s attempt %d before %q", r.m.node, r.attempt, cursor)
	next := inNode(key, r.m.node, "Reactable", field).With("before", cursorVariable(cursor))
	next.Items = max(1, left)
	next.Fixed = batch.Load{Openings: 1}
	next.PerItem = batch.Load{Rows: 1}
	read(r.w, r.t, next, func(p *reactionPage, err error) {
		if err != nil {
			r.t.err = cmp.Or(r.t.err, err)
			return
		}
		r.take(p, cursor)
	})
}

func (r *reactionReading) take(p *reactionPage, cursor string) {
	m := r.m
	if r.pages++; r.pages == 1 {
		m.Reactions = nil
		r.total = p.TotalCount
		r.seen = nil
		r.holed = false
	}
	r.holed = r.holed || slices.Contains(p.Nodes, nil)
	m.Reactions = append(r.newRows(p), m.Reactions...)
	more := p.PageInfo.HasPreviousPage
	stuck := (p.Nodes == nil && p.TotalCount > 0) || (more && (p.PageInfo.StartCursor == "" || p.PageInfo.StartCursor == cursor))
	if more && !stuck {
		if !r.w.Full && !r.holed && m.takeOlderFromCorpus(r.total) {
			r.settle()
		} else {
			r.readBefore(p.PageInfo.StartCursor, r.total-len(m.Reactions))
		}
		return
	}
	switch {
	case !stuck && len(m.Reactions) >= min(r.total, p.TotalCount): // the count falls if one is removed meanwhile
		r.settle()
	case !stuck && r.before != nil && maps.Equal(r.before, r.seen):
		r.w.miscounted++ // GitHub may count a reaction that it lists to nobody, such as a suspended account's
		r.settle()
	case r.attempt < maxReactionAttempts:
		if r.before = nil; !stuck {
			r.before = map[string]bool{}
			maps.Copy(r.before, r.seen)
		}
		r.again()
	default:
		r.t.err = cmp.Or(r.t.err, errShort)
	}
}

// settle accepts the reading, unless it would mark removals on the word of a
// nested page alone.
func (r *reactionReading) settle() {
	if r.attempt == 1 && r.pages == 1 && r.m.old != nil && len(r.m.Reactions) < len(standing(r.m.old.Reactions)) {
		r.again()
		return
	}
	r.m.settled = true
	r.m.nameless = r.m.hasNamelessReaction(r.w.Full)
}

func (r *reactionReading) newRows(p *reactionPage) []corpus.Reaction {
	var rows []corpus.Reaction
	for _, node := range p.Nodes {
		if node == nil || r.seen[node.ID] {
			continue
		}
		if r.seen == nil {
			r.seen = map[string]bool{}
		}
		r.seen[node.ID] = true
		row := corpus.Reaction{User: corpus.Ghost, Emoji: corpus.NameOf(emoji.Fold(node.Content)), At: corpus.TimeOf(node.CreatedAt)}
		if node.User != nil && node.User.Login != "" {
			row.User = corpus.NameOf(node.User.Login)
		}
		rows = append(rows, row)
	}
	return rows
}

// takeOlderFromCorpus completes m.Reactions from the earlier reading, if that is
// sound, given the total that stands now.
//
// If the oldest row read so far was known before, every older reaction was
// known too, for none can be added in the past. Then the older ones are as they
// were exactly if there are as many. A removal, or a swap, makes them fewer.
func (m *message) takeOlderFromCorpus(total int) bool {
	if m.old == nil || m.old.Incomplete || len(m.Reactions) == 0 {
		return false
	}
	known := standing(m.old.Reactions)
	unread := total - len(m.Reactions)
	if unread <= 0 || unread >= len(known) || !known[len(known)-1].Timed() {
		return false
	}
	// The rows of the oldest second must line up, as order within it could hide a swap.
	for i, row := range m.Reactions {
		if row.At != m.Reactions[0].At {
			break
		}
		if unread+i >= len(known) || !isSameAct(known[unread+i], row) {
			return false
		}
	}
	m.Reactions = slices.Concat(known[:unread], m.Reactions)
	return true
}

// isSameAct allows for GitHub giving a bot's reaction no user.
func isSameAct(known, row corpus.Reaction) bool {
	return known.At == row.At && known.Emoji == row.Emoji && (known.User == row.User || (known.Bot && row.User == corpus.Ghost))
}

func standing(reactions []corpus.Reaction) []corpus.Reaction {
	return slices.DeleteFunc(slices.Clone(reactions), func(r corpus.Reaction) bool { return !r.Standing() })
}
