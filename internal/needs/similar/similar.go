// Package similar finds the threads that ask for the same thing under other titles: each thread's
// nearest ones, the new threads that repeat an older one, and groups that are probably one need.
// It needs no model or server, and changes no figure.
package similar

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// Needs is what the package found. Its places are opening posts.
type Needs struct {
	Threads []Nearest // every issue and discussion, by owner and then by age
	Repeats []Repeat  // the newest first
	Groups  []*Group  // the suggested and the confirmed, the most wanted first

	position map[*corpus.Thread]int32 // in Threads
}

// Nearest is a thread, with those that are most like it.
type Nearest struct {
	classify.Place
	among   []classify.Place   // its owner's threads
	number  int32              // among those
	matches func() [][]match   // of each of those
	part    *classify.Findings // that has its own copies of some of them, if any
}

// A Match is a thread that is like another.
type Match struct {
	classify.Place
	Likeness float64 // of their words alone, from 0 to 1
	// Score orders the matches, from 0 to 1. It is the likeness, weighed by the chance that this thread is the original.
	Score float64
}

// Matches returns up to five, the best first.
func (n Nearest) Matches() []Match {
	found := n.matches()[n.number]
	matches := make([]Match, len(found))
	for i, m := range found {
		matches[i] = Match{n.among[m.other], rounded(m.likeness), rounded(m.score)}
		if n.part != nil {
			n.part.Adopt(&matches[i].Place)
		}
	}
	return matches
}

// rounded keeps the digits that mean something, since weights are held in a byte.
func rounded(x float32) float64 { return math.Round(float64(x)*1e4) / 1e4 }

// Of returns the needs in some findings. It works them out on the first call.
func Of(f *classify.Findings) *Needs { return derived.Of(f) }

var derived *classify.Derived[*Needs]

func init() { derived = classify.Derive(find) } // a part's needs come from the whole's, so the two refer to each other

// MatchAll finds every thread's matches now, and not when the first is asked for. That frees the words of all threads.
func (n *Needs) MatchAll() {
	for _, thread := range n.Threads {
		thread.matches()
	}
}

// To returns the matches of a thread that share enough with it to be worth a reader's time.
func (n *Needs) To(t *corpus.Thread) []Match {
	const faint = 0.05
	i, compared := n.position[t]
	if !compared {
		return nil
	}
	return slices.DeleteFunc(n.Threads[i].Matches(), func(m Match) bool { return m.Likeness < faint })
}

func find(f *classify.Findings) *Needs {
	if f.Whole() != nil {
		return Of(f.Whole()).within(f)
	}
	n := &Needs{position: map[*corpus.Thread]int32{}}
	apart := newKeptApart(f.Named(f.Options.Apart))
	for _, threads := range byOwner(f) {
		s := newSpace(threads)
		s.prepareSearch()
		nearest := s.addNearest(make([][]match, len(threads)), isOpenRequest)
		// Most threads are closed, and only a site or the table of matches asks for theirs.
		all := sync.OnceValue(func() [][]match { return s.addNearest(nearest, func(classify.Place) bool { return true }) })
		n.Threads = slices.Grow(n.Threads, len(threads))
		for i, p := range threads {
			n.position[p.Thread] = int32(len(n.Threads))
			n.Threads = append(n.Threads, Nearest{Place: p, among: threads, number: int32(i), matches: all})
		}
		links := s.links(nearest, apart)
		n.Repeats = append(n.Repeats, s.repeats(links)...)
		n.Groups = append(n.Groups, s.groups(links, apart)...)
	}
	slices.SortStableFunc(n.Repeats, func(a, b Repeat) int { return cmp.Compare(b.Message.At, a.Message.At) })
	n.Groups = rank(f, n.Groups)
	return n
}

// byOwner returns the issues and discussions of each owner, the oldest first.
func byOwner(f *classify.Findings) (owners [][]classify.Place) {
	position := map[string]int{}
	for _, room := range f.Rooms {
		owner, _, _ := strings.Cut(strings.ToLower(room.ID), "/")
		if _, known := position[owner]; !known {
			position[owner] = len(owners)
			owners = append(owners, nil)
		}
		for i := range room.Threads {
			t := &room.Threads[i]
			if (t.Kind == corpus.Issue || t.Kind == corpus.Discussion) && len(t.Messages) > 0 && t.Messages[0].Root {
				owners[position[owner]] = append(owners[position[owner]], classify.Place{Room: room, Thread: t, Message: &t.Messages[0]})
			}
		}
	}
	for _, threads := range owners {
		slices.SortStableFunc(threads, func(a, b classify.Place) int { return cmp.Compare(a.Message.At, b.Message.At) })
	}
	return slices.DeleteFunc(owners, func(threads []classify.Place) bool { return len(threads) == 0 })
}
