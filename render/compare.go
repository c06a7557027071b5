package render

import (
	"cmp"
	"slices"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

// A comparison shows this many of the clearest differences, and this many of the most used emoji.
const comparedEmoji = 25

type compareView struct {
	Headline     string
	Pair         []*classify.Room
	Differences  []classify.Difference
	Unused       []classify.Difference // 👍 or 👎, where neither room has it
	Emoji        int                   // in either room
	Scale        float64
	FramesDiffer bool
	Choices      [2][]choice // for each side, the pages with another room there
}

type choice struct {
	link
	Current bool
	Swapped bool // that page has the rooms the other way round
}

// compareHref leads to the comparison of two rooms, or is "" if there is none.
func (b *builder) compareHref(x, y *classify.Room) string {
	if x == y || max(b.roomRank[x], b.roomRank[y]) >= maxComparedRooms {
		return ""
	}
	return "compare-" + report.ShortHash(min(x.ID, y.ID), max(x.ID, y.ID)) + ".html"
}

func (b *builder) planComparisons(p *plan) {
	b.leaveOut(maxComparedRooms, len(b.rooms), "rooms can be compared here: those with the most reactions")
	var pages []page
	for _, pair := range report.ComparedPairs(b.rooms) {
		pages = append(pages, page{
			Path: b.compareHref(pair[0], pair[1]), Title: report.RoomTitle(pair[0]) + " and " + report.RoomTitle(pair[1]),
			Template: "compare", Section: "rooms.html", Data: pair,
		})
	}
	if len(pages) > 0 {
		entry := pages[0]
		entry.Path = "compare.html"
		pages = append(pages, entry)
	}
	for _, compared := range pages {
		p.draw(func() error {
			drawn := compared // the job outlasts the page, and must not hold its view
			drawn.Data = b.newCompareView(compared.Data.([]*classify.Room))
			return b.writePage(drawn)
		})
	}
}

func (b *builder) newCompareView(pair []*classify.Room) compareView {
	x, y := pair[0], pair[1]
	differences := classify.CompareDialects(x.Dialect, y.Dialect)
	view := compareView{
		Pair: pair, Differences: worthShowing(differences), Emoji: len(differences),
		FramesDiffer: report.FramesDiffer(x, y), Headline: "No difference in their use of emoji is established",
	}
	view.Unused = unusedThumbs(x, y)
	for _, d := range slices.Concat(view.Differences, view.Unused) {
		view.Scale = max(view.Scale, d.A.High, d.B.High)
	}
	if x.Dialect.Thin() || y.Dialect.Thin() {
		view.Headline = "There is too little data to compare their use of emoji"
	} else if view.Differences[0].Evidence == classify.Established {
		view.Headline = describeDifference(x, y, view.Differences[0])
	}
	for side := range pair {
		for _, room := range lists.Head(b.rooms, maxComparedRooms) {
			if href := b.compareHref(pair[1-side], room); href != "" {
				comesFirst := b.roomRank[room] < b.roomRank[pair[1-side]]
				view.Choices[side] = append(view.Choices[side], choice{
					link: link{href, report.RoomTitle(room)}, Current: room == pair[side], Swapped: comesFirst != (side == 0),
				})
			}
		}
	}
	return view
}

// Readers look for these in any comparison, so each has a row even with nothing to show.
var thumbs = []corpus.Name{corpus.NameOf("+1"), corpus.NameOf("-1")}

func unusedThumbs(x, y *classify.Room) (unused []classify.Difference) {
	for _, name := range thumbs {
		if d := (classify.Difference{A: x.Dialect.Usage(name), B: y.Dialect.Usage(name)}); d.A.Count+d.B.Count == 0 {
			unused = append(unused, d)
		}
	}
	return unused
}

// worthShowing keeps, in their order, the clearest differences, the most used emoji, and always 👍 and 👎.
func worthShowing(differences []classify.Difference) []classify.Difference {
	mostUsed := slices.SortedStableFunc(slices.Values(differences), func(a, b classify.Difference) int {
		return cmp.Compare(b.A.Count+b.B.Count, a.A.Count+a.B.Count)
	})
	kept := map[corpus.Name]bool{thumbs[0]: true, thumbs[1]: true}
	for _, d := range slices.Concat(lists.Head(differences, comparedEmoji), lists.Head(mostUsed, comparedEmoji)) {
		kept[d.A.Emoji] = true
	}
	return lists.Filter(differences, func(d classify.Difference) bool { return kept[d.A.Emoji] })
}
