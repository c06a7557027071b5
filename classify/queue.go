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
	ReasonAuthorReplied     Reason = "author_replied"      // a maintainer asked, the author answered, and no maintainer came back
	ReasonGoneQuiet         Reason = "gone_quiet"          // people keep coming, and maintainers have long been silent
)

// A Doubt says why a thread that seems to be waiting may not be.
type Doubt string

// The doubts.
const (
	DoubtLaterTalk      Doubt = "later_talk"      // someone else spoke in the chat room soon afterwards
	DoubtLapsed         Doubt = "lapsed"          // it was asked in chat too long ago for an answer to help
	DoubtSettled        Doubt = "settled"         // its last message says that it is fixed
	DoubtAuthorsTurn    Doubt = "authors_turn"    // a label, or its author, says that the next move is theirs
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
	Since    corpus.Time // when it was opened or made ready, its author answered, or a maintainer last wrote
	People   int         // who wrote in it or voted, with its author and without maintainers
	Reactors int         // the people behind Reactions
	Urgent   bool        // its title or a label, or in chat its text, has one of the urgent words
	Doubt    Doubt       // "" if there is none
}

// Confident reports whether nothing suggests that it needs no answer.
func (a Ask) Confident() bool { return a.LaterTalk == 0 && a.Doubt == "" }

