package classify

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/reactions/reactions/classify/stats"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/scratch"
)

const (
	surgeLongestPast  = 180 * day
	surgeShortestPast = 14 * day
	surgeEpisode      = 28 * day // an alarm this soon after the last joins its episode
)

// A Surge is an episode in which an old thread gained people much faster than
// it used to. Its Message is the opening post.
type Surge struct {
	Place
	Began       corpus.Time // the first latecomer behind its first alarm
	First, Last corpus.Time // alarms
	Latecomers  int         // from Began to Last
	Sides       Sides       // on the opening post, in that time: a reaction to a reply is about that reply

	// The figures of its strongest alarm.
	People     int     // latecomers within the span
	Span       float64 // seconds: 7 or 28 days
	Before     int     // latecomers in the time before that
	BeforeSpan float64 // that time, in seconds
	P          float64 // the chance of so uneven a division under steady interest

	// Leads are what happened just before it, one of each kind at most, in
	// order. They are places to look, and not causes.
	Leads []Event

	logP float64 // which still tells alarms apart where P is 0
}

func compareSurges(a, b *Surge) int {
	return cmp.Or(cmp.Compare(b.Last, a.Last), compareThreadIDs(a.Place, b.Place))
}

// A firstReaction is a person's first reaction in a thread.
type firstReaction struct {
	at   corpus.Time
	late bool // it came after its message's window
}

// A latecomerFinder is reused from thread to thread.
type latecomerFinder struct {
	firsts []firstReaction
	times  []corpus.Time
	index  scratch.Map[uint32, int32] // one more than the place in firsts
}

// find returns, in order, when people first reacted in a thread, if that was after their message's window.
// It may return none where there are fewer than least. The result lasts until the next call.
func (f *latecomerFinder) find(thread Place, least int) []corpus.Time {
	window, reactions, late := thread.rules().Window, 0, 0
	for i := range thread.Thread.Messages {
		m := &thread.Thread.Messages[i]
		reactions += len(m.Reactions)
		for j := len(m.Reactions) - 1; j >= 0 && (!m.Reactions[j].Timed() || m.Reactions[j].At > m.At.Add(window)); j-- {
			late += oneIf(m.Reactions[j].Timed())
		}
	}
	if late < least {
		return nil
	}
	f.firsts, f.times = slices.Grow(f.firsts[:0], reactions), slices.Grow(f.times[:0], late)
	f.index.Reset(reactions)
	for i := range thread.Thread.Messages {
		f.read(thread.at(&thread.Thread.Messages[i]), thread.Message.User, window)
	}
	for _, first := range f.firsts {
		if first.late {
			f.times = append(f.times, first.at)
		}
	}
	slices.Sort(f.times)
	return f.times
}

func (f *latecomerFinder) read(p Place, threadAuthor corpus.Name, window time.Duration) {
	m := p.Message
	for i := range m.Reactions {
		r := &m.Reactions[i]
		if !r.Standing() || !r.Timed() || !m.FromAudience(r) || corpus.SamePerson(r.User, threadAuthor) {
			continue
		}
		d := firstReaction{at: r.At, late: r.At > m.At.Add(window)}
		if known := f.index.At(r.User.Key()); *known == 0 || r.User == corpus.Ghost {
			f.firsts = append(f.firsts, d)
			*known = int32(len(f.firsts))
		} else if d.at < f.firsts[*known-1].at {
			f.firsts[*known-1] = d
		}
	}
}

// lastTimed returns the time of m's last timed reaction, standing or not.
func lastTimed(m *corpus.Message) corpus.Time {
	for i := len(m.Reactions) - 1; i >= 0; i-- {
		if m.Reactions[i].Timed() {
			return m.Reactions[i].At
		}
	}
	return 0
}

