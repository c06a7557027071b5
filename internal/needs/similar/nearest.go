package similar

import (
	"math"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/parallel"
)

const (
	listed = 5

	holdersRead = 48 // of each feature: the threads in which it weighs most

	newerWeight  = 0.3  // of a thread that was opened later, and so cannot be the original
	closedWeight = 0.55 // of one that had been closed by then
	nearBonus    = 0.4  // for one opened at the same time; half of it at nearDays
	nearDays     = 30
	namedBonus   = 0.1 // in likeness, for one that the opening post names
)

// An effort bounds the work for one thread, however many threads there are.
type effort struct {
	features    int // that it keeps
	leading     int // of those, by which it looks for others and can be found
	read        int // holders of those in all, from the heaviest feature on
	shortlisted int // threads that are then compared in full
}

// effortFor gives up a few known duplicates in a hundred to keep the largest projects quick.
func effortFor(threads int) effort {
	if threads > 50000 {
		return effort{features: 100, leading: 40, read: 500, shortlisted: 20}
	}
	return effort{features: 200, leading: 64, read: 64 * holdersRead, shortlisted: 40}
}

type match struct {
	other           int32
	likeness, score float32
}

// holders lists, for each feature, the threads that lead with it, the heaviest last.
type holders struct {
	starts  []int32
	entries []entry
}

func (s *space) findHolders() holders {
	h := holders{starts: make([]int32, len(s.uses)+1)}
	for _, vector := range s.vectors {
		for _, e := range lists.Head(vector, s.effort.leading) {
			h.starts[e.id()]++
		}
	}
	for id := range s.uses {
		h.starts[id+1] += h.starts[id]
	}
	h.entries = make([]entry, h.starts[len(s.uses)])
	for thread, vector := range s.vectors {
		for _, e := range lists.Head(vector, s.effort.leading) {
			h.starts[e.id()]--
			h.entries[h.starts[e.id()]] = e - entry(e.id()) + entry(thread)
		}
	}
	for id := range s.uses {
		if all := h.entries[h.starts[id]:h.starts[id+1]]; len(all) > holdersRead {
			slices.Sort(all)
		}
	}
	return h
}

func (h holders) of(feature int32) []entry {
	end := h.starts[feature+1]
	return h.entries[max(h.starts[feature], end-holdersRead):end]
}

// prepareSearch must come before [space.nearestTo].
func (s *space) prepareSearch() {
	h, tallies := s.findHolders(), s.newTallies()
	s.finders.New = func() any { return &finder{space: s, holders: h, tallies: slices.Clone(tallies)} }
}

// nearestTo returns a thread's matches.
func (s *space) nearestTo(thread int32) []match {
	f := s.finders.Get().(*finder)
	defer s.finders.Put(f)
	return f.find(thread)
}

// addNearest fills in the matches, by thread, of the wanted threads that have none yet.
func (s *space) addNearest(nearest [][]match, wanted func(classify.Place) bool) [][]match {
	parallel.Chunks(nearest, chunkSize, func(chunk int, part [][]match) {
		for i := range part {
			if thread := chunk*chunkSize + i; part[i] == nil && wanted(s.threads[thread]) {
				part[i] = s.nearestTo(int32(thread))
			}
		}
	})
	return nearest
}

// A tally has a thread's dates beside its sum, since the search reads them together and at random.
type tally struct {
	sum            float32 // zero between searches
	opened, closed float32 // in days since the first thread
}

func (s *space) newTallies() []tally {
	days := func(at corpus.Time) float32 { return float32(at.Since(s.threads[0].Message.At) / 86400) }
	return lists.Map(s.threads, func(p classify.Place) tally {
		if p.Thread.ClosedAt == 0 {
			return tally{opened: days(p.Message.At), closed: math.MaxFloat32}
		}
		return tally{opened: days(p.Message.At), closed: days(p.Thread.ClosedAt)}
	})
}

// A finder matches thread after thread with the same memory.
type finder struct {
	*space
	holders   holders
	tallies   []tally // by thread
	touched   []int32
	shortlist []match
	probe     probe
}

func (f *finder) find(thread int32) []match {
	f.findShortlist(thread)
	named := f.namedInOpening(thread)
	for _, other := range named {
		if !slices.ContainsFunc(f.shortlist, func(m match) bool { return m.other == other }) {
			f.shortlist = append(f.shortlist, match{other: other})
		}
	}
	f.probe.load(f.vectors[thread])
	best := make([]match, 0, listed)
	for _, m := range f.shortlist {
		m.likeness = f.probe.likeness(f.vectors[m.other])
		m.score = m.likeness
		if slices.Contains(named, m.other) {
			m.score = min(m.score+namedBonus, 1)
		}
		m.score *= f.asOriginal(m.other, thread)
		best = keepBest(best, m, listed)
	}
	return best
}

// findShortlist estimates likeness from the leading features alone.
func (f *finder) findShortlist(thread int32) {
	f.touched, f.shortlist = f.touched[:0], f.shortlist[:0]
	read := 0
	for _, e := range lists.Head(f.vectors[thread], f.effort.leading) {
		weight, holders := e.weight(), f.holders.of(e.id())
		for _, holder := range holders {
			t := &f.tallies[holder.id()]
			if t.sum == 0 {
				f.touched = append(f.touched, holder.id())
			}
			t.sum += weight * holder.weight()
		}
		if read += len(holders); read >= f.effort.read {
			break
		}
	}
	for _, other := range f.touched {
		sum := f.tallies[other].sum
		f.tallies[other].sum = 0
		if other != thread && sum > 0 && (len(f.shortlist) < f.effort.shortlisted || sum >= f.shortlist[len(f.shortlist)-1].score) {
			f.shortlist = keepBest(f.shortlist, match{other: other, score: sum * f.asOriginal(other, thread)}, f.effort.shortlisted)
		}
	}
}

// keepBest adds m to a list of at most n, which has the highest score first and the older of equals.
func keepBest(best []match, m match, n int) []match {
	i := len(best)
	for i > 0 && (best[i-1].score < m.score || (best[i-1].score == m.score && best[i-1].other > m.other)) {
		i--
	}
	if i == n {
		return best
	}
	if len(best) < n {
		best = append(best, m)
	}
	copy(best[i+1:], best[i:])
	best[i] = m
	return best
}

// asOriginal weighs, from 0 to 1, how well the dates fit a thread's being the original of another.
func (f *finder) asOriginal(original, thread int32) float32 {
	o, opened := &f.tallies[original], f.tallies[thread].opened
	days, weight := opened-o.opened, float32(1/(1+nearBonus))
	if original > thread {
		days, weight = -days, weight*newerWeight
	} else if o.closed < opened {
		weight *= closedWeight
	}
	return weight * (1 + nearBonus*nearDays/(nearDays+days))
}
