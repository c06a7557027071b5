package classify

import (
	"slices"
	"sort"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// An eraTally is what happened in one era, thread by thread.
type eraTally struct {
	Era
	messages, reactions flow
	dialect             Dialect
	delays              []float64 // of the arrivals within the window, in the order of their threads
	threadEnds          []int     // where each thread's delays end
	sortedDelays        []float64

	emoji   emojiTally
	year    *eraTally // that a quarter is part of
	touched bool      // by the thread being read
}

// A flow counts events, and how they cluster.
type flow struct {
	count, threads int
	sumSquares     float64 // Σ n², where a thread has n
	weeks          []int   // from the era's start
	inThread       int
}

func (f *flow) add(era *Era, at corpus.Time, n int) {
	f.inThread += n
	f.weeks[min(max(int(at.Since(era.Start)/week.Seconds()), 0), len(f.weeks)-1)] += n
}

func (f *flow) endThread() {
	f.count += f.inThread
	f.threads += oneIf(f.inThread > 0)
	f.sumSquares += float64(f.inThread) * float64(f.inThread)
	f.inThread = 0
}

// addReactions counts them in a quarter. A year counts its weeks from its own start, so it takes no sum of those.
func (e *eraTally) addReactions(emoji corpus.Name, at corpus.Time, n int) {
	e.reactions.add(&e.Era, at, n)
	e.year.reactions.add(&e.year.Era, at, n)
	e.emoji.add(emoji, n)
}

// handToYear passes on what a quarter has of the thread being read. Intervals rest on each thread's own count in
// an era, so a year is added up thread by thread, and not from its quarters' totals.
func (e *eraTally) handToYear() {
	for _, i := range e.emoji.used {
		e.year.emoji.add(e.emoji.sums.Emoji[i].Emoji, e.emoji.inThread[i])
	}
	e.year.delays = append(e.year.delays, e.delays[e.threadStart():]...)
}

func (e *eraTally) threadStart() int {
	if len(e.threadEnds) == 0 {
		return 0
	}
	return e.threadEnds[len(e.threadEnds)-1]
}

// endThread may be called twice for one thread.
func (e *eraTally) endThread() {
	e.messages.endThread()
	e.reactions.endThread()
	e.emoji.endThread()
	if e.threadStart() < len(e.delays) {
		e.threadEnds = append(e.threadEnds, len(e.delays))
	}
	e.touched = false
}

// An eraCounter deals a room's messages and reactions to its quarters.
type eraCounter struct {
	room     *Room
	quarters []eraTally
	latest   *eraTally   // that anything was dealt to
	touched  []*eraTally // by the thread being read
	people   personMap
}

func newTallies(eras []Era) []eraTally {
	tallies := make([]eraTally, len(eras))
	for i, era := range eras {
		weeks := int(era.End.Since(era.Start)/week.Seconds()) + 1
		tallies[i] = eraTally{Era: era, messages: flow{weeks: make([]int, weeks)}, reactions: flow{weeks: make([]int, weeks)}}
	}
	return tallies
}

// tallyEras reads the room once for both.
func (r *Room) tallyEras() (quarters, years []eraTally) {
	quarters, years = newTallies(r.eras(1)), newTallies(r.eras(4))
	for i := range quarters {
		quarters[i].year = &years[(quarterOf(r.WholeFrom())%4+i)/4]
	}
	c := eraCounter{room: r, quarters: quarters, latest: &quarters[0]}
	counted := r
	if r.past.ownHidden.get(r.hidesOwnReactions) {
		counted = r.whole
	}
	for i := range r.Threads {
		for j := range r.Threads[i].Messages {
			c.addMessage(&r.Threads[i].Messages[j], counted.Threads[i].Messages[j].Reactions)
		}
		c.endThread()
	}
	parallel.Chunks(quarters, 1, func(i int, _ []eraTally) {
		quarters[i].dialect, quarters[i].sortedDelays = quarters[i].emoji.dialect(), slices.Clone(quarters[i].delays)
		slices.Sort(quarters[i].sortedDelays)
	})
	for i := range quarters {
		year := quarters[i].year
		year.Untimed += quarters[i].Untimed
		year.sortedDelays = mergeSorted(year.sortedDelays, quarters[i].sortedDelays)
	}
	for i := range years {
		years[i].dialect = years[i].emoji.dialect()
	}
	return quarters, years
}

// mergeSorted adds b to a, from their ends.
func mergeSorted(a, b []float64) []float64 {
	all := slices.Grow(a, len(b))[:len(a)+len(b)]
	for i, j := len(a), len(b); j > 0; {
		if i > 0 && all[i-1] > b[j-1] {
			i--
			all[i+j] = all[i]
		} else {
			j--
			all[i+j] = b[j]
		}
	}
	return all
}

func (c *eraCounter) endThread() {
	for _, quarter := range c.touched {
		quarter.handToYear()
	}
	for _, quarter := range c.touched {
		quarter.endThread()
		quarter.year.endThread()
	}
	c.touched = c.touched[:0]
}

func (c *eraCounter) eraAt(t corpus.Time) *eraTally {
	if t < c.latest.Start || t >= c.latest.End {
		c.latest = &c.quarters[sort.Search(len(c.quarters)-1, func(i int) bool { return t < c.quarters[i].End })]
	}
	if !c.latest.touched {
		c.latest.touched = true
		c.touched = append(c.touched, c.latest)
	}
	return c.latest
}

func (c *eraCounter) addMessage(m *corpus.Message, reactions []corpus.Reaction) {
	if m.At == 0 {
		return
	}
	holds := c.room.Whole.Holds
	for i := range reactions {
		if r := &reactions[i]; r.Standing() && r.Timed() && holds(r.At) {
			c.eraAt(r.At).addReactions(r.Emoji, r.At, 1)
		}
	}
	if !holds(m.At) {
		return
	}
	posted := c.eraAt(m.At)
	posted.messages.add(&posted.Era, m.At, 1)
	posted.year.messages.add(&posted.year.Era, m.At, 1)
	for i := len(reactions) - 1; i >= 0 && !reactions[i].Timed(); i-- { // the untimed sort last
		if r := &reactions[i]; r.Standing() {
			posted.addReactions(r.Emoji, m.At, 1)
			posted.Untimed++
		}
	}
	for _, count := range m.Unattributed {
		posted.addReactions(count.Emoji, m.At, count.N)
		posted.Untimed += count.N
	}
	// A message whose window is still open has had only its quick arrivals.
	if window := c.room.Pace.Window(); c.room.AsOf.Since(m.At) >= window {
		before := len(posted.delays)
		posted.delays = c.room.appendDelays(posted.delays, m, &c.people)
		inWindow := slices.DeleteFunc(posted.delays[before:], func(delay float64) bool { return delay > window })
		posted.delays = posted.delays[:before+len(inWindow)]
	}
}
