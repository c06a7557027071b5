package classify

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/words"
)

// A Reason says why a thread is waiting.
type Reason string

// The reasons, in the order in which they apply.
const (
	ReasonNoReply           Reason = "no_reply"
	ReasonNoMaintainerReply Reason = "no_maintainer_reply" // only others have replied
	ReasonGoneQuiet         Reason = "gone_quiet"          // people keep coming, and maintainers have long been silent
)

// A Doubt says why a thread that seems to be waiting may not be.
type Doubt string

// The doubts.
const (
	DoubtLaterTalk      Doubt = "later_talk"      // someone else spoke in the chat room soon afterwards
	DoubtRepliesMissing Doubt = "replies_missing" // the source left out replies
	DoubtRolesHidden    Doubt = "roles_hidden"    // the source may have shown maintainers as outsiders
)

// An Ask is a thread that is waiting for an answer. Its Message is the opening post.
type Ask struct {
	Place
	Reactions int         // standing, from people other than the author
	Replies   int         // from people other than the author; a me-too is none
	Waited    float64     // seconds from Since to the as-of time
	Overdue   corpus.Time // when it had waited long enough to be listed
	// LaterTalk counts others' messages in a chat room within the grace period.
	// Any of them may be the answer.
	LaterTalk int

	Reason   Reason
	Since    corpus.Time // its opening, or once it has gone quiet, a maintainer's last word
	People   int         // who wrote in it or voted, with its author and without maintainers
	Reactors int         // the people behind Reactions
	Urgent   bool        // its title or a label has one of the urgent words
	Doubt    Doubt       // "" if there is none
}

// Confident reports whether nothing suggests an answer that the data does not show.
func (a Ask) Confident() bool { return a.LaterTalk == 0 && a.Doubt == "" }

// Explanation returns one plain sentence on why the ask is listed.
func (a Ask) Explanation() string {
	drew, waited := "It drew "+words.Count(a.Reactions, "reaction"), words.Duration(a.Waited)
	if a.Reactions == 0 {
		drew = "It drew no reaction"
	}
	var seen string
	switch {
	case a.Reason == ReasonGoneQuiet:
		seen = words.Count(a.People, "person") + " wrote or voted, and no maintainer has written for " + waited
	case a.Replies > 0:
		seen = drew + " and " + words.Count(a.Replies, "reply") + " in " + waited + ", but no reply from a maintainer"
	case a.LaterTalk > 0:
		seen = drew + " and no linked reply in " + waited
	case a.People > a.Reactors+1:
		seen = words.Count(a.People, "person") + " wrote or voted, and it has had no reply in " + waited
	default:
		seen = drew + " and no reply in " + waited
	}
	switch {
	case a.LaterTalk > 0:
		return seen + ", though " + words.Count(a.LaterTalk, "later message") + " in the room may have answered it."
	case a.Doubt == DoubtRepliesMissing:
		return seen + ", though the data leaves out some replies."
	case a.Doubt == DoubtRolesHidden:
		return seen + ", though the data may show maintainers as outsiders."
	}
	return seen + "."
}

func compareWaiting(a, b Ask) int {
	if a.People != b.People {
		return cmp.Compare(b.People, a.People)
	}
	return cmp.Or(cmp.Compare(b.Waited, a.Waited), compareThreadIDs(a.Place, b.Place))
}

// acknowledged picks the threads that wait for a reason although people reacted to them.
func acknowledged(queue []Ask, reason Reason) []Ask {
	asks := keep(queue, func(a Ask) bool { return a.Reason == reason && a.Reactors > 0 })
	slices.SortStableFunc(asks, func(a, b Ask) int { return cmp.Compare(b.Reactors, a.Reactors) })
	return asks
}

// An exchange sums up the answers in a thread. Times are zero where there was none.
type exchange struct {
	replies                     int
	firstReply, firstMaintainer corpus.Time
	lastMaintainer              corpus.Time // of any message, the opening post too
	fromOutside                 bool        // neither a maintainer nor a bot opened it
}

func readExchange(thread Place) (e exchange) {
	opening := thread.Message
	e.fromOutside = !opening.Bot && !thread.ByMaintainer()
	for i := range thread.Thread.Messages {
		p := thread.at(&thread.Thread.Messages[i])
		m, byMaintainer := p.Message, p.ByMaintainer()
		if byMaintainer {
			e.lastMaintainer = max(e.lastMaintainer, m.At)
		}
		if m == opening || m.Bot || corpus.SamePerson(m.User, opening.User) || p.MeToo() {
			continue
		}
		e.replies++
		e.firstReply = earliest(e.firstReply, m.At)
		if byMaintainer {
			e.firstMaintainer = earliest(e.firstMaintainer, m.At)
		}
	}
	return e
}

// expectsAnswer reports whether silence in the thread would mean something.
func expectsAnswer(thread Place) bool {
	if thread.Thread.Incomplete || thread.knownAnnouncement() {
		return false
	}
	return thread.Thread.Kind != corpus.Chat || isChatAsk(thread.Thread, thread.rules().AskPhrases)
}

