package classify

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/scratch"
)

// A Want is the demand for one thread, with that of the threads closed as its
// duplicates. A vote is a person's earliest 👍 on an opening post, me-too, or filing of a duplicate.
type Want struct {
	Place
	Votes      int     // timed or not
	Against    int     // people against the opening post, as a stance counts them
	MeToos     int     // people who wrote one
	Upvotes    int     // of Votes, those known only from a discussion's count of upvotes
	Duplicates []Place // the opening posts of the threads that it took votes from
	// Momentum is the sum of the timed votes, each halved in weight every 180
	// days. One within the window of the thread where it was cast starts at 0.1.
	Momentum     float64
	Recent       int           // votes in the period
	SinceClosing int           // votes known to have come after it closed
	Times        []corpus.Time // of the timed votes, in order
	Latest       corpus.Time   // the last of them; zero if there is none
	Partial      bool          // votes or their times may be missing, so the figures may be low

	momentumAt [backtestCuts]float64 // of the votes up to each cut, on the scale of the as-of time
}

// Between returns the votes that came after one time and up to another.
func (w *Want) Between(after, upTo corpus.Time) int { return countBetween(w.Times, after, upTo) }

// countBetween counts the sorted times in (after, upTo].
func countBetween(times []corpus.Time, after, upTo corpus.Time) int {
	return max(countUpTo(times, upTo)-countUpTo(times, after), 0)
}

func countUpTo(times []corpus.Time, upTo corpus.Time) int {
	i, found := slices.BinarySearch(times, upTo)
	if found {
		i, _ = slices.BinarySearch(times, upTo+1)
	}
	return i
}

// isRequest reports whether a vote on the thread asks for something. In chat, a 👍 only acknowledges.
func (w *Want) isRequest() bool { return w.Thread.Kind != corpus.Chat && !w.knownAnnouncement() }

func (w *Want) isOpen() bool { return !w.Thread.Closed() && !w.Thread.Answered && w.isRequest() }

// isStillWanted leaves out merged changes, where a late 👍 is thanks, the first rush on a
// thread that was closed at once, and threads whose last vote is a half-life old.
func (w *Want) isStillWanted() bool {
	rules, asOf := w.rules(), w.Room.AsOf
	if w.Thread.State != "closed" || closedAsDuplicate(w.Thread) || !w.isRequest() {
		return false
	}
	lasting := w.Between(max(sinceClosing(w.Place), w.Message.At.Add(rules.Window)), asOf)
	return lasting >= rules.Thresholds.ClosedVotes && w.Latest > asOf.Add(-time.Duration(rules.Thresholds.HalfLifeDays)*day)
}

func compareWants(a, b *Want) int {
	if a.Momentum != b.Momentum {
		return cmp.Compare(b.Momentum, a.Momentum)
	}
	return cmp.Or(cmp.Compare(b.Votes, a.Votes), compareThreadIDs(a.Place, b.Place))
}

// sinceClosing returns the time after which a vote on a closed thread is taken to follow its
// closing. Where that time is unknown, it is the last week of a thread that is older than that.
func sinceClosing(p Place) corpus.Time {
	if p.Thread.ClosedAt != 0 {
		return p.Thread.ClosedAt
	}
	if weekAgo := p.Room.AsOf.Add(-week); p.Message.At < weekAgo {
		return weekAgo
	}
	return p.Room.AsOf
}

// A participant is one person's part in a thread.
type participant struct {
	name      corpus.Name
	sides     side // by their reactions to the opening post
	voted     bool
	rushed    bool // the vote came within the window
	written   bool // they voted by a me-too, or by filing a duplicate
	meToo     bool
	votedAt   corpus.Time // zero if untimed
	sidedAt   corpus.Time // likewise
	opposedAt corpus.Time // their 👎, which withdraws what they wrote before it
	wroteAt   corpus.Time // last; set by the queue alone
}

