package file

import (
	"fmt"
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/jsonscan"
)

// A decoder reads the records of one file. Fields may come in any order, and
// unknown ones are skipped.
type decoder struct {
	*jsonscan.Scanner
	fileName string
	emoji    map[string]corpus.Name
	repairs  corpus.Repairs
	repaired map[string]bool

	// Lists grow here and are then copied at their exact size.
	placed    []placedThread
	messages  []corpus.Message
	reactions []corpus.Reaction
}

func newDecoder(s *jsonscan.Scanner, fileName string) *decoder {
	return &decoder{
		Scanner: s, fileName: fileName,
		emoji: map[string]corpus.Name{}, repaired: map[string]bool{},
	}
}

const notCorpus = finalError(`this is not a corpus, which is a JSON object with a "threads" list; ` + makeOne)

func (d *decoder) corpus() *corpus.Corpus {
	if !d.NextIs('{') {
		d.refuseZeroBytes()
		d.Fail(notCorpus)
		return nil
	}
	c := &corpus.Corpus{}
	rooms := roomSet{}
	hasThreads := false
	d.Enter()
	d.refuseZeroBytes()
	for d.NextKey() {
		switch string(d.Key()) {
		case "version":
			if v := d.count(); v > version {
				d.Fail(finalError(fmt.Sprintf("the corpus has format version %d, and this program reads up to version %d; upgrade reactions",
					v, version)))
			}
		case "source":
			c.Source = d.word()
		case "fetched_at":
			c.FetchedAt = d.time()
		case "simulated":
			c.Simulated = d.flag()
		case "rooms":
			d.each(func() { d.room(rooms) })
		case "threads":
			hasThreads = true
			d.threads(rooms)
		default:
			d.Skip()
		}
	}
	if !hasThreads {
		d.Fail(notCorpus)
	}
	d.End()
	c.Rooms = rooms.assemble(c.Source, &d.repairs)
	c.Repairs = d.repairs
	return c
}

func (d *decoder) refuseZeroBytes() {
	if d.NextIs(0) {
		d.Fail(finalError("the file holds zero bytes, as UTF-32 or UTF-16 with no byte-order mark does; save it as UTF-8"))
	}
}

func (d *decoder) room(rooms roomSet) {
	if !d.enter(jsonscan.Object) {
		return
	}
	var room corpus.Room
	privacyStated := false
	for d.NextKey() {
		switch string(d.Key()) {
		case "channel":
			room.ID = d.word()
		case "name":
			room.Name = d.text()
		case "source":
			room.Source = d.word()
		case "fetched_at":
			room.FetchedAt = d.time()
		case "private":
			privacyStated = d.Kind() != jsonscan.Null
			room.Private = d.flag()
		case "direct":
			room.Direct = d.flag()
		case "inline_replies":
			room.InlineReplies = d.flag()
		case "source_id":
			room.SourceID = d.text()
		case "former_ids":
			room.FormerIDs = d.words()
		case "members_only":
			room.MembersOnly = d.flag()
		case "withheld":
			room.Withheld = d.flag()
		case "was_public":
			room.WasPublic = d.flag()
		case "unread":
			room.Unread = d.count()
		case "roles_hidden":
			room.RolesHidden = d.flag()
		case "replies_missing":
			room.RepliesMissing = d.flag()
		case "complete_since":
			room.CompleteSince = d.time()
		case "frame":
			room.Frame = d.frame()
		case "gaps":
			d.each(func() { room.Gaps = d.appendGap(room.Gaps) })
		default:
			d.Skip()
		}
	}
	if room.ID == "" {
		d.Fail(finalError(`a room has no "channel"; give it the one that its threads have`))
		return
	}
	rooms.describe(room, privacyStated)
}

func (d *decoder) frame() (f corpus.Frame) {
	if d.Kind() == jsonscan.String {
		return corpus.Frame{Note: d.text()}
	}
	for open := d.enter(jsonscan.Object); open && d.NextKey(); {
		switch string(d.Key()) {
		case "mode":
			f.Mode = d.word()
		case "days":
			f.Days = d.count()
		case "top":
			f.Top = d.count()
		case "min_reactions":
			f.MinReactions = d.count()
		case "limit":
			f.Limit = d.count()
		case "limited":
			f.Limited = d.flag()
		case "since":
			f.Since = d.time()
		case "labels":
			f.Labels = d.words()
		case "owner":
			f.Owner = d.word()
		case "host":
			f.Host = d.word()
		case "note":
			f.Note = d.text()
		default:
			d.Skip()
		}
	}
	return f
}

func (d *decoder) appendGap(gaps []corpus.Gap) []corpus.Gap {
	if !d.enter(jsonscan.Object) {
		return gaps
	}
	var g corpus.Gap
	for d.NextKey() {
		switch string(d.Key()) {
		case "start":
			g.Start = d.time()
		case "end":
			g.End = d.time()
		case "reason":
			g.Reason = d.word()
		case "backfilled":
			g.Backfilled = d.flag()
		default:
			d.Skip()
		}
	}
	// Dropping a gap would pass a blind spot off as silence.
	if g.Start == 0 || (g.End != 0 && g.End < g.Start) {
		d.Fail(finalError(`a gap has no "start", or ends before it; mend its times`))
	}
	return append(gaps, g)
}

