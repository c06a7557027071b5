package importer

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
)

// deletedText stands in for a deleted message's text. Being text, it keeps an
// older export from filling the old words in again.
const deletedText = "[deleted]"

// A withdrawal is a removed reaction of which only the person and time are left.
type withdrawal struct {
	corpus.Reaction
	from place
}

// A known message is the present state of one, and how recent that state is.
type known struct {
	*corpus.Message
	asOf corpus.Time
}

// mergeInto applies all that was read to c.
func (j *job) mergeInto(c *corpus.Corpus) (*corpus.Corpus, *Report, error) {
	j.addMatrixEvents()
	simulated := slices.ContainsFunc(j.readings, func(m *reading) bool { return m.simulated })
	if simulated && slices.ContainsFunc(j.readings, func(m *reading) bool { return !m.simulated }) {
		return nil, nil, errors.New("simulated and real data cannot be combined; import them into separate files")
	}
	j.report.Before = countCorpus(c)
	slices.SortStableFunc(j.readings, func(a, b *reading) int { return cmp.Compare(a.asOf, b.asOf) })
	for _, m := range j.readings {
		m.room.readings = append(m.room.readings, m)
	}
	places := map[string]int{}
	for i := range c.Rooms {
		places[c.Rooms[i].ID] = i
	}
	imported := &corpus.Corpus{Simulated: simulated}
	// Union joins up reply chains only in a room that it meets twice.
	blanks := &corpus.Corpus{Simulated: imported.Simulated}
	for _, id := range slices.Sorted(maps.Keys(j.rooms)) {
		if err := j.ctx.Err(); err != nil {
			return nil, nil, err
		}
		held := &corpus.Room{ID: id}
		if i, ok := places[id]; ok {
			held = &c.Rooms[i]
		}
		if r := j.rooms[id]; j.apply(r, held) {
			imported.Rooms = append(imported.Rooms, r.Room)
			blanks.Rooms = append(blanks.Rooms, corpus.Room{ID: id})
		}
	}
	if len(imported.Rooms) == 0 {
		return nil, nil, j.report.nothingRead()
	}
	if len(c.Rooms) > 0 && c.Simulated != imported.Simulated {
		return nil, nil, errors.New("simulated and real data cannot be combined; name another file with --out")
	}
	all, err := merge.Union(blanks, c, imported)
	if err != nil {
		return nil, nil, err
	}
	j.report.After = countCorpus(all)
	return all, &j.report, nil
}

// apply works out the state of each message read in r. It writes that state
// both to held, the corpus's copy of the room, and to r's threads, so that
// their union has only threads left to settle. It reports whether r said anything.
func (j *job) apply(r *room, held *corpus.Room) bool {
	messages := map[string]*known{}
	for i := range held.Threads {
		for k := range held.Threads[i].Messages {
			m := &held.Threads[i].Messages[k]
			messages[m.ID] = &known{m, held.FetchedAt}
		}
	}
	var shown []*reading
	var read Totals
	for _, m := range r.readings {
		k := messages[m.ID]
		switch {
		case k != nil:
			read.addReactions(&m.Message)
			j.update(k, m)
		case m.aside && m.At == 0:
			j.skipAside(m)
			continue
		default:
			read.addReactions(&m.Message)
			m.Incomplete = m.Incomplete || m.aside
			messages[m.ID] = &known{&m.Message, m.asOf}
		}
		if r.FetchedAt = max(r.FetchedAt, m.asOf); k == nil || !m.aside {
			shown = append(shown, m)
		}
	}
	read.Messages = len(shown)
	j.withdraw(r, messages, &read)
	r.Threads = gatherThreads(shown, messages)
	if r.FetchedAt == 0 && len(shown) == 0 {
		return false
	}
	j.report.addRoom(&r.Room, read)
	return true
}

func (j *job) skipAside(m *reading) {
	if m.deletedAt != 0 {
		j.skip("deleted messages", m.from)
	}
	j.report.Skipped.Add("reactions to messages that are in neither the files nor the corpus", len(m.Reactions), m.from.String())
}

