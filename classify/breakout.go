package classify

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/corpus"
)

const (
	breakoutAge      = 3 * day
	breakoutLookback = 365 * day
)

// A Breakout is a thread that, while young, drew more people to its opening
// post than nearly any other of its room had.
type Breakout struct {
	Place
	Age     float64     // seconds: 3 days, or its age if that is less
	People  int         // with any reaction by that age
	Sides   Sides       // among them
	Reached corpus.Time // when the last of them came
	Peers   int         // threads opened in the year before it
	Matched int         // of those, how many had as many people at that age
}

func compareBreakouts(a, b *Breakout) int {
	return cmp.Or(cmp.Compare(b.Message.At, a.Message.At), compareThreadIDs(a.Place, b.Place))
}

// A contender is a thread in the comparison.
type contender struct {
	Place
	people int  // at the age that the sweep has reached
	unsure bool // it may have had more, so it is a peer only of the threads that it is seen to match
}

// A peerCount holds the contenders of one year by their number of people.
type peerCount struct {
	total        int
	sure, unsure []int
}

func (c *peerCount) add(peer *contender, weight int) {
	for len(c.sure) <= peer.people {
		c.sure = append(c.sure, 0)
		c.unsure = append(c.unsure, 0)
	}
	c.total += weight
	if peer.unsure {
		c.unsure[peer.people] += weight
	} else {
		c.sure[peer.people] += weight
	}
}

// compare takes as many steps as there are people, so that a room takes as many as it has reactions.
func (c *peerCount) compare(people int) (peers, matched int) {
	peers = c.total
	matched = c.total
	for fewer := range min(people, len(c.sure)) {
		peers -= c.unsure[fewer]
		matched -= c.unsure[fewer] + c.sure[fewer]
	}
	return peers, matched
}

// findBreakouts sweeps from the newest thread to the oldest. On the way the age
// of comparison only grows, so each arrival is counted once.
func findBreakouts(room *Room) (breakouts []*Breakout) {
	t := &room.rules.Thresholds
	if float64(len(room.Threads))*t.BreakoutShare < 1 {
		return nil
	}
	all, ages := contenders(room)
	var people personMap
	arrivals := sortArrivals(all, ages, t.BreakoutPeople, &people)
	var year peerCount
	var from, to, reached int // the peers are all[from:to], and arrivals[:reached] are counted
	for i := range all {
		c := &all[i]
		for ; to < len(all) && all[to].Message.At >= c.Message.At.Add(-breakoutLookback); to++ {
			year.add(&all[to], 1)
		}
		for ; from < to && all[from].Message.At >= c.Message.At; from++ {
			year.add(&all[from], -1)
		}
		for ; reached < len(ages) && ages[reached] <= c.age(); reached++ {
			for _, j := range arrivals[reached] {
				inYear := oneIf(from <= int(j) && int(j) < to)
				year.add(&all[j], -inYear)
				all[j].people++
				year.add(&all[j], inYear)
			}
		}
		if c.people < t.BreakoutPeople || c.unsure || c.Thread.Incomplete || lacksTimes(c.Message) {
			continue
		}
		if peers, matched := year.compare(c.people); float64(matched+1)/float64(peers+1) <= t.BreakoutShare {
			b := &Breakout{Place: c.Place, Age: c.age().Since(0), Peers: peers, Matched: matched}
			b.People, b.Sides, b.Reached = c.audience(c.Message.At+c.age(), &people)
			breakouts = append(breakouts, b)
		}
	}
	return breakouts
}

// age returns the age at which the thread is compared, as a difference of times.
func (c *contender) age() corpus.Time {
	return min(c.Room.AsOf, c.Message.At.Add(breakoutAge)) - c.Message.At
}

// contenders returns the room's threads, the newest first, and the ages at which any may be compared.
func contenders(room *Room) (all []contender, ages []corpus.Time) {
	all = make([]contender, 0, len(room.Threads))
	for p := range room.openings {
		if p.Thread.Kind != corpus.Release {
			horizon := min(room.AsOf.Since(p.Message.At), breakoutAge.Seconds())
			hidden := room.gaps.share(p.Message.At, horizon, room.Pace) > room.rules.Thresholds.MaxDarkShare
			all = append(all, contender{Place: p, unsure: p.Message.Incomplete || hidden})
		}
	}
	slices.Reverse(all)
	for i := range all {
		if len(all[i].Message.Reactions) >= room.rules.Thresholds.BreakoutPeople {
			ages = append(ages, all[i].age())
		}
	}
	return all, slices.Compact(ages)
}

// sortArrivals returns, for each age, the contender of every person who came since the age
// before. Those with no time count from the start, since they may have come then.
func sortArrivals(all []contender, ages []corpus.Time, least int, people *personMap) [][]int32 {
	arrivals := make([][]int32, len(ages))
	for i := range all {
		m := all[i].Message
		for _, c := range m.Unattributed {
			all[i].people += min(c.N, maxCounted)
		}
		if len(m.Reactions)+all[i].people < least {
			continue // it can match nothing
		}
		people.Reset(len(m.Reactions))
		var sides Sides
		for j := range m.Reactions {
			r := &m.Reactions[j]
			first, _ := slices.BinarySearch(ages, r.At-m.At)
			if first < len(ages) && r.Standing() && m.FromAudience(r) && sides.count(people, r.User, 0) {
				arrivals[first] = append(arrivals[first], int32(i))
			}
		}
	}
	return arrivals
}

// maxCounted keeps a wild count in a file from sizing a list.
const maxCounted = 100_000