// waiting returns a thread's place in the queue. The thread must expect an answer, and votes must be its poll.
func waiting(thread Place, e exchange, votes *poll, people *personMap) (Ask, bool) {
	room, t, rules := thread.Room, thread.Thread, thread.rules()
	if t.Closed() || t.Locked || t.Answered || t.Draft || (t.State == "" && t.Kind != corpus.Issue && t.Kind != corpus.Chat) {
		return Ask{}, false
	}
	grace, quiet := rules.Grace, time.Duration(rules.Thresholds.QuietDays)*day
	if t.Kind == corpus.Chat {
		grace = rules.ChatGrace
	}
	a := Ask{Place: thread, Replies: e.replies, Since: thread.Message.At, Overdue: thread.Message.At.Add(grace)}
	switch {
	case a.Overdue >= room.AsOf:
		return Ask{}, false
	case e.fromOutside && e.replies == 0:
		a.Reason = ReasonNoReply
	case e.fromOutside && room.RolesKnown && e.firstMaintainer == 0:
		a.Reason = ReasonNoMaintainerReply
	case e.lastMaintainer != 0 && e.lastMaintainer <= room.AsOf.Add(-quiet):
		a.Reason = ReasonGoneQuiet
		a.Since = e.lastMaintainer
	default:
		return Ask{}, false
	}
	if room.mayHideReply(a.Since, room.AsOf) {
		return Ask{}, false
	}
	var lately []corpus.Time
	a.People, lately = votes.involved(thread, room.AsOf.Add(-quiet))
	if a.Reason == ReasonGoneQuiet {
		if len(lately) < rules.Thresholds.QuietPeople {
			return Ask{}, false
		}
		slices.Sort(lately)
		a.Overdue = max(a.Since.Add(quiet), lately[rules.Thresholds.QuietPeople-1])
	}
	a.describe(people)
	return a, true
}

// involved adds a thread's writers to its poll. It returns how many people other than
// maintainers wrote or voted, and for those who did so after a time, when they first did then.
func (p *poll) involved(thread Place, after corpus.Time) (n int, lately []corpus.Time) {
	for i := range thread.Thread.Messages {
		m := &thread.Thread.Messages[i]
		// A deleted account's me-too is in the poll already, and would come again as another person.
		if place := thread.at(m); m.Bot || place.ByMaintainer() || (m.User == corpus.Ghost && place.MeToo()) {
			continue
		}
		if person := p.participant(m.User); person.wroteAt <= after {
			person.wroteAt = m.At
		}
	}
	if p.masked {
		p.keepWritersOrVoters(thread.Message.User)
	}
	for i := range p.people {
		person := &p.people[i]
		if (!person.voted && person.wroteAt == 0) || thread.Room.isMaintainer(person.name) {
			continue
		}
		n++
		if first, last := min(person.votedAt, person.wroteAt), max(person.votedAt, person.wroteAt); first > after {
			lately = append(lately, first)
		} else if last > after {
			lately = append(lately, last)
		}
	}
	return n + p.countedVotes, lately
}

// keepWritersOrVoters keeps the author, and whichever are more: the other writers, or those who only reacted.
func (p *poll) keepWritersOrVoters(author corpus.Name) {
	var reacted, wrote int
	for _, person := range p.people {
		wrote += oneIf(person.wroteAt != 0 && person.name != author)
		reacted += oneIf(person.wroteAt == 0 && person.voted)
	}
	for i := range p.people {
		if person := &p.people[i]; person.name != author && (person.wroteAt != 0) == (wrote < reacted) {
			person.voted, person.wroteAt = false, 0
		}
	}
}

func (a *Ask) describe(people *personMap) {
	m, room := a.Message, a.Room
	a.Waited = room.AsOf.Since(a.Since)
	a.Reactors, _, _ = a.audience(room.AsOf, people)
	for i := range m.Reactions {
		a.Reactions += oneIf(m.Reactions[i].Standing() && m.FromAudience(&m.Reactions[i]))
	}
	for _, c := range m.Unattributed {
		a.Reactions += c.N
	}
	isUrgent := func(text string) bool { return room.rules.urgent.FoundIn(phrase.AppendWords(nil, text)) }
	a.Urgent = isUrgent(cmp.Or(a.Thread.Title, m.Text)) || slices.ContainsFunc(a.Thread.Labels, isUrgent)
	if a.Thread.Kind == corpus.Chat && a.Reason != ReasonGoneQuiet {
		a.LaterTalk = room.talk.after(*a)
	}
	switch {
	case a.LaterTalk > 0:
		a.Doubt = DoubtLaterTalk
	case room.RepliesMissing:
		a.Doubt = DoubtRepliesMissing
	case room.rolesInDoubt() && a.Reason != ReasonNoReply:
		a.Doubt = DoubtRolesHidden
	}
}

// talk is when people wrote in a room, all together and each apart. It is gathered on first use.
type talk struct {
	gather   sync.Once
	everyone []corpus.Time
	byPerson map[corpus.Name][]corpus.Time
}

// after counts what others wrote during an ask's grace period, outside its own thread.
func (t *talk) after(ask Ask) int {
	t.gather.Do(func() {
		t.byPerson = map[corpus.Name][]corpus.Time{}
		for p := range ask.Room.Places {
			if m := p.Message; !m.Bot {
				t.everyone = append(t.everyone, m.At)
				t.byPerson[m.User] = append(t.byPerson[m.User], m.At)
			}
		}
		delete(t.byPerson, corpus.Ghost)
		for _, times := range t.byPerson {
			slices.Sort(times)
		}
		slices.Sort(t.everyone)
	})
	author := ask.Message.User
	n := countBetween(t.everyone, ask.Since, ask.Overdue) - countBetween(t.byPerson[author], ask.Since, ask.Overdue)
	for i := range ask.Thread.Messages {
		m := &ask.Thread.Messages[i]
		n -= oneIf(!m.Bot && !corpus.SamePerson(m.User, author) && ask.Since < m.At && m.At <= ask.Overdue)
	}
	return n
}
