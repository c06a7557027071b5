package report

import (
	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/report/table"
)

type usage = part[*classify.Room, classify.Usage]

var dialectsTable = roomParts("dialects", "each room's emoji shares, with 95% intervals",
	func(r *classify.Room) []classify.Usage { return r.Dialect.Emoji },
	emojiField(func(u usage) corpus.Name { return u.part.Emoji }),
	table.Count("count", "The room's standing reactions with this emoji", func(u usage) int { return u.part.Count }),
	table.Count("reactions", "All the room's standing reactions", func(u usage) int { return u.whole.Dialect.Reactions }),
	table.Count("threads", "The threads that have any", func(u usage) int { return u.whole.Dialect.Threads }),
	table.Share("share", "count divided by reactions", func(u usage) float64 { return u.part.Share }),
	table.Share("low", "The lower end of its 95% interval, which allows for reactions clustering in threads",
		func(u usage) float64 { return u.part.Low }),
	table.Share("high", "The upper end", func(u usage) float64 { return u.part.High }),
)

type difference = part[[]*classify.Room, classify.Difference]

var differencesTable = NewStream("differences", "each emoji compared between each two of the 50 busiest rooms",
	partsOf(
		func(f *classify.Findings) [][]*classify.Room { return ComparedPairs(BusiestRooms(f.Rooms)) },
		func(pair []*classify.Room) []classify.Difference {
			return classify.CompareDialects(pair[0].Dialect, pair[1].Dialect)
		}),
	table.Fields[difference]{
		table.Text("channel_a", "The room with more reactions", func(d difference) string { return d.whole[0].ID }),
		table.Text("channel_b", "The other room", func(d difference) string { return d.whole[1].ID }),
		emojiField(func(d difference) corpus.Name { return d.part.A.Emoji }),
		table.Share("share_a", "The emoji's share of the first room's reactions", func(d difference) float64 { return d.part.A.Share }),
		table.Share("share_b", "Its share in the other", func(d difference) float64 { return d.part.B.Share }),
		table.Probability("p", "The chance of so large a difference between equal rooms; for a rare emoji, at least that of Fisher's exact test",
			func(d difference) float64 { return d.part.P }),
		table.Text("evidence", "established (passes Benjamini-Hochberg at 5%), suggestive (only its own p is under 0.05), "+
			"no clear difference, or too little data", func(d difference) string { return string(d.part.Evidence) }),
		table.Boolean("frames_differ", "The rooms' threads were chosen in different ways, which can make a difference by itself",
			func(d difference) bool { return FramesDiffer(d.whole[0], d.whole[1]) }),
	})
