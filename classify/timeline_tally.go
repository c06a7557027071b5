package classify

import (
	"slices"
	"sort"

	"github.com/reactions/reactions/corpus"
)

// An eraTally is what happened in one era, thread by thread.
type eraTally struct {
	Era
	messages, reactions flow
	dialect             Dialect
	usage               map[corpus.Name]Usage
	delays              []float64 // of the arrivals within the window, in the order of their threads
	threadEnds          []int     // where each thread's delays end

	emoji   map[corpus.Name]int // of the thread being read
	touched bool                // by that thread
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

func (e *eraTally) addReactions(emoji corpus.Name, at corpus.Time, n int) {
	e.reactions.add(&e.Era, at, n)
	e.emoji[emoji] += n
}

func (e *eraTally) endThread() {
	e.messages.endThread()
	e.reactions.endThread()
	if len(e.emoji) > 0 {
		e.dialect.addThread(e.emoji, e.usage)
		clear(e.emoji)
	}
	if last := len(e.threadEnds) - 1; len(e.delays) > 0 && (last < 0 || e.threadEnds[last] < len(e.delays)) {
		e.threadEnds = append(e.threadEnds, len(e.delays))
	}
	e.touched = false
}

// An eraCounter deals a room's messages and reactions to its eras.
type eraCounter struct {
	room    *Room
	tallies []eraTally
	touched []*eraTally // by the thread being read
	people  personMap
}

func (r *Room) tallyEras(eras []Era) []eraTally {
	c := eraCounter{room: r, tallies: make([]eraTally, len(eras))}
	for i, era := range eras {
		weeks := int(era.End.Since(era.Start)/week.Seconds()) + 1
		c.tallies[i] = eraTally{
			Era: era, messages: flow{weeks: make([]int, weeks)}, reactions: flow{weeks: make([]int, weeks)},
			usage: map[corpus.Name]Usage{}, emoji: map[corpus.Name]int{},
		}
	}
	counted := r
	if r.past.ownHidden.get(r.hidesOwnReactions) {
		counted = r.whole
	}
	for i := range r.Threads {
		for j := range r.Threads[i].Messages {
			c.addMessage(&r.Threads[i].Messages[j], counted.Threads[i].Messages[j].Reactions)
		}
		for _, e := range c.touched {
			e.endThread()
		}
		c.touched = c.touched[:0]
	}
	for i := range c.tallies {
		c.tallies[i].dialect = c.tallies[i].dialect.with(c.tallies[i].usage)
	}
	return c.tallies
}

func (c *eraCounter) eraAt(t corpus.Time) *eraTally {
	e := &c.tallies[sort.Search(len(c.tallies)-1, func(i int) bool { return t < c.tallies[i].End })]
	if !e.touched {
		e.touched = true
		c.touched = append(c.touched, e)
	}
	return e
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
