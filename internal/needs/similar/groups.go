package similar

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/lists"
)

const largestGroup = 10

// A Group is threads that are one need, or probably are. Its place is the one that leads.
type Group struct {
	classify.Place
	Others    []classify.Place
	Confirmed bool   // by the settings, so that the findings already count it as one
	Links     []Link // why it is suggested
	// Joined is the demand for all of it, with each person counted once. Its figures are zero if nobody voted.
	Joined *classify.Want
	Rank   int // the place that it takes or would take among the wanted threads, or 0 if none
}

// Threads returns the leading thread, and then the others.
func (g *Group) Threads() []classify.Place { return append([]classify.Place{g.Place}, g.Others...) }

type cluster struct {
	members []int32
	links   []*link
}

// groups joins open threads along their links.
func (s *space) groups(links []*link, apart keptApart) (groups []*Group) {
	clusters := make([]*cluster, len(s.threads))
	links = lists.Filter(links, func(l *link) bool { return isOpenRequest(s.threads[l.pair[0]]) && isOpenRequest(s.threads[l.pair[1]]) })
	inCrowd := s.findCrowds(links)
	// A thread that only a person vouches for joins last, or its other words would keep the alike apart.
	isVouched := func(l *link) bool { return l.called.Message != nil }
	vouched := lists.Filter(links, isVouched)
	for _, l := range append(slices.DeleteFunc(links, isVouched), vouched...) {
		if !l.sure() && !inCrowd(l) {
			continue
		}
		for _, thread := range l.pair {
			clusters[thread] = cmp.Or(clusters[thread], &cluster{members: []int32{thread}})
		}
		if a, b := clusters[l.pair[0]], clusters[l.pair[1]]; a != b && s.mayJoin(a, b, l, apart) {
			a.members, a.links = append(a.members, b.members...), append(append(a.links, b.links...), l)
			for _, thread := range b.members {
				clusters[thread] = a
			}
		}
	}
	for thread, c := range clusters {
		if c != nil && len(c.members) > 1 && int(c.members[0]) == thread {
			groups = append(groups, s.newGroup(c))
		}
	}
	return groups
}

// findCrowds returns a test of whether two more threads are linked to both ends of a link.
// Titles alone do not make a crowd, since they gather by subject.
func (s *space) findCrowds(links []*link) func(*link) bool {
	linked, neighbours := map[pair]bool{}, map[int32][]int32{}
	for _, l := range links {
		linked[l.pair] = true
		neighbours[l.pair[1]] = append(neighbours[l.pair[1]], l.pair[0])
		neighbours[l.pair[0]] = append(neighbours[l.pair[0]], l.pair[1])
	}
	return func(l *link) bool {
		shared := lists.Count(lists.Head(neighbours[l.pair[1]], 2*largestGroup), func(third int32) bool {
			return linked[pairOf(third, l.pair[0])]
		})
		return shared >= 2 && !s.eitherIsTitleOnly(l.pair)
	}
}

// mayJoin keeps a chain of weak links from making a group. Unless a person vouches for the link,
// every thread on one side must be somewhat like every thread on the other.
func (s *space) mayJoin(a, b *cluster, l *link, apart keptApart) bool {
	if len(a.members)+len(b.members) > largestGroup {
		return false
	}
	var p probe
	for _, one := range a.members {
		p.load(s.vectors[one])
		for _, other := range b.members {
			unlike := l.called.Message == nil && s.strength(p.likeness(s.vectors[other]), pairOf(one, other)) < chainShare
			if unlike || apart.has(s.threads[one], s.threads[other]) {
				return false
			}
		}
	}
	return true
}

// newGroup lets the thread with the most votes lead, and the oldest of equals.
func (s *space) newGroup(c *cluster) *Group {
	threads := lists.Map(slices.Sorted(slices.Values(c.members)), func(thread int32) classify.Place { return s.threads[thread] })
	votes := func(p classify.Place) int { return cmp.Or(p.Want(), &classify.Want{}).Votes }
	slices.SortStableFunc(threads, func(a, b classify.Place) int { return votes(b) - votes(a) })
	return &Group{Place: threads[0], Others: threads[1:], Links: lists.Map(c.links, s.explain), Joined: threads[0].IfJoined(threads[1:])}
}

// rank adds the confirmed groups to the suggested, and puts all in the order of the planning table.
func rank(f *classify.Findings, groups []*Group) []*Group {
	confirmed := map[classify.Place]*Group{}
	for _, threads := range f.Named(f.Options.Same) {
		lead := holderOf(threads[0])
		if confirmed[lead] == nil {
			confirmed[lead] = &Group{Place: lead, Confirmed: true, Joined: lead.Want()}
			groups = append(groups, confirmed[lead])
		}
		g := confirmed[lead]
		g.Others = append(g.Others, lists.Filter(threads, func(p classify.Place) bool { return !slices.Contains(g.Threads(), p) })...)
	}
	for _, g := range groups {
		if g.Joined != nil && isOpenRequest(g.Place) {
			g.Rank = f.Rank(g.Joined)
		}
		g.Joined = cmp.Or(g.Joined, &classify.Want{Place: g.Place})
	}
	slices.SortFunc(groups, func(a, b *Group) int {
		if f.ByVotes && a.Joined.Votes != b.Joined.Votes {
			return b.Joined.Votes - a.Joined.Votes
		}
		return cmp.Or(cmp.Compare(b.Joined.Momentum, a.Joined.Momentum), b.Joined.Votes-a.Joined.Votes,
			cmp.Compare(a.Thread.ID, b.Thread.ID), cmp.Compare(a.Others[0].Thread.ID, b.Others[0].Thread.ID))
	})
	return groups
}
