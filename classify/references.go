package classify

import (
	"cmp"

	"github.com/reactions/reactions/classify/phrase"
	"github.com/reactions/reactions/corpus"
)

// referrers holds, for each thread, the opening posts of those that refer to it. The source's events say which
// do, and so do opening posts, for data that has no events. A thread that the findings lack may be private, and is never used.
var referrers = &Derived[map[*corpus.Thread][]Place]{func(f *Findings) map[*corpus.Thread][]Place {
	byID := map[string]Place{}
	for p := range f.trackerThreads {
		for i, id := range threadIDs(p.Room.Room, p.Thread) {
			if _, taken := byID[foldName(id)]; !taken || i == 0 {
				byID[foldName(id)] = p
			}
		}
	}
	found, seen := map[*corpus.Thread][]Place{}, map[[2]*corpus.Thread]bool{}
	note := func(from, to Place) {
		if link := [2]*corpus.Thread{from.Thread, to.Thread}; link[0] != nil && link[1] != nil && link[0] != link[1] && !seen[link] {
			seen[link] = true
			found[to.Thread] = append(found[to.Thread], from)
		}
	}
	var named []phrase.Reference
	for p := range f.trackerThreads {
		for _, e := range p.Thread.Events {
			if e.Kind == corpus.EventReferenced {
				note(byID[foldName(e.Value)], p)
			}
		}
		// A bot quotes other projects' change logs.
		if m := p.Message; !m.Bot && m.Hidden == "" {
			named = phrase.AppendReferences(named[:0], m.Text)
			for _, r := range named {
				note(p, byID[foldName(cmp.Or(r.Room, p.Room.ID)+"#"+r.Number)])
			}
		}
	}
	return found
}}

// trackerThreads yields the opening post of every issue, pull request and discussion.
func (f *Findings) trackerThreads(yield func(Place) bool) {
	for _, room := range f.Rooms {
		for p := range room.openings {
			if p.Thread.Kind != corpus.Chat && p.Thread.Kind != corpus.Release && !yield(p) {
				return
			}
		}
	}
}

// referring returns the threads of a kind that refer to p's, and pass a test.
// Those outside a part count too: a pull request or a follow-up seldom has its request's labels.
func (f *Findings) referring(p Place, kind string, passes func(Place) bool) []Place {
	if f.whole != nil {
		p.Thread = cmp.Or(f.sources[p.Thread], p.Thread)
		found := f.whole.referring(p, kind, passes)
		for i := range found {
			f.Adopt(&found[i])
		}
		return found
	}
	return keep(referrers.Of(f)[p.Thread], func(from Place) bool { return from.Thread.Kind == kind && passes(from) })
}