// A poll gathers one thread's participants, and is reused from thread to thread.
type poll struct {
	people []participant
	index  scratch.Map[uint32, int32] // one more than the place in people
	// counted are the reactions that are known only as a count.
	counted      Sides
	countedVotes int
	upvotes      int // the most that one of its threads has, without its author's
	partial      bool
	masked       bool // some of its reactors cannot be matched with its writers
}

func (p *poll) participant(name corpus.Name) *participant {
	i := p.index.At(name.Key())
	if *i == 0 || name == corpus.Ghost {
		p.people = append(p.people, participant{name: name})
		*i = int32(len(p.people))
	}
	return &p.people[*i-1]
}

// take reads the votes of a thread and its duplicates, given by their opening posts.
func (p *poll) take(thread Place, duplicates []Place) {
	size := len(thread.Message.Reactions) + len(thread.Thread.Messages)
	for _, d := range duplicates {
		size += len(d.Message.Reactions) + len(d.Thread.Messages)
	}
	*p = poll{people: slices.Grow(p.people[:0], size), index: p.index}
	p.index.Reset(size)
	p.read(thread, thread)
	for _, d := range duplicates {
		p.read(d, thread)
	}
	if p.masked {
		p.keepLargerPart()
	}
}

// keepLargerPart counts the votes by reaction or those by writing, whichever are more.
// Where the two cannot be matched, their sum could count one person twice.
func (p *poll) keepLargerPart() {
	var reacted, wrote int
	for _, person := range p.people {
		wrote += oneIf(person.voted && person.written)
		reacted += oneIf(person.voted && !person.written)
	}
	for i := range p.people {
		if person := &p.people[i]; person.voted && person.written == (wrote <= reacted) {
			person.voted, person.votedAt = false, 0
			person.sides &^= sideFor
		}
	}
	p.partial = p.partial || min(wrote, reacted) > 0
}

// read adds what was cast in one thread to the poll of target, which must be read first. From a
// duplicate it takes votes alone, since a 👎 there may only mean that it is one.
func (p *poll) read(from, target Place) {
	opening, window := from.Message, from.rules().Window
	counts := func(person corpus.Name, at corpus.Time) bool {
		return at <= target.Room.AsOf && !corpus.SamePerson(person, target.Message.User)
	}
	p.readReactions(from, from.Thread == target.Thread, counts)
	for i := range from.Thread.Messages {
		m := &from.Thread.Messages[i]
		meToo := from.at(m).MeToo() && !from.at(m).byOpener()
		if m.Bot || (!meToo && m != opening) || m == target.Message || !counts(m.User, m.At) {
			continue
		}
		rushed := m.At <= opening.At.Add(window)
		if m == opening {
			// To file a duplicate is no part of that duplicate's rush, though it may be of the target's.
			rushed = target.Message.At <= m.At && m.At <= target.Message.At.Add(window)
		}
		if person := p.participant(m.User); m.At > person.opposedAt {
			person.written, person.meToo = true, person.meToo || meToo
			person.vote(m.At, rushed)
		}
	}
	// GitHub upvotes a new discussion in its author's name.
	p.upvotes = max(p.upvotes, from.Thread.Upvotes-1)
	p.masked = p.masked || from.Room.masked
	p.partial = p.partial || from.Thread.Incomplete || opening.Incomplete || from.Room.inGaps(opening.At, from.Room.AsOf)
}

func (p *poll) readReactions(from Place, isTarget bool, counts func(corpus.Name, corpus.Time) bool) {
	rules, opening := from.rules(), from.Message
	read := func(emoji corpus.Name) (s side, vote bool) {
		if isTarget {
			s = from.stanceSide(emoji)
		}
		return s, slices.Contains(rules.voteEmoji, emoji)
	}
	for i := range opening.Reactions {
		r := &opening.Reactions[i]
		s, vote := read(r.Emoji)
		if (s == 0 && !vote) || !r.Standing() || !opening.FromAudience(r) || !counts(r.User, r.At) {
			continue
		}
		person := p.participant(r.User)
		person.sides |= s
		person.sidedAt = earliest(person.sidedAt, r.At)
		if vote {
			person.vote(r.At, r.At <= opening.At.Add(rules.Window))
		} else if sideOf(r.Emoji) == sideAgainst {
			person.opposedAt = cmp.Or(r.At, from.Room.AsOf) // one with no time is known to stand now
		}
	}
	mostCounted := 0 // one person may have used every voting emoji
	for _, c := range opening.Unattributed {
		if s, vote := read(c.Emoji); vote {
			mostCounted = max(mostCounted, c.N)
		} else {
			p.counted.add(s, c.N)
		}
	}
	p.counted.For += mostCounted
	p.countedVotes += mostCounted
}