// gatherThreads groups messages by the thread that their readings name.
func gatherThreads(shown []*reading, messages map[string]*known) []corpus.Thread {
	var threads []corpus.Thread
	places := map[string]int{}
	for _, m := range shown {
		i, ok := places[m.thread.ID]
		if !ok {
			i, places[m.thread.ID] = len(threads), len(threads)
			threads = append(threads, m.thread)
		}
		t := &threads[i]
		t.Title, t.URL = cmp.Or(m.thread.Title, t.Title), cmp.Or(m.thread.URL, t.URL)
		t.Incomplete = t.Incomplete && m.thread.Incomplete
		t.Messages = append(t.Messages, *messages[m.ID].Message)
	}
	return threads
}

// update applies one reading to a message that is already known.
func (j *job) update(k *known, m *reading) {
	held, shown := *k.Message, m.Message
	if m.aside {
		shown = held
		shown.Reactions, shown.Unattributed = m.Reactions, nil
	}
	if m.whole {
		j.removeAbsent(&held, m, k.asOf)
	}
	var merged corpus.Message
	if m.asOf < k.asOf {
		merged = merge.Message(shown, held)
	} else {
		merged = merge.Message(held, shown)
	}
	// Which thread the message opens, if any, is settled with the threads.
	merged.Root = k.Root
	if sameReactions(merged.Reactions, k.Reactions) {
		merged.Reactions = k.Reactions
	}
	if m.deletedAt != 0 {
		merged.Text, merged.Mentions, merged.Unattributed = deletedText, nil, nil
		merged.Reactions = merge.Refresh(merged.Reactions, nil, m.deletedAt)
	}
	*k.Message, k.asOf = merged, max(k.asOf, m.asOf)
}

// removeAbsent marks the reactions that a whole reading lacks as removed, if
// the reading is newer than what is held.
func (j *job) removeAbsent(held *corpus.Message, m *reading, heldAsOf corpus.Time) {
	// Anyone may be among the people whom the reading only counts.
	counted := func(r corpus.Reaction) bool {
		return slices.ContainsFunc(m.Unattributed, func(c corpus.Count) bool { return c.Emoji == r.Emoji })
	}
	named := func(r corpus.Reaction) bool { return !counted(r) }
	refreshed := append(merge.Refresh(without(held.Reactions, counted), without(m.Reactions, counted), m.asOf),
		without(held.Reactions, named)...)
	if m.asOf > heldAsOf {
		held.Reactions, held.Unattributed = refreshed, nil
		return
	}
	if m.asOf == heldAsOf {
		gone := len(without(merge.Reactions(held.Reactions, without(m.Reactions, counted)), isRemoved)) - len(without(refreshed, isRemoved))
		j.report.Warnings.Add("reactions kept although the export lacks them, since it may not be the newer; "+
			"if it is, say when it was made with --exported-at", max(0, gone), m.from.String())
	}
}

func isRemoved(r corpus.Reaction) bool { return !r.Standing() }

func without(reactions []corpus.Reaction, drop func(corpus.Reaction) bool) []corpus.Reaction {
	return slices.DeleteFunc(slices.Clone(reactions), drop)
}

// sameReactions reports whether two lists differ in order at most.
func sameReactions(a, b []corpus.Reaction) bool {
	if len(a) != len(b) || slices.Equal(a, b) {
		return len(a) == len(b)
	}
	balance := map[corpus.Reaction]int{}
	for i := range a {
		balance[a[i]]++
		balance[b[i]]--
	}
	maps.DeleteFunc(balance, func(_ corpus.Reaction, n int) bool { return n == 0 })
	return len(balance) == 0
}

// withdraw finds each withdrawn reaction by its person and time.
func (j *job) withdraw(r *room, messages map[string]*known, read *Totals) {
	if len(r.withdrawals) == 0 {
		return
	}
	made := map[corpus.Reaction][]*corpus.Reaction{}
	for _, k := range messages {
		for i, reaction := range k.Reactions {
			key := corpus.Reaction{User: reaction.User, At: reaction.At}
			made[key] = append(made[key], &k.Reactions[i])
		}
	}
	for _, w := range r.withdrawals {
		found := made[corpus.Reaction{User: w.User, At: w.At}]
		if len(found) != 1 {
			j.skip("removed reactions whose message and emoji the server has erased", w.from)
			continue
		}
		found[0].RemovedAt = cmp.Or(found[0].RemovedAt, w.RemovedAt)
		r.FetchedAt = max(r.FetchedAt, w.RemovedAt)
		read.Removed++
	}
}
