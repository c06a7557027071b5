package importer

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/source/chatid"
	"github.com/reactions/reactions/internal/source/scrub"
)

func isTelegramMessage(v value) bool {
	kind := v.Word("type")
	return v.Has("date") && v.Has("id") && (kind == "message" || kind == "service")
}

// A telegramReader reads Telegram Desktop's export. A reaction's time there is
// a reading of the exporting computer's clock, with no zone.
type telegramReader struct {
	*job
	pending []*reading // of the current chat, with reaction times still local
	offsets []clockOffset
	topics  []string
}

// A clockOffset is how far the local clock was ahead of UTC at one reading of it.
type clockOffset struct{ clock, ahead corpus.Time }

func newTelegramReader(j *job) reader { return &telegramReader{job: j} }

func (t *telegramReader) record(v value, at place) error {
	m := &reading{from: at, whole: true}
	m.ID, m.At, m.changedAt = v.Word("id"), t.instant(v, "date", at), t.instant(v, "edited", at)
	switch {
	case m.ID == "" || m.At == 0:
		t.skip(malformedRecords, at)
		return nil
	case v.Word("type") == "service":
		t.skip(systemNotices, at)
		if v.Word("action") == "topic_created" {
			t.topics = append(t.topics, m.ID)
		}
		return nil
	}
	m.User = scrub.Person(v.Word("from_id"))
	m.UserName = v.Word("from")
	m.Text = cmp.Or(telegramText(v.Get("text")), telegramRichText(v.Get("rich_message")))
	if !v.Has("reply_to_peer_id") {
		m.ParentID = v.Word("reply_to_message_id")
	}
	for _, entry := range t.reactionList(m, v, "reactions") {
		t.reaction(m, entry)
	}
	t.pending = append(t.pending, m)
	return nil
}

// instant reads a time that comes both as a clock reading and as an epoch
// number, and learns the clock's offset from the two.
func (t *telegramReader) instant(v value, name string, at place) corpus.Time {
	clock, instant := v.Time(name), v.Time(name+"_unixtime")
	switch {
	case clock != 0 && instant != 0:
		t.offsets = append(t.offsets, clockOffset{clock, clock - instant})
	case clock != 0:
		return t.zoned(clock, at)
	}
	return instant
}

// telegramText reads a string, or a list of strings and of spans that have text.
func telegramText(v value) string {
	if v.IsObject() {
		return telegramText(v.Get("text"))
	}
	var text strings.Builder
	text.WriteString(v.Text)
	for _, part := range v.Items {
		text.WriteString(telegramText(part))
	}
	return text.String()
}

// telegramRichText reads a message of blocks, such as a checklist, a line a block.
func telegramRichText(v value) string {
	var lines []string
	for _, member := range v.Items {
		read := telegramRichText
		if member.Key == "text" {
			read = telegramText
		}
		if line := read(member); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (t *telegramReader) reaction(m *reading, v value) {
	spelling := v.Word("emoji")
	switch v.Word("type") {
	case "paid":
		t.skip("paid reactions, which count stars and not people", m.from)
		return
	case "custom_emoji":
		spelling = "custom_emoji" // its id changes from one export to the next
	}
	var people []corpus.Reaction
	for _, recent := range v.List("recent") {
		if id := recent.Word("from_id"); id != "" {
			people = append(people, corpus.Reaction{User: scrub.Person(id), At: t.optionalTime(recent, "date", m.from)})
		}
	}
	t.addCountedEntry(m, v, spelling, people)
}

func (t *telegramReader) end(chat value, _ place) error {
	if len(t.pending) > 0 {
		t.addChat(chat)
	}
	*t = telegramReader{job: t.job}
	return nil
}

func (t *telegramReader) addChat(chat value) {
	r := t.room("telegram", cmp.Or(chat.Word("id"), t.defaultRoom()))
	r.setName(chat.Word("name"))
	kind := chat.Word("type")
	r.Direct = r.Direct || !strings.HasSuffix(kind, "group") && !strings.HasSuffix(kind, "channel") && kind != ""
	r.MembersOnly = r.MembersOnly || strings.HasPrefix(kind, "private_")
	r.InlineReplies = true
	for _, id := range t.topics {
		r.topics = append(r.topics, chatid.Message(r.ID, id))
	}
	slices.SortFunc(t.offsets, func(a, b clockOffset) int {
		return cmp.Or(cmp.Compare(a.clock, b.clock), cmp.Compare(a.ahead, b.ahead))
	})
	first := number(slices.MinFunc(t.pending, func(a, b *reading) int { return cmp.Compare(number(a.ID), number(b.ID)) }).ID)
	for _, m := range t.pending {
		t.resolveTimes(m)
		// A channel's comments are in another chat.
		m.thread.Incomplete = strings.HasSuffix(kind, "channel")
		m.mayBeInTopic = strings.HasSuffix(kind, "supergroup") && m.ParentID != "" && number(m.ParentID) < first
		t.add(r, m)
	}
}

// separateTopics lets each post in a forum open a thread, though Telegram writes it
// as a reply to the notice that opened its topic. An export limited by date lacks
// that notice, so something unknown that several messages answer is taken for one.
func (j *job) separateTopics(r *room, held map[string]*known) {
	if r.Source != "telegram" {
		return
	}
	read := map[string]bool{}
	answers := map[string]int{}
	for _, m := range r.readings {
		if m.mayBeInTopic && !read[m.ID] {
			answers[m.ParentID]++
		}
		read[m.ID] = true
	}
	isTopic := map[string]bool{}
	for _, id := range r.topics {
		isTopic[id] = true
	}
	for _, m := range r.readings {
		if id := m.ParentID; !isTopic[id] && answers[id] > 1 && !read[id] && held[id] == nil {
			isTopic[id] = true
			j.warn("Telegram messages from before the export that several others answer, taken for the topics of a forum", m.from)
		}
	}
	for _, m := range r.readings {
		if isTopic[m.ParentID] {
			m.ParentID = ""
			m.Kind = ""
			m.Root = true
			m.thread = corpus.Thread{ID: m.ID}
		}
	}
}

// resolveTimes turns clock readings into instants. Only the latest few people
// are listed, so times are used only where that is everyone.
func (t *telegramReader) resolveTimes(m *reading) {
	for i := range m.Reactions {
		switch r := &m.Reactions[i]; {
		case !r.Timed():
		case len(m.Unattributed) > 0:
			r.At = 0
			t.skip("times of reactions on messages where Telegram lists only the latest", m.from)
		default:
			r.At = t.resolve(r.At, m.from)
		}
	}
	m.flagPartialTimes()
}

// resolve takes the offset from the known times on either side of a clock
// reading. If they differ, the clocks changed in between.
func (t *telegramReader) resolve(clock corpus.Time, at place) corpus.Time {
	if len(t.offsets) == 0 {
		return t.zoned(clock, at)
	}
	i, exact := slices.BinarySearchFunc(t.offsets, clock, func(o clockOffset, clock corpus.Time) int { return cmp.Compare(o.clock, clock) })
	before, after := t.offsets[max(0, i-1)], t.offsets[min(i, len(t.offsets)-1)]
	agrees := func(zone *time.Location) bool { return inZone(before.clock, zone) == before.clock-before.ahead }
	switch {
	case t.Zone != nil && agrees(t.Zone):
		return inZone(clock, t.Zone)
	case exact || before.ahead == after.ahead:
		return clock - after.ahead
	}
	t.warn("reactions near a change of the clocks, kept as untimed; name the exporting computer's zone with --timezone", at)
	return 0
}
