// Package report gives each kind of finding one home, and holds the words,
// tables and summaries that every output shares. Package classify computes the
// findings; this one says what they are called and when they are news.
package report

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/internal/base/words"
)

// A Kind is one kind of finding. Outputs range over [Kinds]; only a kind's own page names it.
type Kind struct {
	ID        string // the anchor of its list on a page, and its class in the style sheet
	Title     string
	NewsTitle string // heads its news, where Title would not fit
	About     string // what puts a thread in its list
	NextStep  string
	Question  *Question // nil keeps it off the front page
	Shown     int       // how many threads the front page shows
	Page      string    // where its whole list is, if it has a page of its own
	Method    string    // its anchor on the method page
	Table     DataTable // its records are its items' Evidence
	// Ranked says that its list has an order that news does not change.
	Ranked bool

	// Unlisted says what the threads are that its table has and its list has not, as in "announcements".
	Unlisted string
	// Standing words a count of its threads, if they are a backlog: "12 threads are waiting for a reply".
	Standing string

	rank     func(place int) string   // if set, it labels an item by its place, and an item is news on entering the top ten
	headline func(threads int) string // nil if it never leads
	items    func(*classify.Findings) []Item
	// wasListed says whether an item was a finding one period earlier, for a kind too costly to find twice.
	wasListed func(*classify.Findings, Item) bool
	note      func(*classify.Findings) string // nil if it has none
}

// Kinds lists every kind of finding, the most striking first.
var Kinds = []*Kind{
	surges, stances, breakouts, talkSurges, Wanted, Groups, repeats, StillWanted, rising,
	discussed, liked, Queue, firstPosts, splits, bursts, Releases,
}

// KindNamed returns the kind with an ID, or nil.
func KindNamed(id string) *Kind {
	if i := slices.IndexFunc(Kinds, func(k *Kind) bool { return k.ID == id }); i >= 0 {
		return Kinds[i]
	}
	return nil
}

// Items returns every finding of the kind, notable or not, in the order of its table.
func (k *Kind) Items(f *classify.Findings) []Item {
	items := k.items(f)
	for i := range items {
		item := &items[i]
		item.Kind = k
		item.Marks = append(item.Marks, PlaceMarks(item.Place)...)
	}
	return items
}

// Note returns what to know of the whole list, or "".
func (k *Kind) Note(f *classify.Findings) string {
	if k.note == nil {
		return ""
	}
	return k.note(f)
}

// Href is where the site lists the kind in full.
func (k *Kind) Href() string { return cmp.Or(k.Page, "attention.html#"+k.ID) }

func counted(noun, what string) func(int) string {
	return func(n int) string { return words.Count(n, noun) + " " + what }
}