// thread adds a thread to d.placed.
func (d *decoder) thread() {
	if !d.enter(jsonscan.Object) {
		return
	}
	var t corpus.Thread
	var channel, source string
	rootStated := false
	d.messages = d.messages[:0]
	for d.NextKey() {
		switch string(d.Key()) {
		case "thread_id":
			t.ID = d.text()
		case "channel":
			channel = d.word()
		case "source":
			source = d.word()
		case "kind":
			t.Kind = d.word()
		case "title":
			t.Title = d.text()
		case "url":
			t.URL = d.text()
		case "state":
			t.State = d.word()
		case "labels":
			t.Labels = d.words()
		case "answered":
			t.Answered = d.flag()
		case "locked":
			t.Locked = d.flag()
		case "closed_at":
			t.ClosedAt = d.time()
		case "locked_at":
			t.LockedAt = d.time()
		case "incomplete":
			t.Incomplete = d.flag() || t.Incomplete
		case "state_reason":
			t.StateReason = d.word()
		case "duplicate_of":
			t.DuplicateOf = d.text()
		case "answered_at":
			t.AnsweredAt = d.time()
		case "draft":
			t.Draft = d.flag()
		case "withheld":
			t.Withheld = d.flag()
		case "type":
			t.Type = d.word()
		case "category":
			t.Category = d.word()
		case "milestone":
			t.Milestone = d.word()
		case "assignees":
			t.Assignees = d.words()
		case "former_ids":
			t.FormerIDs = d.words()
		case "upvotes":
			t.Upvotes = d.count()
		case "events":
			d.each(func() { t.Events = d.appendEvent(t.Events) })
		case "messages":
			d.each(func() { rootStated = d.message(&t) || rootStated })
		default:
			d.Skip()
		}
	}
	if t.ID == "" {
		d.Fail(finalError(`the thread that ends here has no "thread_id"; give it one`))
		return
	}
	if channel == "" {
		channel = roomOfThread(t.ID)
		d.repair("threads with no channel put in a room named after their id")
	}
	if len(d.messages) > 0 {
		t.Messages = slices.Clone(d.messages)
		completeMessages(&t, rootStated, &d.repairs)
	}
	d.placed = append(d.placed, placedThread{channel, source, t})
}

func (d *decoder) appendEvent(events []corpus.Event) []corpus.Event {
	if !d.enter(jsonscan.Object) {
		return events
	}
	var e corpus.Event
	for d.NextKey() {
		switch string(d.Key()) {
		case "kind":
			e.Kind = d.word()
		case "user":
			e.User = d.name()
		case "ts":
			e.At = d.time()
		case "value":
			e.Value = d.word()
		default:
			d.Skip()
		}
	}
	if e.Kind == "" || e.At == 0 {
		d.repair("events with no kind or no time dropped")
		return events
	}
	return append(events, e)
}

// hidden reads a reason, or a plain true from a tool that keeps none.
func (d *decoder) hidden() string {
	if d.Kind() != jsonscan.Bool {
		return d.word()
	}
	if d.flag() {
		return "hidden"
	}
	return ""
}

// message adds a message to d.messages, and reports whether it had "is_root".
func (d *decoder) message(t *corpus.Thread) (rootStated bool) {
	if !d.enter(jsonscan.Object) {
		return false
	}
	var m corpus.Message
	d.reactions = d.reactions[:0]
	for d.NextKey() {
		switch string(d.Key()) {
		case "msg_id":
			m.ID = d.text()
		case "user":
			m.User = d.name()
		case "user_name":
			m.UserName = d.word()
		case "ts":
			m.At = d.time()
		case "text":
			m.Text = d.text()
		case "is_root":
			rootStated = d.Kind() != jsonscan.Null
			m.Root = d.flag()
		case "parent_id":
			m.ParentID = d.parentID()
		case "mentions":
			m.Mentions = d.words()
		case "url":
			m.URL = d.text()
		case "kind":
			m.Kind = d.word()
		case "role":
			m.Role = d.word()
		case "bot":
			m.Bot = d.flag()
		case "incomplete":
			m.Incomplete = d.flag() || m.Incomplete
		case "hidden":
			m.Hidden = d.hidden()
		case "unattributed":
			for open := d.enter(jsonscan.Object); open && d.NextKey(); {
				m.Unattributed = append(m.Unattributed, corpus.Count{Emoji: d.fold(d.Key()), N: d.count()})
			}
		case "reactions":
			d.each(d.reaction)
		default:
			d.Skip()
		}
	}
	if m.At == 0 {
		// It may have been the answer, so the thread's silence proves nothing.
		t.Incomplete = true
		d.repair("messages with no time dropped, and their threads marked incomplete")
		return rootStated
	}
	if len(d.reactions) > 0 {
		m.Reactions = slices.Clone(d.reactions)
	}
	d.messages = append(d.messages, m)
	return rootStated
}

// parentID shares the text of the usual parent, the thread's first message.
func (d *decoder) parentID() string {
	id := d.bytes()
	if len(d.messages) > 0 && d.messages[0].ID == string(id) {
		return d.messages[0].ID
	}
	return string(id)
}

func (d *decoder) reaction() {
	if !d.enter(jsonscan.Object) {
		return
	}
	var r corpus.Reaction
	for d.NextKey() {
		switch string(d.Key()) {
		case "user":
			r.User = d.name()
		case "emoji":
			r.Emoji = d.fold(d.bytes())
		case "ts":
			r.At = d.time()
		case "removed_at":
			r.RemovedAt = d.time()
		case "bot":
			r.Bot = d.flag()
		default:
			d.Skip()
		}
	}
	if r.Emoji == (corpus.Name{}) {
		d.repair("reactions with no emoji dropped")
		return
	}
	d.reactions = append(d.reactions, r)
}