// Explanation returns one plain sentence on why the ask is listed.
func (a Ask) Explanation() string {
	drew, waited := "It drew "+words.Count(a.Reactions, "reaction")+" and ", words.Duration(a.Waited)
	// Many sources hold no reactions, and those with no time may have come after a past as-of time.
	if a.Reactions == 0 || (a.Room.AsOf < a.Room.FetchedAt && lacksTimes(a.Message)) {
		drew = "It has had "
	}
	var seen string
	switch {
	case a.Reason == ReasonGoneQuiet:
		seen = words.Count(a.People, "person") + " wrote or voted, and no maintainer has written for " + waited
	case a.Reason == ReasonAuthorReplied:
		seen = "Its author wrote back after a maintainer’s question, and no maintainer has written in the " + waited + " since"
	case a.Replies > 0:
		seen = "No maintainer has replied in " + waited + ". " + drew + words.Count(a.Replies, "reply") + " from others"
	case a.LaterTalk > 0:
		seen = drew + "no linked reply in " + waited
	case a.People > a.Reactors+1:
		seen = words.Count(a.People, "person") + " wrote or voted, and it has had no reply in " + waited
	default:
		seen = drew + "no reply in " + waited
	}
	switch {
	case a.LaterTalk > 0:
		return seen + ", though " + words.Count(a.LaterTalk, "later message") + " in the room may have answered it."
	case a.Doubt == DoubtLapsed:
		return seen + ", and is probably too old to need an answer."
	case a.Doubt == DoubtSettled:
		return seen + ", though its last message says that it is settled."
	case a.Doubt == DoubtAuthorsTurn:
		return seen + ", though the next move seems to be its author’s."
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

// reasonToWait says why a thread would be in the queue, if it expects an answer and has the people.
func reasonToWait(thread Place, e exchange) (Ask, bool) {
	room, t, rules := thread.Room, thread.Thread, thread.rules()
	if t.Closed() || t.Locked || t.Answered || t.Draft || (t.State == "" && t.Kind != corpus.Issue && t.Kind != corpus.Chat) {
		return Ask{}, false
	}
	grace, quiet := rules.Grace, time.Duration(rules.Thresholds.QuietDays)*day
	if t.Kind == corpus.Chat {
		grace = rules.ChatGrace
	}
	patience := time.Duration(rules.Thresholds.AnsweredDays) * day
	ready, _ := lastEvent(t.Events, corpus.EventReady)
	a := Ask{Place: thread, Replies: e.replies, Since: max(thread.Message.At, ready.At)}
	a.Overdue = a.Since.Add(grace)
	switch {
	case a.Overdue >= room.AsOf:
		return Ask{}, false
	case e.fromOutside && e.replies == 0:
		a.Reason = ReasonNoReply
	case e.fromOutside && room.RolesKnown && e.maintainerReplies == 0:
		a.Reason = ReasonNoMaintainerReply
	case e.authorAfter.Add(patience) < room.AsOf && e.authorAnswered(thread.Message.User):
		a.Reason, a.Since, a.Overdue = ReasonAuthorReplied, e.authorAfter, max(a.Overdue, e.authorAfter.Add(patience))
	case e.lastMaintainer != nil && e.lastMaintainer.At <= room.AsOf.Add(-quiet):
		a.Reason, a.Since = ReasonGoneQuiet, e.lastMaintainer.At
	default:
		return Ask{}, false
	}
	return a, !room.mayHideReply(a.Since, room.AsOf)
}

// countPeople takes the thread's poll, and reports whether it has enough people for its reason.
func (a *Ask) countPeople(votes *poll) bool {
	t := &a.rules().Thresholds
	quiet := time.Duration(t.QuietDays) * day
	var lately []corpus.Time
	a.People, lately = votes.involved(a.Place, a.Room.AsOf.Add(-quiet))
	if a.Reason != ReasonGoneQuiet {
		return true
	}
	if len(lately) < t.QuietPeople {
		return false
	}
	slices.Sort(lately)
	a.Overdue = max(a.Since.Add(quiet), lately[t.QuietPeople-1])
	return true
}

// involved adds a thread's writers to its poll. It returns how many people other than
// maintainers wrote or voted, and for those who did so after a time, when they first did then.
func (p *poll) involved(thread Place, after corpus.Time) (n int, lately []corpus.Time) {
	ghost := -1 // deleted accounts count as one writer, since one of them often wrote many times
	for i := range thread.Thread.Messages {
		m := &thread.Thread.Messages[i]
		// A deleted account's me-too is in the poll already, and would come again as another person.
		if place := thread.at(m); m.Bot || place.ByMaintainer() || (m.User == corpus.Ghost && place.MeToo()) {
			continue
		}
		var person *participant
		switch {
		case m.User != corpus.Ghost:
			person = p.participant(m.User)
		case ghost < 0:
			ghost = len(p.people)
			person = p.participant(m.User)
		default:
			person = &p.people[ghost]
		}
		if person.wroteAt <= after {
			person.wroteAt = m.At
		}
	}
	if p.masked {
		p.keepWritersOrVoters(thread.Message.User)
	}
	for i := range p.people {
		person := &p.people[i]
		if (!person.voted && person.wroteAt == 0) || thread.Room.IsMaintainer(person.name) {
			continue
		}
		n++
		if first, last := min(person.votedAt, person.wroteAt), max(person.votedAt, person.wroteAt); first > after {
			lately = append(lately, first)
		} else if last > after {
			lately = append(lately, last)
		}
	}
	return n + p.countedVotes + max(p.upvotes-(n+p.countedVotes-oneIf(!thread.ByMaintainer())), 0), lately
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
	isUrgent := func(title string) bool { return phrase.IsUrgentTitle(title, room.rules.urgent) }
	inChat := a.Thread.Kind == corpus.Chat
	a.Urgent = isUrgent(a.Thread.Title) || slices.ContainsFunc(a.Thread.Labels, isUrgent) ||
		(inChat && a.Thread.Title == "" && phrase.IsUrgentText(m.Text, room.rules.urgent))
	if inChat && (a.Reason == ReasonNoReply || a.Reason == ReasonNoMaintainerReply) {
		a.LaterTalk = room.talk.after(*a)
	}
	switch {
	case a.LaterTalk > 0:
		a.Doubt = DoubtLaterTalk
	case inChat && a.Waited > float64(room.rules.Thresholds.ChatAskDays)*day.Seconds():
		a.Doubt = DoubtLapsed
	case saidSettled(a.Thread):
		a.Doubt = DoubtSettled
	case awaitsAuthor(a.Place):
		a.Doubt = DoubtAuthorsTurn
	case room.RepliesMissing:
		a.Doubt = DoubtRepliesMissing
	case room.RolesInDoubt() && a.Reason != ReasonNoReply:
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
