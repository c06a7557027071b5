package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/parallel"
	"github.com/reactions/reactions/internal/base/words"
)

// A List is the notable items of one kind.
type List struct {
	*Kind
	Note    string
	Stories []Story // news first, unless the kind is ranked
	New     int     // how many of the stories are news
	Others  int     // threads that are only in its table
}

// A Story is what one thread has to show under one kind.
type Story struct {
	Item            // the first in the list's order
	Siblings []Item // on the thread's other messages, or at other times
	Also     []Item // the first of each other kind that the thread has; only in a [Front]
	ToldAt   string // in a [Front], the ID of the item under which the thread is told in full, if that is another
}

// Items returns the story's own item, and its siblings.
func (s Story) Items() []Item { return append([]Item{s.Item}, s.Siblings...) }

// News returns the list's stories that are new.
func (l List) News() []Story { return lists.Filter(l.Stories, Story.New) }

// Tally counts the list's threads, and its news.
func (l List) Tally(period Period) string {
	all := words.Count(len(l.Stories), "thread")
	switch {
	case l.rank != nil:
		return all + "; " + numberOrNone(l.New) + " new in the top ten " + period.During
	case l.New == len(l.Stories):
		return all + ", new " + period.During
	}
	return all + "; " + numberOrNone(l.New) + " new " + period.During
}

// Find returns a list for each kind that has a notable item, in the order of [Kinds]. Nothing may change them.
func Find(f *classify.Findings) []List { return wholeLists.Of(f) }

var wholeLists = classify.Derive(func(f *classify.Findings) []List { return Part{}.Find(f) })

// Find is like the function for the part's threads alone. Ranks and the top ten are the part's own.
func (p Part) Find(f *classify.Findings) []List {
	found := parallel.Map(Kinds, 1, func(kind []*Kind) List { return p.list(kind[0], f) })
	return slices.DeleteFunc(found, func(l List) bool { return len(l.Stories) == 0 })
}

func (p Part) list(kind *Kind, f *classify.Findings) List {
	items := p.listed(kind, f)
	switch {
	case len(items) == 0:
		return List{}
	case kind.wasListed != nil:
		markNews(items, lists.Filter(items, func(i Item) bool { return kind.wasListed(f, i) }))
	default:
		markNews(items, p.listed(kind, f.Earlier()))
	}
	if !kind.Ranked {
		slices.SortStableFunc(items, compareAsNews)
	}
	list := List{Kind: kind, Stories: ByThread(items)}
	list.New = lists.Count(list.Stories, Story.New)
	if p.IsWhole() { // a note counts over every thread
		list.Note = kind.Note(f)
	}
	if list.Others = p.unlisted(list, f); list.Others > 0 {
		list.Note = strings.TrimSpace(list.Note + " Its table has " + words.Number(list.Others) + " more: those that are " + kind.Unlisted + ".")
	}
	return list
}

// listed returns a kind's notable items, in its own order.
func (p Part) listed(kind *Kind, f *classify.Findings) []Item {
	items := slices.DeleteFunc(kind.Items(f), func(i Item) bool { return !i.Notable || !p.Keeps(i.Place) })
	slices.SortStableFunc(items, func(a, b Item) int { return b.priority - a.priority })
	for i := 0; kind.rank != nil && i < len(items); i++ {
		items[i].Label = kind.rank(i + 1)
	}
	return items
}

// unlisted counts the threads of a list's table that it lacks.
func (p Part) unlisted(list List, f *classify.Findings) int {
	if list.Unlisted == "" {
		return 0
	}
	threads := map[*corpus.Thread]bool{}
	for record := range list.Table.Records(f) {
		if place := record.(Placed).Where(); p.Keeps(place) {
			threads[place.Thread] = true
		}
	}
	return len(threads) - len(list.Stories)
}

// compareAsNews puts news first in its kind's own order, then what still stands, then the past.
func compareAsNews(a, b Item) int {
	stage := func(i Item) int {
		switch {
		case i.New():
			return 0
		case !i.Past:
			return 1
		}
		return 2
	}
	if order := cmp.Compare(stage(a), stage(b)); order != 0 || a.New() {
		return order
	}
	return cmp.Compare(b.weight(), a.weight())
}

// ByThread makes a story of each thread's items, in the order of their first.
func ByThread(items []Item) []Story {
	stories := make([]Story, 0, len(items))
	place := make(map[*corpus.Thread]int, len(items))
	for _, item := range items {
		if i, told := place[item.Thread]; told {
			stories[i].Siblings = append(stories[i].Siblings, item)
			continue
		}
		place[item.Thread] = len(stories)
		stories = append(stories, Story{Item: item})
	}
	return stories
}
