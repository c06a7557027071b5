package report

import (
	"slices"

	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
)

const (
	leastStories = 3  // under a question; with fewer, it reaches into the past
	notableRank  = 20 // a lower place in a ranked list is not worth a mention
)

// A Group is the top of a list.
type Group struct {
	List
	Top     []Story // the first Visible are shown, and the others are spares
	Visible int
}

// A Front is the short list of what matters. Each group is true by itself, so a thread
// may stand in several: it is told in full in the first, and in a line in the others.
type Front struct {
	Groups []Group // by question, and under each those with current items first
}

// NewFront chooses from the lists that [Find] returns. Each group gets some spare
// stories, to replace those that a reader marks handled.
func NewFront(found []List, spares int) *Front {
	front := &Front{}
	for _, q := range append(slices.Clone(Questions), Timing) {
		front.Groups = append(front.Groups, groupsUnder(q, found, spares)...)
	}
	front.crossRefer(found)
	return front
}

func groupsUnder(q *Question, found []List, spares int) (groups []Group) {
	shown := 0
	for _, list := range found {
		if list.Question == q {
			current := lists.First(list.Stories, list.Shown+spares, func(s Story) bool { return !s.Past })
			groups = append(groups, Group{list, current, min(len(current), list.Shown)})
			shown += min(len(current), list.Shown)
		}
	}
	for i := 0; q != Timing && i < len(groups); i++ {
		// No one kind's past fills a question.
		g := &groups[i]
		room := max(min(leastStories-shown, g.Shown-g.Visible, leastStories-1), 0)
		past := lists.First(g.Stories, room, func(s Story) bool { return s.Past })
		g.Top = append(g.Top, past...)
		g.Visible += len(past)
		shown += len(past)
	}
	groups = slices.DeleteFunc(groups, func(g Group) bool { return g.Visible == 0 })
	return append(lists.Filter(groups, Group.isCurrent), slices.DeleteFunc(groups, Group.isCurrent)...)
}

// crossRefer tells each story of the thread's other findings, and where it is told in full.
func (f *Front) crossRefer(found []List) {
	toldAt, current := map[*corpus.Thread]string{}, map[*corpus.Thread][]Item{}
	for _, g := range f.Groups {
		for i, story := range g.Top {
			g.Top[i].ToldAt = toldAt[story.Thread]
			if i < g.Visible && toldAt[story.Thread] == "" {
				toldAt[story.Thread] = story.ID()
			}
			current[story.Thread] = nil
		}
	}
	for _, list := range found {
		for rank, story := range list.Stories {
			if _, shown := current[story.Thread]; shown && !story.Past && (!list.Ranked || rank < notableRank) {
				current[story.Thread] = append(current[story.Thread], story.Item)
			}
		}
	}
	for _, g := range f.Groups {
		for i, story := range g.Top {
			g.Top[i].Also = lists.Filter(current[story.Thread], func(other Item) bool { return other.Kind != g.Kind })
		}
	}
}

// Under returns the groups of one question.
func (f *Front) Under(q *Question) []Group {
	return lists.Filter(f.Groups, func(g Group) bool { return g.Question == q })
}

func (g Group) isCurrent() bool { return !g.Top[0].Past }
