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

var surgeSpans = [...]time.Duration{7 * day, 28 * day}

// A Surge is an episode in which an old thread gained people much faster than
// it used to. Its Message is the opening post.
type Surge struct {
	Place
	Began       corpus.Time // the first newcomer behind its first alarm
	First, Last corpus.Time // alarms
	Newcomers   int         // from Began to Last
	Sides       Sides       // on the opening post, in that time: a reaction to a reply is about that reply

	// The figures of its strongest alarm.
	People     int     // newcomers within the span
	Span       float64 // seconds: 7 or 28 days
	Before     int     // newcomers in the time before that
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

// A newcomerFinder is reused from thread to thread.
type newcomerFinder struct {
	firsts []firstReaction
	index  scratch.Map[uint32, int32] // one more than the place in firsts
}

// find returns, in order, the first reactions in a thread that came after their message's
// window. The result lasts until the next call.
func (f *newcomerFinder) find(thread Place) []firstReaction {
	window, reactions, anyLate := thread.rules().Window, 0, false
	for i := range thread.Thread.Messages {
		m := &thread.Thread.Messages[i]
		reactions += len(m.Reactions)
		anyLate = anyLate || lastTimed(m) > m.At.Add(window)
	}
	if !anyLate {
		return nil
	}
	f.firsts = f.firsts[:0]
	f.index.Reset(reactions)
	for i := range thread.Thread.Messages {
		f.read(thread.at(&thread.Thread.Messages[i]), thread.Message.User, window)
	}
	f.firsts = slices.DeleteFunc(f.firsts, func(d firstReaction) bool { return !d.late })
	slices.SortFunc(f.firsts, func(a, b firstReaction) int { return cmp.Compare(a.at, b.at) })
	return f.firsts
}

func (f *newcomerFinder) read(p Place, threadAuthor corpus.Name, window time.Duration) {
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

// findSurges takes the times of a thread's newcomers.
func findSurges(thread Place, times []corpus.Time) []*Surge {
	// A reaction that is missing or has no time could have filled the quiet that makes a surge.
	if len(times) < thread.rules().Thresholds.SurgePeople || !fullyTimed(thread.Thread) {
		return nil
	}
	return findEpisodes(thread, times)
}

// findEpisodes tests the sorted times at which people first came to a thread.
func findEpisodes(thread Place, times []corpus.Time) (surges []*Surge) {
	for i := thread.rules().Thresholds.SurgePeople - 1; i < len(times); i++ {
		for _, span := range surgeSpans {
			alarm, raised := testSurge(thread, times, times[i], span)
			if !raised {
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
		s.Newcomers = countBetween(times, s.Began-1, s.Last)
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

// testSurge compares the span up to a newcomer's time with the thread's past.
func testSurge(thread Place, times []corpus.Time, at corpus.Time, span time.Duration) (alarm Surge, raised bool) {
	rules := thread.rules()
	start := at.Add(-span)
	pastStart := max(start.Add(-surgeLongestPast), thread.Message.At.Add(rules.Window))
	if start < pastStart.Add(surgeShortestPast) {
		return alarm, false
	}
	s, past := span.Seconds(), start.Since(pastStart)
	n, y := countBetween(times, start, at), countBetween(times, pastStart, start)
	if t := &rules.Thresholds; n < t.SurgePeople || float64(n)*past < t.SurgeRatio*float64(y)*s {
		return alarm, false
	}
	logP := stats.LogBinomialTail(n, n+y, s/(s+past))
	if logP >= math.Log(rules.Thresholds.SurgeChance) || thread.Room.inGaps(pastStart, start) {
		return alarm, false
	}
	return Surge{
		Place: thread, Began: times[countUpTo(times, start)], First: at, Last: at,
		People: n, Span: s, Before: y, BeforeSpan: past, P: math.Exp(logP), logP: logP,
	}, true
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
