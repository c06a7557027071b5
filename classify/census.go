package classify

import (
	"time"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/parallel"
)

// A census is what some threads add up to, before anything is judged.
type census struct {
	totals Totals
	first  corpus.Time
	weeks  [trendWeeks + 1]Week // by weeks ago; the last takes everything older, and the untimed
	emoji  emojiTally
	visits visitList
}

// count sets the room's totals, weeks and paced dialect. If asked, it also sets its hours.
func (r *Room) count(withHours bool) {
	withDialect := r.topics.has(OnDialects) && r.rules.Method == Paced
	parts := make([]census, max(chunksOf(r.Threads), 1))
	parallel.Chunks(r.Threads, threadChunk, func(chunk int, threads []corpus.Thread) {
		c, whole := &parts[chunk], r.whole.Threads[chunk*threadChunk:][:len(threads)]
		for i := range threads {
			c.addThread(r, &threads[i], &whole[i])
			if withDialect {
				c.emoji.addStanding(&whole[i])
			}
		}
		if withHours {
			c.visits = listVisits(threads)
		}
	})
	all := &parts[0]
	for i := 1; i < len(parts); i++ {
		all.add(&parts[i])
	}
	all.totals.Rooms, all.totals.IgnoredThreads = 1, r.Totals.IgnoredThreads
	r.Totals, r.First, r.Dialect = all.totals, all.first, all.emoji.dialect()
	if r.later == nil {
		r.Weeks = r.wholeWeeks(all.weeks[:])
	}
	if withHours {
		r.Visits = countVisits(parts)
		r.Hours = findHours(r.Visits)
	}
}

// addThread takes a thread as the findings show it, and as the totals count it.
func (c *census) addThread(r *Room, t, whole *corpus.Thread) {
	c.totals.Threads++
	c.totals.IncompleteThreads += oneIf(t.Incomplete)
	c.totals.LockedThreads += oneIf(t.Locked)
	c.totals.Messages += len(t.Messages)
	for i := range t.Messages {
		m, tally := &t.Messages[i], whole.Messages[i].Tally()
		c.totals.Reactions += tally.Timed + tally.Untimed
		c.totals.Timed += tally.Timed
		c.totals.Removed += tally.Removed
		c.first = earliest(c.first, m.At)
		c.weeks[r.weeksAgo(m.At)].Messages++
		for j := range m.Reactions {
			c.weeks[r.weeksAgo(m.Reactions[j].At)].Reactions += oneIf(m.Reactions[j].Standing())
		}
	}
}

func (c *census) add(other *census) {
	c.totals.add(other.totals)
	c.first = earliest(c.first, other.first)
	for ago, w := range other.weeks {
		c.weeks[ago].Messages += w.Messages
		c.weeks[ago].Reactions += w.Reactions
	}
	c.emoji.merge(&other.emoji)
}

// wholeWeeks takes weeks by how long ago they were, and returns those to show, in order.
func (r *Room) wholeWeeks(byAgo []Week) (weeks []Week) {
	for ago := min(r.weeksAgo(r.First), trendWeeks-1); ago >= 0 && r.Totals.Messages > 0; ago-- {
		w := byAgo[ago]
		if w.End = r.AsOf.Add(-time.Duration(ago) * week); ago == 0 || r.Whole.Holds(w.End.Add(-week)) {
			weeks = append(weeks, w)
		}
	}
	return weeks
}

// weeksAgo is 0 for the 7 days up to the as-of time, and at most trendWeeks.
func (r *Room) weeksAgo(t corpus.Time) int {
	return int(min(int64(r.AsOf-t)/week.Microseconds(), trendWeeks))
}