func findSurges(thread Place, duplicates []Place, latecomers *latecomerFinder) []*Surge {
	// A reaction that is missing or has no time could have filled the quiet that makes a surge.
	if !fullyTimed(thread.Thread) {
		return nil
	}
	surges := findEpisodes(thread, latecomers.find(thread, thread.rules().Thresholds.SurgePeople))
	if len(surges) > 0 {
		events := thread.events(duplicates)
		for _, s := range surges {
			s.findLeads(events, thread.Room.releases)
		}
	}
	return surges
}

// findEpisodes tests the sorted times at which people first came to a thread.
func findEpisodes(thread Place, times []corpus.Time) (surges []*Surge) {
	tests := [...]surgeTest{{span: 7 * day}, {span: 28 * day}}
	for i := thread.rules().Thresholds.SurgePeople - 1; i < len(times); i++ {
		for j := range tests {
			var alarm Surge
			if !tests[j].raises(&alarm, thread, times, times[i]) {
				continue
			}
			if len(surges) == 0 || alarm.Last > surges[len(surges)-1].Last.Add(surgeEpisode) {
				surges = append(surges, new(alarm))
			} else {
				surges[len(surges)-1].join(alarm)
			}
		}
	}
	for _, s := range surges {
		s.Latecomers = countBetween(times, s.Began-1, s.Last)
		s.Sides = thread.tally(s.Began-1, s.Last, new(personMap)).Sides
	}
	return surges
}

func fullyTimed(t *corpus.Thread) bool {
	for i := range t.Messages {
		if m := &t.Messages[i]; m.Incomplete || lacksTimes(m) {
			return false
		}
	}
	return !t.Incomplete
}

// A surgeTest slides a span over a thread's latecomers.
type surgeTest struct {
	span                  time.Duration
	pastStart, start, end cursor
}

// A cursor counts the sorted times up to a bound that only grows.
type cursor int

func (c *cursor) upTo(times []corpus.Time, bound corpus.Time) int {
	for int(*c) < len(times) && times[*c] <= bound {
		*c++
	}
	return int(*c)
}

// raises compares the span up to a latecomer's time with the thread's past, and fills in the alarm if there is one.
func (test *surgeTest) raises(alarm *Surge, thread Place, times []corpus.Time, at corpus.Time) bool {
	rules, span := thread.rules(), test.span
	start := at.Add(-span)
	pastStart := max(start.Add(-surgeLongestPast), thread.Message.At.Add(rules.Window))
	if start < pastStart.Add(surgeShortestPast) {
		return false
	}
	s, past := span.Seconds(), start.Since(pastStart)
	first := test.start.upTo(times, start)
	n, y := test.end.upTo(times, at)-first, first-test.pastStart.upTo(times, pastStart)
	if t := &rules.Thresholds; n < t.SurgePeople || float64(n)*past < t.SurgeRatio*float64(y)*s {
		return false
	}
	logP := stats.LogBinomialTail(n, n+y, s/(s+past))
	if logP >= math.Log(rules.Thresholds.SurgeChance) || thread.Room.inGaps(pastStart, start) {
		return false
	}
	*alarm = Surge{
		Place: thread, Began: times[first], First: at, Last: at,
		People: n, Span: s, Before: y, BeforeSpan: past, P: math.Exp(logP), logP: logP,
	}
	return true
}

// join adds a later alarm to the episode.
func (s *Surge) join(alarm Surge) {
	if alarm.logP < s.logP {
		alarm.Began = s.Began
		alarm.First = s.First
		*s = alarm
	}
	s.Last = alarm.Last
}

// findLeads picks, for each kind, the last event in the week before the surge
// began, or else the first between then and its first alarm. Each list is in order.
func (s *Surge) findLeads(lists ...[]Event) {
	var chosen []Event
	for _, events := range lists {
		for _, e := range eventsBetween(events, s.Began.Add(-week), s.First) {
			if i := slices.IndexFunc(chosen, func(c Event) bool { return c.Kind == e.Kind }); i < 0 {
				chosen = append(chosen, e)
			} else if e.At <= s.Began {
				chosen[i] = e
			}
		}
	}
	slices.SortStableFunc(chosen, compareEvents)
	s.Leads = chosen
}
