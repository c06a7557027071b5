package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/corpus/merge"
	"github.com/reactions/reactions/internal/base/timetext"
	"github.com/reactions/reactions/internal/corpus/reconcile"
)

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
	if err := j.checkReadings(); err != nil {
		return nil, nil, err
	}
	if err := j.checkMattermostNames(c); err != nil {
		return nil, nil, err
	}
	j.report.Before = countCorpus(c)
	slices.SortStableFunc(j.readings, func(a, b *reading) int { return cmp.Compare(a.asOf, b.asOf) })
	for _, m := range j.readings {
		m.room.readings = append(m.room.readings, m)
	}
	if err := j.checkRoomName(); err != nil {
		return nil, nil, err
	}
	j.settleDiscordThreads(c)
	places := map[string]int{}
	for i := range c.Rooms {
		places[c.Rooms[i].ID] = i
	}
	imported := &corpus.Corpus{Simulated: len(j.readings) > 0 && j.readings[0].simulated}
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
		r := j.rooms[id]
		if r.Name = cmp.Or(r.Name, held.Name); j.RoomName != "" && len(r.readings) > 0 {
			r.Name, held.Name = j.RoomName, j.RoomName
		}
		if err := j.apply(r, held); err != nil {
			return nil, nil, err
		}
		if r.FetchedAt != 0 || len(r.Threads) > 0 {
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

func (j *job) checkReadings() error {
	for _, m := range j.readings {
		if m.simulated != j.readings[0].simulated {
			return m.from.errorf("simulated and real data cannot be combined; import them into separate files")
		}
		// The analysis would ignore all that came after the stated time.
		if newest := m.newestEvent(); j.ExportedAt != 0 && newest > j.ExportedAt {
			return fmt.Errorf("%v holds an event of %s, which is after --exported-at; give a later time", m.from, timetext.Format(newest))
		}
	}
	return nil
}

func (j *job) checkRoomName() error {
	var ids []string
	for id, r := range j.rooms {
		if len(r.readings) > 0 {
			ids = append(ids, id)
		}
	}
	if slices.Sort(ids); j.RoomName != "" && len(ids) > 1 {
		return fmt.Errorf("the files hold %d rooms, such as %.80q and %.80q, but --room-name names one room; "+
			"import each room's files alone", len(ids), ids[0], ids[1])
	}
	return nil
}

// apply works out the state of each message read in r. It writes that state
// both to held, the corpus's copy of the room, and to r's threads, so that
// their union has only threads left to settle.
func (j *job) apply(r *room, held *corpus.Room) error {
	messages := map[string]*known{}
	for i := range held.Threads {
		for k := range held.Threads[i].Messages {
			m := &held.Threads[i].Messages[k]
			messages[m.ID] = &known{m, held.FetchedAt}
		}
	}
	j.nameMatrixImages(r, messages)
	j.separateTopics(r, messages)
	var shown []*reading
	inFiles := map[string]*corpus.Message{} // a message may stand in several
	for _, m := range r.readings {
		k := messages[m.ID]
		if k == nil && m.aside && m.At == 0 {
			j.skipAside(m)
			continue
		}
		if earlier := inFiles[m.ID]; earlier != nil {
			inFiles[m.ID] = new(reconcile.Message(*earlier, m.Message))
		} else {
			inFiles[m.ID] = &m.Message
		}
		if k == nil {
			m.Incomplete = m.Incomplete || m.aside
			messages[m.ID] = &known{&m.Message, m.asOf}
		} else if err := j.update(k, m); err != nil {
			return err
		}
		if r.FetchedAt = max(r.FetchedAt, m.asOf); k == nil || !m.aside {
			shown = append(shown, m)
		}
	}
	read := countRead(shown, inFiles)
	if j.Complete && len(shown) > 0 {
		j.removeUnmentioned(r, held)
	}
	j.withdraw(r, messages, &read)
	r.Threads = gatherThreads(shown, messages)
	if read != (Totals{}) || r.FetchedAt != 0 {
		j.report.addRoom(&r.Room, read)
	}
	return nil
}

func (j *job) skipAside(m *reading) {
	if m.deletedAt != 0 {
		j.skip("deletions of things that are in neither the files nor the corpus", m.from)
	}
	what := "reactions to messages that are in neither the files nor the corpus"
	if m.fromTable {
		what = "rows whose message has no message_ts, and is not in the corpus"
	}
	j.report.Skipped.Add(what, len(m.Reactions)+len(m.Unattributed), m.from.String())
}

func countRead(shown []*reading, inFiles map[string]*corpus.Message) (read Totals) {
	for _, m := range inFiles {
		read.addReactions(m)
	}
	for _, m := range shown {
		if inFiles[m.ID] != nil {
			read.Messages++
			delete(inFiles, m.ID)
		}
	}
	return read
}

// gatherThreads groups messages by the thread that their readings name.
func gatherThreads(shown []*reading, messages map[string]*known) []corpus.Thread {
	var threads []corpus.Thread
	places := map[string]int{}
	filed := map[[2]string]bool{}
	statedReplies := map[int]int{}
	for _, m := range shown {
		i, ok := places[m.thread.ID]
		if !ok {
			i = len(threads)
			places[m.thread.ID] = i
			threads = append(threads, m.thread)
		}
		t := &threads[i]
		message := *messages[m.ID].Message
		message.Root = m.Root
		t.Title = cmp.Or(m.thread.Title, t.Title)
		if t.URL = cmp.Or(m.thread.URL, t.URL); isThreadStartLink(t.URL) && m.Root {
			t.URL = message.URL
		}
		t.Incomplete = t.Incomplete && m.thread.Incomplete
		if m.Root && m.statedReplies > 0 {
			statedReplies[i] = m.statedReplies
		}
		if key := [2]string{t.ID, m.ID}; !filed[key] {
			filed[key] = true
			t.Messages = append(t.Messages, message)
		}
	}
	for i, stated := range statedReplies {
		threads[i].Incomplete = threads[i].Incomplete || len(threads[i].Messages) <= stated
	}
	return threads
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
