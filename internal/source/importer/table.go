package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// A tableReader reads the plain table: one reaction a row. A table may be any
// selection of events, so a row that it lacks is no removal unless the user says so.
type tableReader struct {
	*job
	messages  log
	order     string
	waiting   []*row // until a date settles the order of day and month
	current   row    // reused, as are its cells
	header    *header
	spellings map[spellingKey]string    // of rooms and people
	minutes   map[minuteKey]corpus.Name // who reacted, where times have no seconds
	ratings   bool                      // some emoji is a number, other than 1 and -1
}

func newTableReader(j *job) *tableReader {
	return &tableReader{job: j, order: j.DateOrder, spellings: map[spellingKey]string{}, minutes: map[minuteKey]corpus.Name{}}
}

func newJSONTableReader(j *job) reader { return newTableReader(j) }

func members(v value) (names, cells []string) {
	for _, member := range v.Items {
		names, cells = append(names, member.Key), append(cells, member.Text)
	}
	return names, cells
}

func (j *job) isTableRow(v value) bool {
	names, _ := members(v)
	h := parseHeader(names, j.Columns)
	return h.usable() && !v.Items[h.places[colEmoji]-1].IsObject()
}

// record reads a row of JSON, whose names may differ from one row to the next.
func (t *tableReader) record(v value, at place) error {
	names, cells := members(v)
	h := t.header
	if h == nil || !slices.Equal(h.names, names) {
		h = parseHeader(names, t.Columns)
	}
	if !h.usable() {
		t.skip(incompleteRows, at)
		return nil
	}
	for c, place := range h.places {
		if place > 0 && len(v.Items[place-1].Items) > 0 {
			return at.errorf("%q holds %v, where the table's %s should be; flatten the records", names[place-1], v.Items[place-1].Kind, column(c))
		}
	}
	return t.row(h, cells, at)
}

// maxWaitingRows is how far down a date may settle the order of those above it.
const maxWaitingRows = 200_000

const incompleteRows = "rows with no message id or no emoji"

func (t *tableReader) row(h *header, cells []string, at place) error {
	if t.header == nil {
		t.reviewHeader(h, at)
	}
	t.header = h
	r := &t.current
	*r = row{header: h, cells: cells, at: at}
	switch message, emoji := r.text(colMessage), r.text(colEmoji); {
	case message == "" || emoji == "":
		if strings.TrimSpace(strings.Join(cells, "")) != "" {
			t.skip(incompleteRows, at)
		}
		return nil
	case h.isNameOf(colEmoji, emoji) && h.isNameOf(colMessage, message):
		return nil // the header again, where two files were joined
	}
	r.readTimes(&t.order)
	if r.err != nil && !errors.Is(r.err, errAmbiguousDate) {
		return r.err
	}
	if r.err == nil && len(t.waiting) == 0 {
		return t.addRow(r)
	}
	kept := *r
	kept.cells = slices.Clone(cells)
	if t.waiting = append(t.waiting, &kept); t.order == "" {
		if len(t.waiting) > maxWaitingRows {
			return t.waiting[0].err
		}
		return nil
	}
	for _, r := range t.waiting {
		r.readTimes(&t.order)
		if err := t.addRow(r); err != nil {
			return err
		}
	}
	t.waiting = nil
	return nil
}

// reviewHeader warns of a table that can give no shapes, and names the columns
// among which the missing one may be.
func (t *tableReader) reviewHeader(h *header, at place) {
	hint := ""
	if unread := slices.DeleteFunc(h.unread(), func(name string) bool { return plainName(name) == "" }); len(unread) > 0 {
		hint = " (not read: " + words.Line(strings.Join(unread, ", "), 80) + "; --column can name one)"
	}
	if !h.has(colTime) {
		t.warn("tables with no ts column, which shapes need"+hint, place{file: at.file})
	}
	if !h.has(colMessageTime) && t.report.cause == nil {
		t.report.cause = place{file: at.file}.errorf("%w", h.explain())
	}
	if !h.has(colUser) {
		t.warn("tables with no user column, where each row is taken for another person"+hint, place{file: at.file})
	}
}

// isOwn reports whether `reactions export` wrote the table. Its ids are the
// corpus's, where those of another app are unique only within their room.
func (h *header) isOwn() bool { return h.has(colSource) && h.has(colFetchedAt) && h.has(colRoot) }

func (t *tableReader) addRow(r *row) error {
	m, isNew := t.messages.message(t.rowRoom(r), r.id(colMessage), r.at)
	if posted := t.time(r, colMessageTime); m.At == 0 {
		m.At, m.Incomplete = posted, posted == 0 || r.dayOnly(colMessageTime)
	} else if posted != 0 && posted != m.At {
		t.warn("rows that give their message another time than its first row, which is kept", r.at)
	}
	if isNew {
		m.simulated, m.fromTable, m.whole = r.flag(colSimulated), true, t.Complete
	}
	m.User = cmp.Or(m.User, t.person(r, colAuthor))
	m.Text, m.URL = cmp.Or(m.Text, r.text(colText)), cmp.Or(m.URL, r.text(colURL))
	m.thread.ID, m.thread.LockedAt = cmp.Or(m.thread.ID, r.id(colThread)), cmp.Or(m.thread.LockedAt, t.time(r, colLockedAt))
	m.Root, m.Incomplete = m.Root || r.flag(colRoot), m.Incomplete || r.flag(colIncomplete)
	m.asOf = max(m.asOf, t.time(r, colFetchedAt))
	t.addReaction(r, m)
	return r.err
}