func (p *participant) vote(at corpus.Time, rushed bool) {
	p.voted = true
	if at != 0 && (p.votedAt == 0 || at < p.votedAt) {
		p.votedAt, p.rushed = at, rushed
	}
}

// side counts any vote as for, unless a reaction says otherwise.
func (p *participant) side() (side, corpus.Time) {
	if p.sides&sideAgainst == 0 && p.voted {
		return sideFor, earliest(p.sidedAt, p.votedAt)
	}
	return p.sides, p.sidedAt
}

// knownVotes counts all but upvotes.
func (p *poll) knownVotes() int {
	votes := p.countedVotes
	for i := range p.people {
		votes += oneIf(p.people[i].voted)
	}
	return votes
}

// otherUpvotes returns how many upvotes must be from people who cast no other vote. GitHub
// does not say who upvoted, so every known voter is taken to be among them.
func (p *poll) otherUpvotes() int {
	if p.upvotes == 0 {
		return 0
	}
	return max(p.upvotes-p.knownVotes(), 0)
}

// want sums up the votes, or returns nil if there are none.
func (p *poll) want(thread Place, duplicates []Place) *Want {
	known, upvotes := p.knownVotes(), p.otherUpvotes()
	if known+upvotes == 0 {
		return nil
	}
	w := &Want{
		Place: thread, Votes: known + upvotes, Upvotes: upvotes, Against: p.counted.Against, Duplicates: duplicates, Partial: p.partial,
		Times: make([]corpus.Time, 0, known-p.countedVotes),
	}
	for i := range p.people {
		person := &p.people[i]
		w.Against += oneIf(person.sides == sideAgainst)
		w.MeToos += oneIf(person.meToo)
		if person.votedAt != 0 {
			w.addTimed(person.votedAt, person.rushed)
		}
	}
	slices.Sort(w.Times)
	asOf := thread.Room.AsOf
	w.Recent = w.Between(thread.Room.periodStart(), asOf)
	if thread.Thread.Closed() {
		w.SinceClosing = w.Between(sinceClosing(thread), asOf)
	}
	return w
}

// voteWeight returns what a vote adds to momentum at the as-of time.
func (r *Room) voteWeight(at corpus.Time, rushed bool) float64 {
	t := &r.rules.Thresholds
	weight := math.Exp2(-r.AsOf.Since(at) / (float64(t.HalfLifeDays) * day.Seconds()))
	if rushed {
		weight *= t.RushWeight
	}
	return weight
}

func (w *Want) addTimed(at corpus.Time, rushed bool) {
	weight := w.Room.voteWeight(at, rushed)
	w.Momentum += weight
	for j := 0; j < backtestCuts && at <= w.Room.backtestCut(j); j++ {
		w.momentumAt[j] += weight
	}
	w.Times = append(w.Times, at)
	w.Latest = max(w.Latest, at)
}

// side returns when each person on one side alone took it, and how many more have no time.
func (p *poll) side(which side) (times []corpus.Time, untimed int) {
	n := 0
	for i := range p.people {
		taken, _ := p.people[i].side()
		n += oneIf(taken == which)
	}
	times = slices.Grow(times, n)
	for i := range p.people {
		if taken, at := p.people[i].side(); taken == which && at != 0 {
			times = append(times, at)
		}
	}
	slices.Sort(times)
	return times, n - len(times)
}
