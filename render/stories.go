package render

import (
	"strconv"

	"github.com/reactions/reactions/classify"
	"github.com/reactions/reactions/corpus"
	"github.com/reactions/reactions/internal/base/lists"
	"github.com/reactions/reactions/internal/report"
)

const frontSiblings = 7

// A groupView is the top of a list.
type groupView struct {
	report.Group
	Tally    string
	ListHref string
	Whole    bool // the page is the one that lists it in full
}

func (b *builder) newGroupView(g report.Group, part report.Part) groupView {
	return groupView{Group: g, Tally: g.Tally(report.PeriodOf(b.Findings)), ListHref: report.ListHref(g.Kind, part.View(b.Findings))}
}

// siblings returns the first few of a story's other items.
func siblings(s report.Story) []report.Item { return lists.Head(s.Siblings, frontSiblings) }

func firstLabels(t *corpus.Thread) []string { return lists.Head(t.Labels, 3) }

func threadAge(p classify.Place) string {
	const month = 30.44 * 86400
	age := p.Room.AsOf.Since(p.Thread.Messages[0].At)
	if age >= 3*month && age < 24*month {
		return strconv.Itoa(int(age/month)) + "\u00a0months old"
	}
	return unbrokenDuration(age) + " old"
}

func moreSiblings(s report.Story) int { return len(s.Siblings) - len(siblings(s)) }
