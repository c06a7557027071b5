package report

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report/table"
)

// TopTen is the part of a ranking that it is news to enter.
const TopTen = 10

// An occurrence is what makes two items of one kind, at two times, the same finding.
type occurrence struct {
	room, thread, message string
	episode               corpus.Time
}

func (i Item) occurrence() occurrence {
	return occurrence{i.Room.ID, i.Thread.ID, i.Message.ID, i.Episode}
}

// markNews marks the items that were no finding one period earlier. Both lists are of one kind, and in its order.
func markNews(items, earlier []Item) {
	// One person's vote is no news, even where it makes the top ten.
	counts := func(place int, item Item) bool {
		return item.Kind.rank == nil || (place < TopTen && item.People > 1 && item.priority >= 0)
	}
	known := make(map[occurrence]bool, len(earlier))
	for place, item := range earlier {
		known[item.occurrence()] = counts(place, item)
	}
	for place := range items {
		item := &items[place]
		item.isNew = counts(place, *item) && !known[item.occurrence()] && !isBehind(item.Room)
		item.Past = item.Past && !item.isNew
	}
}

// News returns every new item, by kind.
func News(found []List) (news []Item) {
	for _, list := range found {
		for _, story := range list.News() {
			news = append(news, lists.Filter(story.Items(), Item.New)...)
		}
	}
	return news
}

// Listed returns the first item of each thread in each list. Of a kind that has a page of its own, it has only the news.
func Listed(found []List) (items []Item) {
	for _, list := range found {
		for _, story := range list.Stories {
			if story.New() || list.Page == "" {
				items = append(items, story.Item)
			}
		}
	}
	return items
}

// ListsTable holds what [Listed] returns.
var ListsTable = NewTable("lists", "what is new in each list, and the rest of the lists that have no page of their own",
	func(f *classify.Findings) []Item { return Listed(Find(f)) },
	table.Fields[Item]{
		table.Text("kind", "The list, such as surges or queue", func(i Item) string { return i.Kind.ID }),
	}.With(ThreadFields[Item]("msg_id")...).With(
		table.Boolean("new", "It was no finding one period earlier; for wanted, it has entered the top ten", Item.New),
		table.Text("finding", "Its sort within the list", func(i Item) string { return i.Label }),
		table.Count("people", "The people behind it", func(i Item) int { return i.People }),
		table.Text("explanation", "Why it is listed", Item.Sentence),
	))
