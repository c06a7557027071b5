package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/needs/similar"
	"github.com/reactions/reactions/internal/report/table"
)

// Groups suggests the threads that are probably one need.
var Groups = &Kind{
	ID: "groups", Title: "Probably one need", Question: Want, Shown: 2, Ranked: true, Method: "needs",
	About:    "Open threads that seem to ask for the same thing. A suggestion changes no figure.",
	NextStep: "If they are one need, close the others as duplicates, or join them in the settings.",
	Table: NewTable("groups", "threads that are one need, as suggested or as the settings confirm",
		func(f *classify.Findings) []*similar.Group { return similar.Of(f).Groups }, groupFields()),

	items:     func(f *classify.Findings) []Item { return lists.Map(similar.Of(f).Groups, groupItems(f)) },
	wasListed: wasGroup,
	note:      func(*classify.Findings) string { return "These would climb into or up the top ten." },
}

func groupItems(f *classify.Findings) func(*similar.Group) Item {
	return func(g *similar.Group) Item {
		item := Item{
			Place: g.Place, Label: "suggested group", People: g.Joined.Votes, Evidence: g, Since: linkedAt(g),
			Notable: !g.Confirmed && climbs(f, g.Joined, g.Threads()), Changed: max(linkedAt(g), g.Joined.Latest),
			reason: func() string {
				others := lists.Map(g.Others, func(p classify.Place) string { return NameFrom(g.Room, p) })
				return "Probably the same need as " + words.List(others) + ". " +
					DescribeJoined(f, g)
			},
		}
		if g.Confirmed {
			item.Label = "confirmed group"
		}
		return item
	}
}

// climbs reports whether some threads together would have a better place in the top ten than any has alone.
func climbs(f *classify.Findings, joined *classify.Want, threads []classify.Place) bool {
	if joined == nil || joined.Votes < 2 {
		return false
	}
	rank, best := f.Rank(joined), bestRank(f, threads)
	return rank <= TopTen && (best == 0 || rank < best)
}

// bestRank is the highest place that any of the threads has among the wanted, or 0 if none has one.
func bestRank(f *classify.Findings, threads []classify.Place) (best int) {
	for _, p := range threads {
		if w := p.Want(); w != nil && (best == 0 || f.Rank(w) < best) {
			best = f.Rank(w)
		}
	}
	return best
}

// evidenceAt is when a link could first be seen.
func evidenceAt(l similar.Link) corpus.Time { return max(l.Newer.Message.At, l.Since) }

func linkedAt(g *similar.Group) (first corpus.Time) {
	for _, l := range g.Links {
		first = min(cmp.Or(first, evidenceAt(l)), evidenceAt(l))
	}
	return first
}

// wasGroup reports whether the threads that were linked a period ago would have climbed then.
func wasGroup(f *classify.Findings, i Item) bool {
	var ids []string
	for _, l := range i.Evidence.(*similar.Group).Links {
		// The earlier findings lack the threads that are newer. Those that remain were alike then too.
		if l.Since == 0 || !l.Newer.Room.InPeriod(l.Since) {
			ids = append(ids, l.Older.Thread.ID, l.Newer.Thread.ID)
		}
	}
	earlier := f.Earlier()
	return slices.ContainsFunc(earlier.Named([][]string{ids}), func(threads []classify.Place) bool {
		return climbs(earlier, threads[0].IfJoined(threads[1:]), threads)
	})
}

// DescribeJoined says what a group comes to, with each person counted once.
func DescribeJoined(f *classify.Findings, g *similar.Group) string {
	votes := words.Count(g.Joined.Votes, "vote")
	switch {
	case g.Joined.Votes == 0:
		return "Nobody has voted on them."
	case g.Rank == 0:
		return "Together they have " + votes + "."
	case g.Confirmed:
		return "Together they have " + votes + ", and are " + wantedRank(g.Rank) + "."
	}
	sentence := "Together they would have " + votes + ", and be " + wantedRank(g.Rank)
	if best := bestRank(f, g.Threads()); best > g.Rank {
		sentence += "; the highest is now no. " + words.Number(best)
	}
	return sentence + "."
}

// NameFrom names a thread for a reader who is in a room: "#12" there, and by its whole id elsewhere.
func NameFrom(room *classify.Room, p classify.Place) string {
	if number := ThreadNumber(p.Thread); number != "" && p.Room.ID == room.ID {
		return number
	}
	return words.Line(p.Thread.ID, 80)
}

// linkReasons says why two threads seem to be one need.
func linkReasons(room *classify.Room, l similar.Link) string {
	var reasons []string
	if l.Called.Message != nil {
		other := l.Older
		if l.Called.Thread == other.Thread {
			other = l.Newer
		}
		reasons = append(reasons, "someone in "+NameFrom(room, l.Called)+" said that it may be a duplicate of "+NameFrom(room, other))
	} else if l.Referenced {
		reasons = append(reasons, "a reply in one refers to the other")
	}
	if len(l.Words) > 1 || (len(l.Words) == 1 && reasons == nil) { // beside a person's word, one shared term adds nothing
		quoted := lists.Map(l.Words, func(word string) string { return "“" + words.Line(word, 40) + "”" })
		reasons = append(reasons, "both say "+words.List(quoted))
	}
	return cmp.Or(strings.Join(reasons, "; "), "their words are much alike")
}

// DescribeLinks gives the reasons for a suggested group, a sentence for each link.
func DescribeLinks(g *similar.Group) []string {
	return lists.Map(g.Links, func(l similar.Link) string {
		return NameFrom(g.Room, l.Older) + " and " + NameFrom(g.Room, l.Newer) + ": " + linkReasons(g.Room, l) + "."
	})
}

func groupFields() table.Fields[*similar.Group] {
	type row = *similar.Group
	return ThreadFields[row]().With(
		table.List("others", "The ids of its other threads", func(g row) []string {
			return lists.Map(g.Others, func(p classify.Place) string { return p.Thread.ID })
		}),
		table.Count("votes", "People who voted on any of them, each counted once", func(g row) int { return g.Joined.Votes }),
		table.Number("momentum", "The momentum of those votes", func(g row) float64 { return g.Joined.Momentum }),
		table.Count("rank_if_joined", "Its place in the table wanted, as one thread; empty if it would have none",
			func(g row) int { return g.Rank }).
			When(func(g row) bool { return g.Rank > 0 }),
		table.Boolean("confirmed", "The settings join them, so every figure counts them as one", func(g row) bool { return g.Confirmed }),
		table.Text("reasons", "Why it is suggested: a sentence for each link between two of its threads",
			func(g row) string { return strings.Join(DescribeLinks(g), " ") }).OrNull(),
	)
}
