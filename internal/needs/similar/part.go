package similar

import (
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
)

// within returns what concerns a part of the findings. Its threads are not compared anew: a
// word's rarity is the whole project's, and the original of a thread may lie outside the part.
func (whole *Needs) within(part *classify.Findings) *Needs {
	n := &Needs{position: map[*corpus.Thread]int32{}}
	for _, thread := range whole.Threads {
		if thread.part = part; part.Adopt(&thread.Place) {
			n.position[thread.Thread] = int32(len(n.Threads))
			n.Threads = append(n.Threads, thread)
		}
	}
	for _, r := range whole.Repeats {
		if part.Adopt(&r.Place) {
			r.adopt(part)
			n.Repeats = append(n.Repeats, r)
		}
	}
	for _, original := range whole.Groups {
		g := new(*original)
		if !part.Adopt(&g.Place) {
			continue
		}
		g.Others, g.Links, g.Joined = slices.Clone(g.Others), slices.Clone(g.Links), new(*g.Joined)
		for i := range g.Others {
			part.Adopt(&g.Others[i])
		}
		for i := range g.Links {
			g.Links[i].adopt(part)
		}
		if part.Adopt(&g.Joined.Place); g.Rank > 0 {
			g.Rank = part.Rank(g.Joined)
		}
		n.Groups = append(n.Groups, g)
	}
	return n
}

func (l *Link) adopt(part *classify.Findings) {
	part.Adopt(&l.Newer)
	part.Adopt(&l.Older)
	part.Adopt(&l.Called)
}