func (t *tableReader) rowRoom(r *row) *room {
	source, id := cmp.Or(strings.ToLower(r.id(colSource)), "table"), cmp.Or(t.spelling(r, colRoom), t.defaultRoom())
	var found *room
	if r.isOwn() {
		found = t.roomWithID(source, id)
	} else {
		found = t.room(source, id)
		found.Name = cmp.Or(found.Name, id)
	}
	found.setName(r.text(colRoomName))
	found.Direct = found.Direct || r.flag(colDirect)
	found.Gaps = append(found.Gaps, r.gaps()...)
	return found
}

func (t *tableReader) addReaction(r *row, m *reading) {
	spelling := r.text(colEmoji)
	if !r.isOwn() && t.emoji.Fold(spelling).String() == spelling {
		spelling = looseSpelling(spelling) // it may have been typed by hand
	}
	t.ratings = t.ratings || number(spelling) > 1
	reaction := corpus.Reaction{
		User: t.person(r, colUser), Emoji: t.emoji.Fold(spelling), Bot: r.flag(colBot),
		At: t.time(r, colTime), RemovedAt: t.time(r, colRemovedAt),
	}
	switch {
	case r.isRemoval():
		reaction.At, reaction.RemovedAt = 0, cmp.Or(reaction.RemovedAt, reaction.At)
		if reaction.Standing() {
			t.skip("removals with no time", r.at)
			return
		}
	case r.dayOnly(colTime):
		t.warn("reactions with a date but no time of day, kept as untimed", r.at)
		m.changedAt, reaction.At = max(m.changedAt, reaction.At), 0
	case r.stamps[colTime].precision == time.Minute:
		t.warn("reaction times with no seconds; a message with two in one minute gets no shape, so import the original if a "+
			"spreadsheet dropped them", r.at)
		// They would look simultaneous, and so like a burst.
		key := minuteKey{m, reaction.At}
		first, taken := t.minutes[key]
		m.Incomplete = m.Incomplete || taken && (first != reaction.User || first == corpus.Name{})
		t.minutes[key] = reaction.User
	}
	anonymous := reaction.User == corpus.Name{}
	switch n := r.count(); {
	case anonymous && !reaction.Timed() && reaction.Standing():
		m.addCounted(reaction.Emoji, n, nil)
	case n > 1:
		r.fail(colCount, errors.New("is over 1 in a row with a person or a time; give each reaction its own row"))
	case n == 1:
		reaction.User = cmp.Or(reaction.User, corpus.Ghost)
		m.Reactions = append(m.Reactions, reaction)
	}
}

func (j *job) time(r *row, c column) corpus.Time {
	s := r.stamps[c]
	if s.Time == 0 || s.zoned || r.dayOnly(c) {
		return s.Time
	}
	return j.zoned(s.Time, r.at)
}

func (t *tableReader) person(r *row, c column) corpus.Name { return corpus.NameOf(t.spelling(r, c)) }

// spelling returns a name as the table first spelled it: "Design." is "design".
func (t *tableReader) spelling(r *row, c column) string {
	id := r.id(c)
	if r.isOwn() {
		return id
	}
	key := spellingKey{c == colRoom, looseSpelling(id)}
	first, seen := t.spellings[key]
	if !seen {
		t.spellings[key] = id
		return id
	}
	if first != id {
		t.warn("names that differ from an earlier one only in letter case, width or a full stop, read as one", r.at)
	}
	return first
}

type minuteKey struct {
	message *reading
	at      corpus.Time
}

type spellingKey struct {
	isRoom bool
	name   string
}

func looseSpelling(name string) string {
	return cmp.Or(strings.TrimSuffix(strings.ToLower(width.Fold.String(name)), "."), name)
}

func (t *tableReader) end(value, place) error {
	if len(t.waiting) > 0 {
		return t.waiting[0].err
	}
	for _, m := range t.messages.drain() {
		t.restorePlusOne(m)
		// Messages that drew no reaction have no row, so replies may be missing.
		m.thread.Incomplete = true
		m.aside = m.At == 0 // a corpus holds no message without a time
		if t.header.isOwn() {
			m.thread.ID = cmp.Or(m.thread.ID, m.ID)
			t.addQualified(m.room, m)
			continue
		}
		m.flagPartialTimes()
		t.add(m.room, m)
	}
	return nil
}

// restorePlusOne undoes a spreadsheet's reading of +1 as the number 1, unless
// the table holds ratings.
func (t *tableReader) restorePlusOne(m *reading) {
	restore := func(name *corpus.Name) {
		if name.String() == "1" && !t.ratings {
			*name = corpus.NameOf("+1")
		}
	}
	for i := range m.Reactions {
		restore(&m.Reactions[i].Emoji)
	}
	for i := range m.Unattributed {
		restore(&m.Unattributed[i].Emoji)
	}
}
